import { existsSync } from "node:fs";
import { cli } from "@pi-cli-subagent/test-fixtures/cli";
import { expect, it } from "vitest";
import { GATE, runsWorld, untilSaid } from "./runs-support.ts";

const SESSION = "await emit({ type: 'session', sessionId: 's' });";

it("compares a group's attempts, warns of the latest check, lists what landed, and discards them all", async () => {
  const world = runsWorld();
  const { subagent } = world;
  const text = async (...args: string[]) => {
    const { stdout, stderr } = await cli(world, args);
    return (stdout + stderr).replace(/ +/g, " ");
  };
  const first = `${SESSION} sh("seq 3 > a; printf '\\\\0' > b"); await usage({ inputTokens: 900, costUsd: 0.5 }); await done("ok")`;
  const { runs } = await subagent.implement({ ...world.job(first), agent: "stand-in,stand-in", check: "test -e a" });
  const [{ id: kept, groupId }, { id: other }] = runs;
  const again = `${SESSION} sh("mv a c"); await usage({ inputTokens: 200 }); await done("ok")`;
  const [{ id: broken }] = (await subagent.resume({ run: other, task: world.job(again).task })).runs;

  expect((await text("diff", groupId, "--stat")).split("\n")).toEqual([
    "RUN AGENT STATUS CHECK FILES LINES TOKENS COST",
    `${kept} stand-in succeeded passed 2 +3 -0 900 $0.50`,
    `${broken} stand-in succeeded failed 2 +3 -0 1.1k ?`,
    "? is not known.",
    "",
  ]);
  expect(await text("diff", kept, "--stat")).toBe(
    " added +3 -0 a\n added binary b\n2 files, +3 -0 · check passed · 900 tokens · $0.50\n",
  );
  await expect(subagent.apply(groupId)).rejects.toThrow("is a group of 2 runs");
  expect(await subagent.apply(kept)).toEqual({ files: ["a", "b"] });
  // The first run's check was green, but the worktree holds its follow-up's work.
  expect(await text("apply", other, "--branch", "try")).toContain(
    `warning: The check of run ${broken} failed with exit 1`,
  );
  expect(world.git("log", "-1", "--format=%b", "try")).toContain(`Written by stand-in, in subagent run ${broken}.`);

  const [{ id: last }] = (await subagent.background({ kind: "resume", run: broken, task: world.job(GATE).task })).runs;
  await untilSaid(world, last, "waiting");
  expect((await subagent.diffStat(groupId))[1]).toMatchObject({
    change: null,
    problem: expect.stringContaining("in use"),
  });
  await expect(subagent.discard(groupId)).rejects.toThrow(`in use by run ${last}`);
  await subagent.cancel(last);
  expect((await subagent.diffStat(other))[0].warnings).toMatchObject([{ kind: "unfinished" }]);
  expect(await text("discard", groupId)).toBe("Discarded 2 worktrees and their changes.\n");
  expect(runs.map(({ workspace }) => existsSync(workspace.path))).toEqual([false, false]);

  const listed = await text("list");
  expect(listed).toMatch(new RegExp(`${last} cancelled stand-in \\(write\\) discarded .* ↳ ${broken.slice(0, 6)} `));
  expect(listed).toMatch(
    new RegExp(`${broken} succeeded stand-in \\(write\\) failed applied .* ↳ ${other.slice(0, 6)} `),
  );
  expect(listed).toContain(`${kept} succeeded stand-in (write) passed applied`);
});
