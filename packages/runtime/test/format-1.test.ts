// Users have records like these on their disks. Never edit the sample: a new format gets a folder beside it.
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { PROJECT_ROOT } from "@pi-cli-subagent/test-fixtures/make-world";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { expect, it } from "vitest";
import { filesHolding, runsWorld } from "./runs-support.ts";

const SAMPLE = join(PROJECT_ROOT, "test-fixtures/formats/1");

const withSample = async () => {
  const world = runsWorld({ keepRuns: "off" });
  for (const path of filesHolding(SAMPLE, "")) {
    const content = readFileSync(path, "utf8").replaceAll("/sample", world.root);
    world.write({ [join(world.store, relative(SAMPLE, path))]: content });
  }
  const { runs, problems } = await world.subagent.list();
  expect(problems).toEqual([]);
  return { ...world, runs: runs.toReversed() };
};

it("lists the records of format 1, and reads their events", async () => {
  const { runs, subagent } = await withSample();
  expect(runs).toMatchObject([
    { status: "succeeded", data: [1, 2], model: { reported: "large" }, usage: { inputTokens: 100, costUsd: 0.01 } },
    { resumedFrom: runs[0].id, text: "Half.", failure: { kind: "rate-limited" } },
    { mode: "write", workspace: { files: [{ path: "new.txt" }], check: { exitCode: 1, output: "red" } } },
    { status: "succeeded", data: { summary: "Read." } },
    { text: "So far.", usage: { outputTokens: 7 }, failure: { kind: "lost" } },
  ]);
  const types = new Set();
  for (const outcome of runs) {
    const events = await Array.fromAsync(subagent.logs(outcome.id));
    expect(events.filter(({ kind }) => kind === "damaged-record")).toEqual([]);
    expect(events.at(-1).outcome).toEqual(outcome);
    for (const { type } of events) types.add(type);
  }
  expect([...types].sort().join(" ")).toBe("finished message notice outcome session started tool usage");
});

it("gives its review's stored report, and knows its worktree", async () => {
  const { runs, subagent } = await withSample();
  expect(await subagent.show(runs[3].groupId)).toMatchObject({
    status: "complete",
    findings: [{ title: "Sum subtracts", excerpt: { lines: ["a - b"] } }],
  });
  await expect(subagent.diff(runs[2].id)).rejects.toThrow(`${runs[2].workspace.path} was discarded`);
});

it("resumes one of its runs, under that run's guards", async () => {
  const { runs, subagent, write } = await withSample();
  write({ "~/hidden": "hidden" });
  const task = script(
    `await done(sh("cat ~/hidden " + process.argv[2] + "/talk 2>/dev/null") + " " + process.argv[3])`,
  );
  expect((await subagent.resume({ run: runs[1].id, task })).runs).toMatchObject([
    { text: "first turn s-1", effort: { requested: "high" } },
  ]);
});
