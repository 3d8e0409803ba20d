import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { snapshot } from "@pi-cli-subagent/test-fixtures/guard-tools";
import { expect, it } from "vitest";
import type { FullReport, RunEvent } from "../src/index.ts";
import { ADD, changedWorld, HALF, MENDS_ADD, playing, SHOWS_ADD } from "./cross-check-support.ts";

const verdicts = ({ findings }: FullReport) => Object.fromEntries(findings.map((one) => [one.title, one.verdict]));

it("has the other agent examine each finding, runs the reproduction, and sets a rejected finding aside", async () => {
  const { subagent, repo } = changedWorld();
  const before = snapshot(repo);
  const opinions = { add: { script: SHOWS_ADD, patch: MENDS_ADD }, half: { verdict: "rejected" } };
  const focus = playing({ one: [ADD], two: [HALF] }, opinions, 'fs.writeFileSync("sum.js", "spoilt")');
  const report = await subagent.review({ agent: "one,two", cwd: repo, focus, crossCheck: true });

  expect(report).toMatchObject({
    status: "complete",
    findings: [{ title: "add", verdict: "reproduced", examination: { agent: "two", reason: "Seen." } }],
    setAside: [{ title: "half", because: "rejected", examination: { agent: "one" } }],
    reviewers: [{ name: "one" }, { name: "two" }],
  });
  expect(report.findings[0]?.reproduction?.trials).toEqual([
    { on: "reviewed", exitCode: 1, output: "got 1" },
    { on: "patched", exitCode: 0, output: "got 3" },
  ]);
  expect(report.runs.map(({ status }) => status)).toEqual(Array(4).fill("succeeded"));
  expect(snapshot(repo)).toEqual(before);
  expect(await subagent.show(report.runs[0]?.groupId ?? "")).toEqual(report);
});

it("compares a snapshot with its base, and awards nothing to a script that proves nothing", async () => {
  const { subagent, repo, state, git, write } = changedWorld({ crossCheck: true });
  git("add", "sum.js");
  write({ "sum.js": "Not staged.\n" });
  const opinions = {
    base: { script: SHOWS_ADD },
    passes: { script: "true" },
    always: { script: "false", patch: MENDS_ADD },
    unapplied: { script: SHOWS_ADD, patch: MENDS_ADD.replace("a - b", "a * b") },
    large: { script: `false # ${"x".repeat(33_000)}` },
  };
  const one = [...Object.keys(opinions), "skipped"].map((title) => ({ ...ADD, title }));
  const report = await subagent.review({ agent: "one", cwd: repo, staged: true, focus: playing({ one }, opinions) });

  expect(report.status).toBe("complete");
  expect(report.findings[0]?.reproduction?.trials).toMatchObject([{ output: "got 1" }, { output: "got 3" }]);
  const trials = report.findings.map(({ title, verdict, reproduction }) => [
    title,
    [verdict, ...(reproduction?.trials ?? []).map(({ on, exitCode }) => `${on} ${exitCode}`)],
  ]);
  expect(Object.fromEntries(trials)).toEqual({
    base: ["reproduced", "reviewed 1", "base 0"],
    passes: ["uncertain", "reviewed 0"],
    always: ["confirmed", "reviewed 1", "patched 1"],
    unapplied: ["confirmed", "reviewed 1", "patched null"],
    large: ["confirmed"],
    skipped: ["uncertain"],
  });
  expect(readdirSync(join(state, "snapshots"))).toEqual([]);
});

it("clears nothing on the word of an examiner that fails, or when the budget leaves no room for one", async () => {
  const { subagent, repo } = changedWorld();
  const call = { agent: "one", cwd: repo, crossCheck: true };
  const focus = playing({ one: [HALF] }, { half: { verdict: "rejected" } }, "process.exitCode = 9");
  for (const [maxTokens, kind] of [
    [undefined, "crashed"],
    [100, "over-budget"],
  ] as const) {
    const report = await subagent.review({ ...call, focus, maxTokens });
    expect([report.status, verdicts(report)]).toEqual(["incomplete", { half: "uncertain" }]);
    expect(report.runs[1]?.failure?.kind).toBe(kind);
  }
});

