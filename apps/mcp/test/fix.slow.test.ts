import { readFileSync } from "node:fs";
import { join } from "node:path";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { expect, it } from "vitest";
import { connect, worldWith } from "./support.ts";

const FINDING = { file: "word.txt", line: 1, severity: "high", title: "Wrong word", detail: "It must say right." };

/** The stand-in's part as reviewer and as fixer. The fixer is the one that can write. */
const focus = script(`
  if (sh("echo right > word.txt && echo wrote").includes("wrote")) return done("Fixed.");
  const findings = sh("cat word.txt").includes("wrong") ? [${JSON.stringify(FINDING)}] : [];
  await done(JSON.stringify({ summary: "", findings }))`);

it("fixes a finding in a worktree, and is clean only when the check passes too", async () => {
  const world = worldWith({ allowWrite: true });
  world.write({ "word.txt": "wrong\n" });
  const { call } = await connect(world, { client: "v1" });
  const fix = (check: string) =>
    call("dispatch_fix", { agent: "stand-in", reviewers: "stand-in", focus, check, rounds: 1 });

  const clean = await fix("grep right word.txt");
  expect(clean).toMatchObject({ isError: false, stop: "clean" });
  const { diff } = await call("dispatch_runs", { action: "diff", id: clean.runs[0]?.groupId });
  expect(diff?.patch).toContain("-wrong\n+right\n");
  expect(await fix("false")).toMatchObject({ stop: "rounds" });
  expect(readFileSync(join(world.repo, "word.txt"), "utf8")).toBe("wrong\n");
});
