import { readFileSync } from "node:fs";
import { join } from "node:path";
import { cli, configure, STAND_IN_PLUGIN } from "@pi-cli-subagent/test-fixtures/cli";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { expect, it } from "vitest";
import { GATE, runsWorld } from "./runs-support.ts";

/** One turn of a conversation that the stand-in keeps in its session folder. It answers with all of it. */
const turn = (word: string, ending = "await done(all)") => `
  const [, , folder, resumed] = process.argv;
  await emit({ type: "session", sessionId: resumed || "s-1" });
  fs.appendFileSync(folder + "/talk", "${word} ");
  const all = fs.readFileSync(folder + "/talk", "utf8") + resumed;
  await usage({ outputTokens: ${word.length} });
  ${ending}`;
const resume = async (world, run, code, more = {}) =>
  (await world.subagent.resume({ run, task: script(code), ...more })).runs[0];

it("continues that conversation from any folder, as a linked run with its own usage", async () => {
  const world = runsWorld();
  const [first] = (await world.subagent.run({ ...world.job(turn("one")), agent: "stand-in:large" })).runs;
  const args = ["resume", first.id.slice(0, 8), script(turn("second")), "--json"];
  const [second] = (await cli(world, args, { cwd: world.tmp })).lines();
  expect(second).toMatchObject({
    text: "one second s-1",
    resumedFrom: first.id,
    cwd: world.repo,
    model: { requested: "large" },
    usage: { outputTokens: 6 },
  });
  expect((await resume(world, second.groupId, turn("third"))).text).toBe("one second third s-1");
  expect((await world.subagent.show(first.id)).runs).toEqual([first]);
});

it("keeps two follow-ups of one run apart", async () => {
  const world = runsWorld();
  const [{ id }] = (await world.subagent.run(world.job(turn("one")))).runs;
  const both = await Promise.all(["left", "right"].map((word) => resume(world, id, turn(word))));
  expect(both.map(({ text }) => text)).toEqual(["one left s-1", "one right s-1"]);
});

it.each([
  ["crashed", "process.exit(9)", {}],
  ["timeout", "await hang()", { idleTimeout: "3s" }],
])("continues after a run that ended as %s", async (kind, ending, more) => {
  const world = runsWorld();
  const [first] = (await world.subagent.run({ ...world.job(turn("one", ending)), ...more })).runs;
  expect(first.failure?.kind).toBe(kind);
  expect((await resume(world, first.id, turn("two"))).text).toBe("one two s-1");
});

it("applies every guard again: the parent's, and today's settings", async () => {
  const world = runsWorld();
  world.write({ "~/by-call": "by-call\n", "~/by-settings": "by-settings\n", "~/plain": "plain\n" });
  Object.assign(world.env, { PASSED: "passed", OTHER: "other" });
  const look = turn(
    "look",
    `await done(sh("cat ~/by-* ~/plain 2>/dev/null; echo $PASSED $OTHER; touch new 2>/dev/null || echo no-write"))`,
  );
  const [first] = (await world.subagent.run({ ...world.job(look), denyRead: ["~/by-call"], passEnv: ["PASSED"] })).runs;
  expect(first.text).toBe("by-settings\nplain\npassed\nno-write\n");
  configure(world, { denyRead: ["~/by-settings"] });
  const second = await resume(world, first.id, look);
  expect(second).toMatchObject({ text: "plain\npassed\nno-write\n", guards: first.guards, mode: "read-only" });
});

it("opens the hosts that its parent's call opened, its own, and those of today's settings", async () => {
  const world = runsWorld();
  configure(world, { allowHosts: ["old.invalid"], agents: { "stand-in": { hosts: [] } } });
  const call = { ...world.job(turn("one")), allowHosts: ["Parent.invalid"], web: true };
  const [first] = (await world.subagent.run(call)).runs;
  expect(first.allowed).toEqual({ hosts: ["old.invalid", "parent.invalid"], web: false });
  configure(world, { allowHosts: ["new.invalid"], agents: { "stand-in": { hosts: [] } } });
  const second = await resume(world, first.id, turn("two"), { allowHosts: ["own.invalid"] });
  expect(second.allowed?.hosts).toEqual(["new.invalid", "parent.invalid", "own.invalid"]);
  expect(second.warnings).toContainEqual({ kind: "not-allowed", message: expect.stringContaining("--web") });
});

it("copies no link out of the parent's session", async () => {
  const world = runsWorld();
  const link = `fs.symlinkSync(process.env.HOME + "/hidden", folder + "/link"); await done("")`;
  world.write({ "~/hidden": "hidden" });
  const [{ id }] = (await world.subagent.run(world.job(turn("one", link)))).runs;
  expect((await resume(world, id, turn("two", "await done(fs.readdirSync(folder).join())"))).text).toBe("talk");
});

it("refuses a run that is going on, one with no conversation, a group, and a check", async () => {
  const world = runsWorld();
  const { runs } = await world.subagent.run({ ...world.job(), agent: "stand-in,stand-in" });
  await expect(resume(world, runs[0].id, "")).rejects.toThrow("ended before stand-in began a conversation");
  await expect(resume(world, runs[0].groupId, "")).rejects.toThrow("is a group of 2 runs");
  await expect(resume(world, runs[0].id, "", { check: "true" })).rejects.toThrow("is read-only");
  for await (const { type, runId } of world.subagent.events({ kind: "run", ...world.job(GATE) })) {
    if (type !== "message") continue;
    await expect(resume(world, runId, "")).rejects.toThrow("has not ended");
    break;
  }
  expect((await world.subagent.list()).total).toBe(3);
  expect.assertions(5);
});

it("says so when the adapter cannot resume", async () => {
  const world = runsWorld();
  const plugin = join(world.home, "once.mjs");
  world.write({
    [plugin]: `import plugin from ${JSON.stringify(STAND_IN_PLUGIN)};
      export default { ...plugin, adapters: [{ ...plugin.adapters[0], supports: [] }] };`,
  });
  configure(world, { plugins: [plugin] });
  const [{ id }] = (await cli(world, ["run", "stand-in", script(turn("one")), "--json"])).lines();
  const { code, stderr } = await cli(world, ["resume", id, "More."]);
  expect([code, stderr]).toEqual([2, expect.stringMatching(/stand-in.* (resume|follow-up|continue)/)]);
});

it("refuses to attach the worktree's copy of a denied path", async () => {
  const world = runsWorld();
  world.write({ "private/own": "mine" });
  const setup = "mkdir -p private; echo by-setup | tee private/made plain";
  const [first] = (await world.subagent.implement({ ...world.job(turn("one")), setup, denyRead: ["private"] })).runs;
  const attaching = (path) => resume(world, first.id, "await done(prompt)", { attach: [join(first.cwd, path)] });
  expect((await attaching("plain")).text).toContain("by-setup");
  expect(await attaching("private/made")).toMatchObject({ text: "", failure: { kind: "invalid-request" } });
});

it("overwrites the login in a write run's session before its check starts", async () => {
  const world = runsWorld();
  world.env.STAND_IN_KEY = "sk-made-up-key";
  const kept = [];
  const onEvent = (event) => {
    if (event.type === "tool" && event.name === "check" && event.status === "started")
      kept.push(readFileSync(world.pathOf(event.runId, "session/log"), "utf8"));
  };
  const job = world.job(`fs.writeFileSync(process.argv[2] + "/log", process.env.STAND_IN_KEY); await done("ok")`);
  await world.subagent.implement({ ...job, check: "true" }, { onEvent });
  expect(kept).toEqual(["*".repeat(14)]);
});
