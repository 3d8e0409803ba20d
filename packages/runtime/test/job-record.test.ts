import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { currentOwner } from "@pi-cli-subagent/system";
import { until } from "@pi-cli-subagent/test-fixtures/descendants";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { expect, it } from "vitest";
import { runsWorld } from "./runs-support.ts";

const reviewed = async () => {
  const world = runsWorld();
  world.write({ "README.md": "Changed.\n" });
  const findings = [{ file: "README.md", line: 1, severity: "high", title: "Wrong", detail: "It is." }];
  const focus = script(`await done(${JSON.stringify(JSON.stringify({ summary: "s", findings }))})`);
  const report = await world.subagent.review({ agent: "stand-in,stand-in:b", cwd: world.repo, focus });
  const { groupId } = report.runs[0];
  return { ...world, report, groupId, folder: join(world.state, "jobs", groupId) };
};

it("keeps a review's report in the job's record, which no agent can read", async () => {
  const { subagent, job, report, folder, groupId, write } = await reviewed();
  expect(readdirSync(folder).sort()).toEqual([
    expect.stringMatching(/^history-/),
    "job.json",
    "raised.json",
    "report.json",
  ]);
  expect(JSON.parse(readFileSync(join(folder, "job.json"), "utf8"))).toMatchObject({ format: 2, kind: "review" });
  write({ "README.md": "Changed again.\n" });
  expect(await subagent.show(groupId)).toEqual(report);
  const { runs } = await subagent.run(job(`await done("read: " + sh("cat ${folder}/report.json"))`));
  expect(runs[0].text).toContain("No such file");
});

it("removes a job's record with its last run, and not on a dry run", async () => {
  const { subagent, folder } = await reviewed();
  await subagent.prune({ olderThan: "1ms", dryRun: true });
  expect(existsSync(folder)).toBe(true);
  await subagent.prune({ olderThan: "1ms" });
  expect(existsSync(folder)).toBe(false);
});

it("still shows the runs of a job whose own record is gone", async () => {
  const { subagent, folder, groupId, report } = await reviewed();
  rmSync(folder, { recursive: true });
  expect(await subagent.show(groupId)).toEqual({ runs: report.runs });
});

it("does not take a job for ended between its steps, and cancels it there", async () => {
  const { subagent, folder, groupId, report, write } = await reviewed();
  const stored = JSON.parse(readFileSync(join(folder, "job.json"), "utf8"));
  const owner = join(folder, "owner.json");
  rmSync(join(folder, "report.json"));
  write({ [join(folder, "job.json")]: JSON.stringify({ ...stored, crossCheck: true }) });
  write({ [owner]: JSON.stringify(currentOwner()) });
  expect(await subagent.show(groupId)).toMatchObject({ status: "running", findings: report.findings });

  const [waiting, cancelling] = [subagent.wait(groupId), subagent.cancel(groupId)];
  await until(() => existsSync(join(folder, "cancel")));
  // As a killed job leaves it.
  write({ [owner]: JSON.stringify({ ...currentOwner(), start: "earlier-boot:1" }) });
  expect([await waiting, await cancelling]).toMatchObject([{ status: "incomplete" }, { status: "incomplete" }]);
});
