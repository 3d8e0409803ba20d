import { readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { built } from "@pi-cli-subagent/test-fixtures/builds";
import {
  DESCENDANT_FILES,
  LEAVE_DESCENDANTS,
  namesIn,
  untilAllKindsRun,
} from "@pi-cli-subagent/test-fixtures/descendants";
import { scriptPi, startPi, textOf, until } from "@pi-cli-subagent/test-fixtures/pi";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { describe, expect, it } from "vitest";
import {
  agentsIn,
  dispatch,
  GATED,
  HANGS,
  piWith,
  release,
  runsOf,
  SPEND,
  sawProgress,
  spent,
  standInWorld,
  untilIdle,
} from "./support.ts";

describe("a blocking run", () => {
  it("is cancelled alone, with its partial answer and its usage", async () => {
    const { world, pi } = await piWith([dispatch(GATED, { background: true }), dispatch(HANGS), "Done."]);
    await pi.type("Go.");
    await sawProgress(pi, "Half done");
    await pi.ask({ type: "abort" });
    const result = pi.messages("toolResult")[1];
    expect(result).toMatchObject({ isError: true, details: { runs: [{ status: "cancelled", text: "Half done" }] } });
    expect(await pi.totals()).toMatchObject(spent(1));

    release(world);
    expect(textOf(await until(() => pi.messages("subagent")[0]))).toContain("The answer is 42");
    // The user has stopped the model, so the answer waits for their next prompt.
    expect(await pi.ask({ type: "get_state" })).toMatchObject({ isStreaming: false });
    expect(pi.events.filter(({ type }) => type === "agent_start")).toHaveLength(1);
  });

  it.each(["end of input", "SIGTERM", "SIGHUP", "SIGINT", "SIGKILL"] as const)(
    "leaves no process after %s, and is counted once",
    async (ending) => {
      const task = script(`${LEAVE_DESCENDANTS} ${SPEND} await say("Half " + "done"); await hang()`);
      const { world, pi } = await piWith([dispatch(task), "Done."]);
      world.commit(DESCENDANT_FILES);
      await pi.type("Go.");
      await Promise.all([sawProgress(pi, "Half done"), untilAllKindsRun(world.repo)]);
      if (ending === "end of input") pi.process.stdin.end();
      else pi.process.kill(ending);
      await pi.exited;
      if (ending === "SIGINT" || ending === "SIGKILL") await untilIdle(world);
      expect(namesIn(world.repo)).toEqual([]);

      const again = startPi(world, ["-c"]);
      await again.prompt();
      expect(await again.totals()).toMatchObject(spent(1));
      expect(again.messages("subagent")).toEqual([]);
    },
  );

  it.each(["a reload", "a new session"])("ends with %s, after which the tools work again", async (ending) => {
    const world = standInWorld();
    await scriptPi(world, [dispatch(GATED), "Done."]);
    // Pi's own /reload exists in its terminal only.
    world.write({
      "~/again.mjs": `export default (pi) => pi.registerCommand("again", { handler: (_line, ctx) => ctx.reload() });`,
    });
    const pi = startPi(world, ["-e", join(world.home, "again.mjs")]);
    pi.send({ type: "prompt", message: `/subagent stand-in ${HANGS}` });
    await sawProgress(pi, "Half done");
    expect(agentsIn(world)).not.toEqual([]);
    await (ending === "a reload" ? pi.type("/again") : pi.ask({ type: "new_session" }));
    expect(agentsIn(world)).toEqual([]);

    release(world);
    await pi.prompt();
    expect(runsOf(pi.messages("toolResult")[0])).toMatchObject([{ status: "succeeded" }]);
    expect(await pi.totals()).toMatchObject(spent(ending === "a reload" ? 2 : 1));
  });
});

describe("loading", () => {
  it("starts no process and leaves the engine unloaded, until a command needs it", async () => {
    const world = standInWorld();
    await scriptPi(world, ["Hello."]);
    const log = join(world.home, "log");
    world.write({
      "~/log": "",
      "~/spy.cjs": `
        const { appendFileSync } = require("node:fs");
        const note = (line) => appendFileSync(${JSON.stringify(log)}, line + "\\n");
        require("node:diagnostics_channel").subscribe("child_process", () => note("process"));
        require("node:module").registerHooks({ load: (url, context, next) => (note(url), next(url, context)) });`,
    });
    world.env.NODE_OPTIONS = `--require ${join(world.home, "spy.cjs")}`;
    const seen = (): string[] => readFileSync(log, "utf8").split("\n");
    const ourBytes = (): number =>
      seen()
        .filter((url) => url.includes(dirname(built("pi"))))
        .reduce((sum, url) => sum + statSync(new URL(url)).size, 0);

    const pi = startPi(world);
    expect(await pi.ask({ type: "get_commands" })).toMatchObject({
      commands: expect.arrayContaining([expect.objectContaining({ name: "subagent" })]),
    });
    expect(seen()).not.toContain("process");
    expect(ourBytes()).toBeLessThan(20_000);

    await pi.type("/subagent doctor codex");
    expect(seen()).toContain("process");
    expect(ourBytes()).toBeGreaterThan(200_000);
  });
});