it("is not complete when a finding is set aside for want of a verdict", async () => {
  const { subagent, repo } = changedWorld();
  const focus = playing({ one: [ADD, HALF] }, { add: {} });
  const report = await subagent.review({ agent: "one,two", cwd: repo, focus, crossCheck: true, minAgreement: 2 });
  expect([report.status, verdicts(report)]).toEqual(["incomplete", { add: "confirmed" }]);
});

it("starts no examiner when there is no finding, or when the call turns the setting off", async () => {
  const { subagent, repo } = changedWorld({ crossCheck: true });
  expect((await subagent.review({ agent: "one", cwd: repo, focus: playing({}, {}) })).runs).toHaveLength(1);
  const off = await subagent.review({ agent: "one", cwd: repo, focus: playing({ one: [ADD] }, {}), crossCheck: false });
  expect([off.runs.length, verdicts(off)]).toEqual([1, { add: null }]);
});

it("starts no examiner after a cancel, and is then not complete", async () => {
  const { subagent, repo } = changedWorld({ crossCheck: true });
  const stop = new AbortController();
  const options = { signal: stop.signal, onEvent: ({ type }: RunEvent) => type === "outcome" && stop.abort() };
  const report = await subagent.review({ agent: "one", cwd: repo, focus: playing({ one: [ADD] }, {}) }, options);
  expect([report.status, verdicts(report), report.runs.length]).toEqual(["incomplete", { add: "uncertain" }, 1]);
});

it("does not examine a finding that was dismissed", async () => {
  const { subagent, repo } = changedWorld();
  const call = { agent: "one", cwd: repo, focus: playing({ one: [ADD] }, { add: {} }) };
  await subagent.dismiss((await subagent.review(call)).findings[0]?.id ?? "", { cwd: repo });
  const { runs, setAside } = await subagent.review({ ...call, crossCheck: true });
  expect([runs.length, setAside]).toMatchObject([1, [{ because: "dismissed", verdict: null }]]);
});

it("is running until its report is stored, since only that one has dismissals and history", async () => {
  const world = changedWorld();
  const copies: Record<string, string> = {};
  const onEvent = () => {
    const job = join(world.state, "jobs", readdirSync(join(world.state, "jobs"))[0] ?? "");
    copies[join(job, "owner.json")] = readFileSync(join(job, "owner.json"), "utf8");
  };
  const { runs } = await world.subagent.review(
    { agent: "one", cwd: world.repo, focus: playing({ one: [ADD] }, {}) },
    { onEvent },
  );
  const id = runs[0]?.groupId ?? "";
  // The records as they are just after the last reviewer has ended.
  world.write(copies);
  rmSync(join(world.state, "jobs", id, "report.json"));
  expect(await world.subagent.show(id)).toMatchObject({ status: "running", findings: [{}] });
});

it("keeps what it has reproduced when it is cancelled during a later script", async () => {
  const { subagent, repo } = changedWorld();
  const one = [ADD, { ...HALF, severity: "low" }];
  const focus = playing({ one }, { add: { script: SHOWS_ADD }, half: { verdict: "rejected", script: "sleep 600" } });
  const stop = new AbortController();
  const onEvent = (event: RunEvent) => event.type === "tool" && event.input.endsWith("half") && stop.abort();
  const report = await subagent.review(
    { agent: "one", cwd: repo, focus, crossCheck: true },
    { signal: stop.signal, onEvent },
  );
  expect([report.status, verdicts(report)]).toEqual(["incomplete", { add: "reproduced", half: "uncertain" }]);
  expect(report.runs[1]?.status).toBe("cancelled");
});
