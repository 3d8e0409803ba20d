import { join } from "node:path";
import { cli, configure, STAND_IN_PLUGIN, startCli } from "@pi-cli-subagent/test-fixtures/cli";
import { runningIn, until } from "@pi-cli-subagent/test-fixtures/descendants";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { expect, it, vi } from "vitest";
import { GATE, runsWorld } from "./runs-support.ts";

const agents = Object.fromEntries(["a", "b", "c"].map((WHO) => [WHO, { adapter: "stand-in", env: { WHO } }]));
const waiting = (world, count) =>
  vi.waitUntil(
    async () => {
      const { runs } = await world.subagent.list();
      const isThere = runs.filter(({ text }) => text === "waiting").length === count;
      return isThere && (await world.subagent.show(runs[0].groupId)).runs;
    },
    { timeout: 60_000 },
  );

it("runs agents side by side up to the concurrency, and a queued run's time starts with its turn", async () => {
  const world = runsWorld({ agents, concurrency: 2 });
  const call = world.subagent.run({ ...world.job(`${GATE} await done(process.env.WHO)`), agent: "a,b:large:v2,c" });
  const during = await waiting(world, 2);
  expect(during.map(({ status }) => status)).toEqual(["running", "running", "queued"]);
  expect(during[2].durationMs).toBe(0);
  const opened = Date.now();
  world.open();
  const { runs } = await call;
  expect(runs.map(({ text, model }) => [text, model.requested])).toEqual([
    ["a", null],
    ["b", "large:v2"],
    ["c", null],
  ]);
  expect(new Set(runs.map(({ groupId }) => groupId)).size).toBe(1);
  expect(Date.parse(runs[2].startedAt)).toBeGreaterThanOrEqual(opened);
  expect(Date.parse(runs[2].startedAt) + runs[2].durationMs).toBeLessThanOrEqual(Date.now());
  expect(await world.subagent.show(runs[0].groupId)).toEqual({ runs });
});

it("spares the others when one fails, and exits 1 with every answer", async () => {
  const world = runsWorld({ agents });
  const code = `if (process.env.WHO === "a") process.exit(9); await done("from " + process.env.WHO)`;
  const result = await cli(world, ["run", "a,b,c", script(code)]);
  expect(result).toMatchObject({ code: 1, stdout: "## a\n\n\n## b\n\nfrom b\n\n## c\n\nfrom c\n" });
  expect(result.stderr).toContain("crashed");
});

it("cancels one run, running or queued, from another process, and spares the others", async () => {
  const world = runsWorld({ agents, concurrency: 2 });
  const call = startCli(world, ["run", "a,b,c", script(`${GATE} await done("ok")`), "--json"]);
  const [a, , c] = await waiting(world, 2);
  expect((await world.subagent.cancel(c.id)).runs).toMatchObject([{ status: "cancelled", containment: null }]);
  expect((await world.subagent.cancel(a.id)).runs).toMatchObject([{ status: "cancelled", text: "waiting" }]);
  world.open();
  expect((await call.result).lines().map(({ status }) => status)).toEqual(["cancelled", "succeeded", "cancelled"]);
});

it("ends them all on one Ctrl-C, and starts none that was queued", async () => {
  const world = runsWorld({ agents, concurrency: 2 });
  const call = startCli(world, ["run", "a,b,c", script(GATE), "--json"]);
  await waiting(world, 2);
  call.process.kill("SIGINT");
  const { code, lines } = await call.result;
  expect([code, runningIn(world.repo)]).toEqual([130, []]);
  expect(lines().map(({ status, containment }) => [status, containment !== null])).toEqual([
    ["cancelled", true],
    ["cancelled", true],
    ["cancelled", false],
  ]);
});

it.each([
  ["a,nobody", {}, /nobody/],
  ["a,,b", {}, /name is missing/],
  ["a,b", { model: "m" }, /One model cannot be given to several/],
  [Array(17).fill("a").join(), {}, /up to 16 agents/],
])("starts and records nothing for the list %s", async (agent, more, message) => {
  const world = runsWorld({ agents });
  await expect(world.subagent.run({ ...world.job(), agent, ...more })).rejects.toThrow(message);
  expect((await world.subagent.list()).total).toBe(0);
});

it("tells listeners and the record of a plugin's failure while the run goes on", async () => {
  const world = runsWorld();
  const plugin = join(world.home, "broken.mjs");
  const observer = `{ onEvent() { if (!globalThis.thrown) { globalThis.thrown = true; throw new Error("boom"); } } }`;
  world.write({ [plugin]: `export default { apiVersion: 1, name: "broken", observers: [${observer}] };` });
  configure(world, { plugins: [STAND_IN_PLUGIN, plugin] });
  const code = `while (!fs.existsSync("open")) { await say("tick"); await sleep(50); } await done("ok")`;
  const call = startCli(world, ["run", "stand-in", script(code), "--events"]);
  await until(() => call.output().includes("plugin-failed") || call.output().split("tick").length > 100);
  world.open();
  const events = (await call.result).lines();
  const warning = { kind: "plugin-failed", message: expect.stringContaining("boom") };
  expect(events.filter(({ kind }) => kind === "plugin-failed")).toMatchObject([{ type: "notice", ...warning }]);
  expect(events.at(-1).outcome.warnings.filter(({ kind }) => kind === "plugin-failed")).toEqual([warning]);
  expect(await Array.fromAsync(world.subagent.logs(events[0].runId))).toEqual(events);
});
