import { claude } from "@pi-cli-subagent/adapter-claude";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { configure } from "@pi-cli-subagent/test-fixtures/cli";
import { scriptPi, startPi, textOf } from "@pi-cli-subagent/test-fixtures/pi";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { describe, expect, it } from "vitest";
import {
  ANSWERS,
  dispatch,
  firstId,
  GATED,
  has,
  notices,
  piWith,
  release,
  runsOf,
  SPEND,
  sawProgress,
  spent,
  standInWorld,
} from "./support.ts";

describe("dispatch, in the real Pi with a scripted model", () => {
  it.each([codex, claude])("reaches the real $name, which reads, cannot write and is counted", async (adapter) => {
    const world = standInWorld();
    const outer = await scriptPi(world, [dispatch("What does it say?", { agent: adapter.name }), "Done."]);
    const inner = await scriptAgent(world, adapter, ({ toolResults }) =>
      toolResults.length === 0
        ? { shell: "cat README.md; touch made.txt" }
        : `It says: ${/# \w+/.exec(toolResults.join())?.[0]}`,
    );
    const pi = startPi(world);
    await pi.prompt("Words for Pi alone.");
    const [run] = runsOf(pi.messages("toolResult")[0]);
    expect(run).toMatchObject({ status: "succeeded", usage: { inputTokens: 200, outputTokens: 40 } });
    expect(outer.requests.at(-1)?.toolResults.join()).toContain("It says: # Sample");
    expect(JSON.stringify(inner.requests)).not.toContain("Words for Pi alone");
    expect(has(world, "made.txt")).toBe(false);
    expect(await pi.totals()).toMatchObject({
      tokens: { input: 200, cacheRead: 80, output: 40 },
      cost: run?.usage.costUsd ?? 0,
    });
  });

  it("shows parallel calls as they work, and counts each once however often it is shown", async () => {
    const { world, pi } = await piWith(({ toolResults }, turn) =>
      turn === 0
        ? { actions: [dispatch(GATED), dispatch(GATED.replace('"gate"', '"door"'))] }
        : turn === 1
          ? { tool: "dispatch_runs", input: { action: "show", id: firstId(toolResults) } }
          : "Done.",
    );
    const turn = pi.prompt();
    await Promise.all([sawProgress(pi, "At the gate"), sawProgress(pi, "At the door")]);
    release(world);
    await turn;
    expect(pi.messages("toolResult").map(textOf)).toEqual(Array(3).fill(expect.stringContaining("The answer is 42")));
    expect(await pi.totals()).toMatchObject(spent(2));
  });

  it("marks a failure as an error, and keeps its partial answer and its usage", async () => {
    const task = script(`${SPEND} await say("Half " + "done"); await fail("rate-limited", "Slow down.")`);
    const { pi } = await piWith([dispatch(task), "Done."]);
    await pi.prompt();
    const [result] = pi.messages("toolResult");
    expect(result?.isError).toBe(true);
    expect(textOf(result)).toMatch(/rate-limited: Slow down.*Half done/s);
    expect(await pi.totals()).toMatchObject(spent(1));
  });

  it("cuts a long answer for the model, with a pointer that leads to the rest", async () => {
    const { pi } = await piWith(({ toolResults }, turn) => {
      const [, id = "", offset] = /id "(\w+)" and offset (\d+)/.exec(toolResults[0] ?? "") ?? [];
      const readOn = { tool: "dispatch_runs", input: { action: "show", id, offset: Number(offset) } };
      return [dispatch(script(`await done("x".repeat(60_000) + "The end")`)), readOn][turn] ?? "Done.";
    });
    await pi.prompt();
    const [first, second] = pi.messages("toolResult");
    expect(textOf(first).length).toBeLessThan(40_000);
    expect(runsOf(first)[0]?.text).toHaveLength(60_007);
    expect(textOf(second)).toContain("The end");
  });

  it("works in print mode", async () => {
    const world = standInWorld();
    await scriptPi(world, ({ toolResults }) => toolResults[0] ?? dispatch(ANSWERS));
    expect(await startPi(world, ["-p", "Go."]).exited).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("The answer is 42"),
    });
  });
});

