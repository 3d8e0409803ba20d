import { cli } from "@pi-cli-subagent/test-fixtures/cli";
import { expect, it } from "vitest";
import { runsWorld } from "./runs-support.ts";

const SPEND = "await say('so far'); await usage({ inputTokens: 30, cacheReadTokens: 20, outputTokens: 10 });";
const kindsOf = ({ runs }) => runs.map(({ failure }) => failure?.kind ?? "ok");

it("stops every agent once their tokens together pass the limit, and keeps their answers and usage", async () => {
  const world = runsWorld({ maxTokens: 100 });
  const call = { ...world.job(`${SPEND} await hang()`), agent: "stand-in,stand-in" };
  const { runs } = await world.subagent.run(call);
  for (const run of runs) {
    expect(run).toMatchObject({
      text: "so far",
      usage: { inputTokens: 30 },
      failure: { kind: "over-budget", message: "The call has used 120 tokens, and its limit is 100." },
      warnings: expect.arrayContaining([{ kind: "weaker-limit", message: expect.stringContaining("as it goes") }]),
    });
  }
});

it("starts no run once the limit is reached, and the flag beats the setting", async () => {
  const world = runsWorld({ maxTokens: 1, concurrency: 1 });
  const { task } = world.job(`${SPEND} await done('ok')`);
  const run = (limit: string) => cli(world, ["run", "stand-in,stand-in", task, "--json", "--max-tokens", limit]);
  const [reached, off, wrong] = await Promise.all([run("0.06k"), run("off"), run("1.5")]);
  expect([reached.code, off.code, wrong.code]).toEqual([1, 0, 2]);
  expect(reached.lines()).toMatchObject([{ failure: null }, { containment: null, failure: { kind: "over-budget" } }]);
  expect(off.stdout).not.toContain("weaker-limit");
});

it("holds a follow-up to its parent's limit, and says when an agent was not counted", async () => {
  const world = runsWorld();
  const {
    runs: [first],
  } = await world.subagent.run({
    ...world.job("await emit({ type: 'session', sessionId: 's' }); await done('ok')"),
    maxTokens: 50,
  });
  expect(first.warnings).toContainEqual({ kind: "weaker-limit", message: expect.stringContaining("no tokens") });
  const again = { run: first.id, task: world.job(`${SPEND} await done('ok')`).task };
  expect(kindsOf(await world.subagent.resume(again))).toEqual(["over-budget"]);
  expect(kindsOf(await world.subagent.resume({ ...again, maxTokens: null }))).toEqual(["ok"]);
});
