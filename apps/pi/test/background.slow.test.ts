import { rmSync } from "node:fs";
import { join } from "node:path";
import { cli } from "@pi-cli-subagent/test-fixtures/cli";
import { type Pi, scriptPi, startPi, textOf, until } from "@pi-cli-subagent/test-fixtures/pi";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { describe, expect, it } from "vitest";
import {
  ANSWERS,
  dispatch,
  firstId,
  GATED,
  notices,
  piWith,
  release,
  runsOf,
  SPEND,
  sawProgress,
  spent,
  standInWorld,
} from "./support.ts";

const START = dispatch(GATED, { background: true });
const status = (pi: Pi): unknown => pi.requests("setStatus").at(-1)?.statusText;
const startedId = (pi: Pi): string => runsOf(pi.messages("toolResult")[0])[0]?.id ?? "";

describe("a background run", () => {
  it("shows in the status line, and its answer arrives as a message that starts a turn", async () => {
    const { world, model, pi } = await piWith([START, "Done."]);
    await pi.prompt();
    await until(() => status(pi) === "background: stand-in");
    expect(await pi.totals()).toMatchObject(spent(0));
    release(world);
    await pi.settled(2);
    expect(status(pi)).toBeUndefined();
    expect(pi.messages("subagent")).toHaveLength(1);
    expect(model.requests.at(-1)?.prompt).toMatch(/not a message from the user.*The answer is 42/s);
    expect(await pi.totals()).toMatchObject(spent(1));
  });

  it("that is a cross-checked review arrives with its verdicts, and its examiner is counted", async () => {
    const findings = [{ file: "README.md", line: 1, severity: "high", title: "Wrong", detail: "It is." }];
    const focus = script(`${SPEND} const id = /^{"id":"(\\w+)"/m.exec(prompt)?.[1];
      const verdicts = [{ id, verdict: "confirmed", reason: "Seen.", script: "! grep Changed README.md" }];
      await done(JSON.stringify(id ? { verdicts } : { findings: ${JSON.stringify(findings)} }))`);
    const input = { agent: "stand-in", focus, crossCheck: true, background: true };
    const { world, pi } = await piWith([{ tool: "dispatch_review", input }, "Done."]);
    world.write({ "README.md": "Changed.\n" });
    await pi.prompt();
    await until(() => pi.messages("subagent").length > 0);
    expect(pi.messages("subagent").map(textOf)).toEqual([expect.stringContaining("Reproduced. stand-in: Seen.")]);
    expect(await pi.totals()).toMatchObject(spent(2));
  });

  it("brings each answer once when several end together", async () => {
    const { world, model, pi } = await piWith([{ actions: [START, START, START] }, "Done."]);
    await pi.prompt();
    await until(() => status(pi) === "background: stand-in ×3");
    release(world);
    await until(() => model.requests.at(-1)?.prompt.match(/The answer is 42/g)?.length === 3);
    expect(new Set(pi.messages("subagent").map((message) => runsOf(message)[0]?.id)).size).toBe(3);
    expect(await pi.totals()).toMatchObject(spent(3));
  });

  it("brings no message when the model has waited for it", async () => {
    const { world, pi } = await piWith(
      ({ toolResults }, turn) =>
        [START, { tool: "dispatch_runs", input: { action: "wait", id: firstId(toolResults) } }][turn] ?? "Done.",
    );
    const turn = pi.prompt();
    await sawProgress(pi, "At the gate");
    release(world);
    await turn;
    expect(textOf(pi.messages("toolResult")[1])).toContain("The answer is 42");
    await pi.quit();
    const again = startPi(world, ["-c"]);
    await again.prompt();
    expect([...pi.messages("subagent"), ...again.messages("subagent")]).toEqual([]);
    expect(await again.totals()).toMatchObject(spent(1));
  });

  it("outlives a killed Pi, and the next one follows it", async () => {
    const { world, pi } = await piWith([START, "Done."]);
    await pi.prompt();
    pi.process.kill("SIGKILL");
    await pi.exited;
    const again = startPi(world, ["-c"]);
    await until(() => status(again) === "background: stand-in");
    release(world);
    await again.settled(1);
    expect(again.messages("subagent").map(textOf)).toEqual([expect.stringContaining("The answer is 42")]);
    expect(await again.totals()).toMatchObject(spent(1));
  });

  it("that ended while Pi was closed arrives once, in its own session alone, and starts no turn", async () => {
    const { world, model, pi } = await piWith([START, "Done."]);
    await pi.prompt();
    const { sessionFile } = await pi.totals();
    await pi.quit();
    release(world);
    await cli(world, ["wait", startedId(pi)]);

    const second = startPi(world, ["--session", sessionFile]);
    await until(async () => JSON.stringify(await second.ask({ type: "get_messages" })).includes("The answer is 42"));
    await second.quit();
    expect(model.requests).toHaveLength(2);

    for (const [args, times] of [
      [["--session", sessionFile], 1],
      [[], 0],
    ] as const) {
      const next = startPi(world, args);
      await next.prompt();
      expect(model.requests.at(-1)?.prompt.match(/The answer is 42/g) ?? []).toHaveLength(times);
      expect(await next.totals()).toMatchObject(spent(times));
    }
  });

  it("from print mode arrives when the session is continued", async () => {
    const world = standInWorld();
    const model = await scriptPi(world, [START, "Done."]);
    expect(await startPi(world, ["-p", "Go."]).exited).toMatchObject({ code: 0, stderr: "" });
    release(world);
    await cli(world, ["wait", firstId(model.requests.at(-1)?.toolResults ?? [])]);
    expect(await startPi(world, ["-c", "-p", "Well?"]).exited).toMatchObject({ code: 0, stdout: "Done.\n" });
    expect(model.requests.at(-1)?.prompt).toContain("The answer is 42");
  });

  it("that the user cancels is reported, and starts no turn", async () => {
    const { model, pi } = await piWith([START, "Done."]);
    await pi.prompt();
    await pi.type(`/subagent cancel ${startedId(pi)}`);
    expect(runsOf(await until(() => pi.messages("subagent")[0]))).toMatchObject([{ status: "cancelled" }]);
    await pi.quit();
    expect(model.requests).toHaveLength(2);
  });

  it("whose record is gone is reported once", async () => {
    const { world, pi } = await piWith([START, "Done."]);
    await pi.prompt();
    await pi.quit();
    await cli(world, ["cancel", startedId(pi)]);
    rmSync(join(world.home, ".local/state/subagent"), { recursive: true });
    const again = startPi(world, ["-c"]);
    await again.prompt();
    await again.prompt();
    expect(notices(again).match(/cannot follow/g)).toHaveLength(1);
  });
});

it("a run that another program started can be read, and is not counted", async () => {
  const { world, pi } = await piWith(["Hello."]);
  const [run] = (await cli(world, ["run", "stand-in", ANSWERS, "--json"])).lines();
  await pi.type(`/subagent show ${run?.id}`);
  expect(textOf(pi.messages("subagent")[0])).toContain("The answer is 42");
  expect(await pi.totals()).toMatchObject(spent(0));
});
