import { strict as assert } from "node:assert";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Outcome, Workspace } from "@pi-cli-subagent/core";
import { type Figure, interleave, ratio, type Samples, spread, whole } from "../figures.ts";
import { addFiles, contentOf, pathOf } from "../large-repository.ts";
import { ANSWER, type Row, type Setting, TASK } from "../setting.ts";
import { checkOutcome, checkOutcomes, type Finished, node, timed } from "../timed.ts";

interface Comparison {
  readonly work: string;
  readonly ours: Samples;
  readonly beside: string;
  readonly other: Samples;
  readonly limit: number;
}

type Work = (setting: Setting, files: number) => Promise<Comparison>;

export const MERGED_FILES = 300;

const subagent = ({ world, product }: Setting, ...args: string[]): Promise<Finished> =>
  node(world, product.cli, ...args, "--json");

const staged: Work = async (setting) => {
  const { world, rounds } = setting;
  world.write({ [pathOf(0)]: `${contentOf(0)}// One more line.\n` });
  world.git("add", pathOf(0));
  const review = async (...flags: string[]): Promise<number> => {
    const { ms, stdout } = await subagent(setting, "review", "codex", ...flags);
    assert.ok(stdout.includes(pathOf(0)) && stdout.includes(ANSWER), stdout);
    return ms;
  };
  const times = await interleave(rounds, { ours: () => review("--staged"), other: () => review() }, 1);
  world.git("reset", "--quiet", "--hard");
  return { work: "`review --staged` of one line", beside: "plain `review`", limit: 2, ...times };
};

const implementOnce = async (setting: Setting): Promise<{ ms: number; id: string; workspace: Workspace }> => {
  const { ms, stdout } = await subagent(setting, "implement", "codex", TASK);
  const outcome: Outcome = JSON.parse(stdout);
  checkOutcome(outcome);
  assert.ok(outcome.workspace && !outcome.workspace.captureFailed);
  return { ms, id: outcome.id, workspace: outcome.workspace };
};

/** Writes out what the last sample left in memory, so that the next does not pay for it. */
const flushDisk = ({ world }: Setting): unknown => execFileSync("sync", ["--file-system", world.root]);

// The copies stay until the row ends, since a file system can be slow to make files where others were just removed.
const implement: Work = async (setting) => {
  const { world, rounds } = setting;
  let copies = 0;
  const ours = async (): Promise<number> => {
    flushDisk(setting);
    return (await implementOnce(setting)).ms;
  };
  const other = async (): Promise<number> => {
    flushDisk(setting);
    const folder = join(world.root, `plain-${copies++}`);
    const added = await timed(world, ["git", "worktree", "add", "--quiet", "--detach", folder]);
    const run = await subagent(setting, "run", "codex", TASK, "--cwd", folder);
    checkOutcomes(run);
    return added.ms + run.ms;
  };
  const times = await interleave(rounds, { ours, other }, 0);
  return { work: "`implement`", beside: "`git worktree add` and `run`", limit: 1.5, ...times };
};

const merge: Work = async (setting, files) => {
  const { world, rounds } = setting;
  const chosen = Array.from({ length: MERGED_FILES }, (_, at) => Math.floor((at * files) / MERGED_FILES));
  const writeAll = (root: string, top: string, bottom: string): void => {
    for (const file of chosen) writeFileSync(join(root, pathOf(file)), top + contentOf(file) + bottom);
  };
  const [theUsers, theAgents] = ["// The user's line.\n", "// The agent's line.\n"];
  const { id, workspace } = await implementOnce(setting);
  writeAll(workspace.path, "", theAgents);
  // git reads a file again for as long as its index was written within the same second.
  await sleep(1000);
  await subagent(setting, "diff", id);
  flushDisk(setting);
  // With this put back, every sample is the change's first apply.
  const stateFile = join(dirname(workspace.path), "state.json");
  const state = readFileSync(stateFile);
  const apply = (top: string) => async (): Promise<number> => {
    writeFileSync(stateFile, state);
    writeAll(world.repo, top, "");
    const { ms } = await subagent(setting, "apply", id);
    for (const file of chosen) {
      assert.equal(readFileSync(join(world.repo, pathOf(file)), "utf8"), top + contentOf(file) + theAgents);
    }
    return ms;
  };
  const times = await interleave(rounds, { ours: apply(theUsers), other: apply("") }, 0);
  return { work: `\`apply\` of ${MERGED_FILES} files that need a merge`, beside: "with none", limit: 3, ...times };
};

export const LARGE_ROWS: Readonly<Record<string, Work>> = { staged, implement, merge };

/** The rows with these names, in one repository of this size, since making it takes longer than some of them. */
export const inLargeRepository = (files: number, names: ReadonlyArray<string>): Row => ({
  rounds: files > 50_000 ? 1 : 5,
  script: ({ prompt }) => (prompt.includes(TASK) ? ANSWER : JSON.stringify({ summary: ANSWER, findings: [] })),
  measure: async (setting) => {
    addFiles(setting.world, files);
    // A repository that has rested: git trusts its index, and our probes have run.
    await sleep(1000);
    setting.world.git("update-index", "--refresh");
    await subagent(setting, "run", "codex", TASK);
    const figures: Figure[] = [];
    for (const [name, measure] of Object.entries(LARGE_ROWS)) {
      if (!names.includes(name)) continue;
      const { work, ours, beside, other, limit } = await measure(setting, files);
      const sides = { ours: spread(ours), beside: `${beside} ${spread(other)}` };
      figures.push({ work: `${work}, in ${whole(files)} files`, ...sides, ...ratio(ours, other, limit) });
    }
    return figures;
  },
});
