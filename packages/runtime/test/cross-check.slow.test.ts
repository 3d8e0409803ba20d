import { join } from "node:path";
import { claude } from "@pi-cli-subagent/adapter-claude";
import { cli } from "@pi-cli-subagent/test-fixtures/cli";
import { until } from "@pi-cli-subagent/test-fixtures/descendants";
import { install } from "@pi-cli-subagent/test-fixtures/guard-tools";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, it } from "vitest";
import type { FullReport } from "../src/index.ts";
import { ADD, changedWorld, HALF, playing, SHOWS_ADD } from "./cross-check-support.ts";
import { filesHolding, ownerOf } from "./runs-support.ts";

const inBackground = async (before: string) => {
  const world = changedWorld();
  const focus = playing({ one: [ADD, HALF] }, { add: { script: SHOWS_ADD }, half: { verdict: "rejected" } }, before);
  const started = await cli(world, ["review", "one", "--cross-check", "--background", "--focus", focus]);
  return { ...world, id: started.stdout.trim() };
};
const untilExaminerHangs = async () => {
  const world = await inBackground('await say("exam" + "ining"); await hang()');
  await until(() => filesHolding(world.store, '"examining"').length > 0);
  return world;
};

it("waits for, and follows, the examiners of a review in the background", async () => {
  const world = await inBackground("");
  const [waited, logs] = await Promise.all([
    cli(world, ["wait", world.id, "--json", "--fail-on", "critical"]),
    cli(world, ["logs", world.id, "--follow"]),
  ]);
  expect(waited.code).toBe(0);
  expect(waited.lines()).toMatchObject([{ status: "complete", findings: [{ verdict: "reproduced" }] }]);
  expect(logs.stdout).toContain("reproduce on the base: add");
});

it("reads as running while an examiner works, and as incomplete once it is cancelled", async () => {
  const world = await untilExaminerHangs();
  const running = await cli(world, ["show", world.id, "--fail-on", "critical"]);
  expect([running.code, running.stdout]).toEqual([1, expect.stringContaining("Still running")]);
  expect((await cli(world, ["cancel", world.id])).code).toBe(0);
  expect(await world.subagent.show(world.id)).toMatchObject({
    status: "incomplete",
    findings: [{ verdict: "uncertain" }, { verdict: "uncertain" }],
    runs: [{ status: "succeeded" }, { status: "cancelled" }],
  });
});

it("keeps the findings of a review that was killed, and does not call it complete", async () => {
  const world = await untilExaminerHangs();
  process.kill(ownerOf(join(world.state, "jobs", world.id)).pid, "SIGKILL");
  expect(await world.subagent.wait(world.id)).toMatchObject({
    status: "incomplete",
    findings: [{ title: "half" }, { title: "add" }],
    runs: [{ status: "succeeded" }, { failure: { kind: "lost" } }],
  });
});

it("compares a write run's change with what that run started from", async () => {
  const { subagent, repo } = changedWorld();
  const edit = script('fs.appendFileSync("sum.js", "// added"); await done("")');
  const [run] = (await subagent.implement({ agent: "one", cwd: repo, task: "Add a comment.", focus: edit })).runs;
  const focus = playing({ one: [ADD] }, { add: { script: 'grep -q "a - b" sum.js && ! grep added sum.js' } });
  const report = await subagent.review({ agent: "one", cwd: repo, run: run?.id, focus, crossCheck: true });
  expect(report.findings).toMatchObject([{ verdict: "reproduced" }]);
});

it("examines a range of commits, and a document", async () => {
  const world = changedWorld({ crossCheck: true });
  world.commit({}, "Subtract");
  world.write({ "sum.js": "Not committed.\n", "plan.md": "add adds.\n" });
  const review = async (focus: string, ...flags: string[]) =>
    (await cli(world, ["review", "one", "--json", "--focus", focus, ...flags])).lines<FullReport>()[0]?.findings;
  const ofCode = playing({ one: [ADD] }, { add: { script: SHOWS_ADD } });
  expect(await review(ofCode, "--commit", "HEAD~1..HEAD")).toMatchObject([
    { verdict: "reproduced", reproduction: { trials: [{ output: "got 1" }, { output: "got 3" }] } },
  ]);
  const seesPlan = 'if (!prompt.includes("add " + "adds.")) process.exit(9)';
  const ofPlan = playing({ one: [{ ...ADD, file: "plan.md", line: 1 }] }, { add: {} }, seesPlan);
  expect(await review(ofPlan, "--doc", "plan.md")).toMatchObject([{ verdict: "confirmed" }]);
  expect(await review(ofPlan, "--doc", "plan.md", "--no-cross-check")).toMatchObject([{ verdict: null }]);
});

it("runs no script without the fence, and says so", async () => {
  const world = testWorld({ "sum.js": "a + b\n" });
  // Only Claude Code's own sandbox starts.
  install(world, "bwrap", 'case "$1" in --dev-bind | --ro-bind) exit 1 ;; esac\nexec /usr/bin/bwrap "$@"');
  world.write({ "sum.js": "a - b\n" });
  await scriptAgent(world, claude, ({ prompt }) => {
    const id = /^\{"id":"(\w+)"/m.exec(prompt)?.[1];
    const opinion = { verdict: "confirmed", reason: "Seen.", duplicateOf: null, script: "false", patch: null };
    return { data: id ? { verdicts: [{ id, ...opinion }] } : { summary: "", findings: [ADD] } };
  });
  const [report] = (await cli(world, ["review", "claude", "--cross-check", "--json"])).lines<FullReport>();
  const examination = { reason: expect.stringMatching(/script was not run: .*fence/) };
  expect(report).toMatchObject({
    status: "complete",
    findings: [{ verdict: "confirmed", examination, reproduction: { script: "false", trials: [] } }],
  });
  expect(report?.runs[1]?.warnings.map(({ kind }) => kind)).toContain("no-scratch");
});
