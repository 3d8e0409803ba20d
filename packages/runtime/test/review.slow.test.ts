import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { cli } from "@pi-cli-subagent/test-fixtures/cli";
import { until } from "@pi-cli-subagent/test-fixtures/descendants";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { expect, it } from "vitest";
import { ownerOf, runsWorld, untilSaid } from "./runs-support.ts";

const finding = (severity) => ({ file: "sum.js", line: 1, severity, title: "Sum subtracts", detail: "It subtracts." });
const reviewer = (SEVERITY) => ({ adapter: "stand-in", env: { SEVERITY } });
const agents = { mild: reviewer("low"), stern: reviewer("high"), broken: reviewer("none") };

/** The reviewers' script travels as the focus. */
const focus = (before = "") => [
  "--focus",
  script(`await emit({ type: "session", sessionId: "s-1" }); ${before}
    const severity = process.env.SEVERITY;
    if (severity === "none") process.exit(9);
    await done(JSON.stringify({ summary: "Read.", findings: [{ ...${JSON.stringify(finding("low"))}, severity }] }))`),
];
const changed = (settings = {}) => {
  const world = runsWorld({ agents, ...settings }, { "sum.js": "a + b\n" });
  world.write({ "sum.js": "a - b\n" });
  return world;
};
const snapshots = ({ state }) => (existsSync(join(state, "snapshots")) ? readdirSync(join(state, "snapshots")) : []);

it("merges the default agents' findings, says who reviews, and is a gate with --fail-on", async () => {
  const world = changed({ defaultAgents: ["mild", "stern"] });
  const text = await cli(world, ["review", ...focus(), "--fail-on", "critical"]);
  expect(text).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("sum.js:1"),
    stderr: expect.stringContaining("Reviewing with mild, stern."),
  });
  const json = await cli(world, ["review", ...focus(), "--fail-on", "high", "--json"]);
  expect(json.code).toBe(3);
  expect(JSON.parse(json.stdout).findings).toMatchObject([{ ...finding("high"), agents: ["mild", "stern"] }]);
});

it("prints the others' findings and exits 1 when a reviewer fails", async () => {
  const { code, stdout } = await cli(changed(), ["review", "stern,broken", ...focus(), "--fail-on", "high"]);
  expect([code, stdout]).toEqual([1, expect.stringContaining("Sum subtracts")]);
});

it("starts no agent when nothing changed, and exits 2 for a missing base", async () => {
  const world = runsWorld({ agents });
  for (const flags of [[], ["--background"]]) {
    const { code, stdout } = await cli(world, ["review", "stern", "--json", ...flags]);
    expect([code, JSON.parse(stdout)]).toMatchObject([0, { status: "no-change", runs: [] }]);
  }
  const missing = await cli(world, ["review", "stern", "--base", "origin/main"]);
  expect([missing.code, missing.stderr]).toEqual([2, expect.stringContaining("git fetch")]);
  expect((await world.subagent.list()).total).toBe(0);
});

it("gives a background review's report by its group, as it was made", async () => {
  const world = changed();
  const gate = `while (!fs.existsSync(process.env.HOME + "/open")) await sleep(20);`;
  const group = (await cli(world, ["review", "mild,stern", ...focus(gate), "--background"])).stdout.trim();
  const early = await cli(world, ["show", group, "--json", "--fail-on", "high"]);
  expect([early.code, JSON.parse(early.stdout).status]).toEqual([1, "running"]);
  world.write({ "~/open": "" });
  const waited = await cli(world, ["wait", group, "--json", "--fail-on", "high"]);
  const report = JSON.parse(waited.stdout);
  expect([waited.code, report.status]).toEqual([3, "complete"]);
  expect(report.findings).toMatchObject([{ agents: ["mild", "stern"], excerpt: { lines: ["a - b"] } }]);

  await until(() => existsSync(`${world.state}/jobs/${report.runs[0].groupId}/report.json`));
  world.write({ "sum.js": "mended\n" });
  expect(await world.subagent.show(group)).toEqual(report);
  expect(JSON.parse((await cli(world, ["show", group, "--format", "sarif"])).stdout).runs[0].results).toHaveLength(1);
  expect((await cli(world, ["show", report.runs[0].id, "--format", "sarif"])).code).toBe(2);
});

it("never reads as clean when its worker is killed, and prune takes the snapshot", async () => {
  const world = changed();
  world.git("add", "-A");
  world.write({ "sum.js": "not staged\n" });
  const args = ["review", "stern", "--staged", ...focus(`await say("waiting"); await hang();`), "--background"];
  const group = (await cli(world, args)).stdout.trim();
  const [{ id }] = (await world.subagent.show(group)).runs;
  await untilSaid(world, id, "waiting");
  process.kill(ownerOf(world.pathOf(id)).pid, "SIGKILL");
  const { code, stdout } = await cli(world, ["wait", group, "--json"]);
  expect([code, JSON.parse(stdout).status, snapshots(world)]).toEqual([1, "incomplete", [group]]);
  await world.subagent.prune({ olderThan: "1ms" });
  expect(snapshots(world)).toEqual([]);
});

it("can be asked a follow-up once its snapshot has gone", async () => {
  const world = changed();
  world.git("add", "-A");
  world.write({ "sum.js": "not staged\n" });
  const { runs } = JSON.parse((await cli(world, ["review", "stern", "--staged", ...focus(), "--json"])).stdout);
  expect(snapshots(world)).toEqual([]);
  const more = await cli(world, ["resume", runs[0].id, script("await done(process.cwd())")]);
  expect(more).toMatchObject({ code: 0, stdout: `${world.repo}\n` });
});