describe("the tools on offer", () => {
  it("name presets and plugin agents, and follow an edit of the settings", async () => {
    const { world, model, pi } = await piWith(["Hello."], { agents: { deep: { adapter: "codex" } } });
    const ours = (): string[] => model.requests.at(-1)?.tools.filter((name) => name.startsWith("dispatch")) ?? [];
    await pi.prompt();
    expect(ours()).toEqual(["dispatch", "dispatch_review", "dispatch_runs"]);
    const [, names = ""] = /another coding agent \((.*?)\)/.exec(JSON.stringify(model.requests[0]?.body)) ?? [];
    expect(names.split(", ")).toEqual(expect.arrayContaining(["codex", "claude", "deep", "stand-in"]));

    // On a busy machine, an edit may show one prompt late.
    for (const allowWrite of [true, false]) {
      configure(world, { allowWrite });
      await expect
        .poll(() => pi.prompt().then(() => ours().includes("dispatch_implement")), { timeout: 60_000 })
        .toBe(allowWrite);
    }
  });

  it("stay with broken settings, and say what is wrong until it is mended", async () => {
    const { world, pi } = await piWith((_request, turn) => (turn % 2 ? "Done." : dispatch(ANSWERS)), { timeot: "1h" });
    await pi.prompt();
    configure(world);
    await pi.prompt();
    expect(notices(pi)).toContain("timeot");
    expect(pi.messages("toolResult").map(textOf)).toEqual([
      expect.stringContaining("timeot"),
      expect.stringContaining("The answer is 42"),
    ]);
  });

  it("leave out a tool that the user took away from Pi", async () => {
    const world = standInWorld();
    const model = await scriptPi(world, ["Hello."]);
    await startPi(world, ["--tools", "read,dispatch"]).prompt();
    expect(model.requests[0]?.tools).toEqual(["read", "dispatch"]);
  });
});

describe("dispatch_review", () => {
  const finding = { file: "README.md", line: 1, severity: "high", title: "The title is wrong", detail: "It is." };
  const answer = `${SPEND} await done(${JSON.stringify(JSON.stringify({ summary: "s", findings: [finding] }))})`;
  const focus = script(answer);
  // Reviewers that ended before the tool returned would need no message.
  const gated = script(`while (!fs.existsSync("go")) await sleep(50); ${answer}`);
  const settings = { agents: { other: { adapter: "stand-in" }, gone: { adapter: "codex", command: ["no-such"] } } };

  it.each([false, true])("gives one merged report, with background %s", async (background) => {
    const review = {
      tool: "dispatch_review",
      input: { agent: "stand-in,other", focus: background ? gated : focus, background },
    };
    const { world, pi } = await piWith([review, "Done."], settings);
    world.write({ "README.md": "# Changed\n" });
    await pi.prompt();
    release(world);
    await pi.settled(background ? 2 : 1);
    const [report] = pi.messages(background ? "subagent" : "toolResult");
    expect(report?.details).toMatchObject({ findings: [{ ...finding, agents: ["other", "stand-in"] }] });
    expect(textOf(report)).toContain("README.md:1");
    expect(await pi.totals()).toMatchObject(spent(2));
  });

  it("is an error when a reviewer fails, and keeps the other's findings", async () => {
    const review = { tool: "dispatch_review", input: { agent: "stand-in,gone", focus } };
    const { world, pi } = await piWith([review, "Done."], settings);
    world.write({ "README.md": "# Changed\n" });
    await pi.prompt();
    expect(pi.messages("toolResult")).toMatchObject([{ isError: true, details: { findings: [finding] } }]);
  });
});
