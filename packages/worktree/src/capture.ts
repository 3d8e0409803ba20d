import { chmod, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { RunError, type Sandbox } from "@pi-cli-subagent/core";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import { look, onDisk, removeTree } from "./files.ts";
import { showBase } from "./git-folders.ts";
import { restoreLeftOut } from "./left-out/backup.ts";
import { handBack } from "./left-out/writers.ts";
import { inCaptureTime } from "./limits.ts";
import { parentsOf, under, within } from "./raw-path.ts";
import { recordWithinLimit } from "./record.ts";
import { scan } from "./scan.ts";
import { type State, writeState } from "./state.ts";
import { commitTree, type Git, inStore, listTree, listTrees } from "./store.ts";
import { type Captured, type CaptureOptions, captureWork } from "./work.ts";
import { type Layout, layoutOf, type Worktree } from "./worktree.ts";

/**
 * Brings the state up to date with the tree, whoever wrote it last and however they ended.
 * The caller holds the lock, so no process of a run is left.
 */
export const capture = (worktree: Worktree, before: State, options: CaptureOptions = {}): Git<Captured> => {
  const layout = layoutOf(worktree);
  const work = Effect.gen(function* () {
    yield* restoreEntry(worktree);
    let state = before;
    if (state.writer !== "agent") {
      const settled = yield* (state.writer === "setup" ? absorbSetup : undoCheck)(layout, state);
      state = yield* writeState(layout, yield* handBack(layout, settled));
    }
    yield* restoreLeftOut(layout);
    const captured = yield* captureWork(layout, state, options);
    yield* writeState(layout, captured.state);
    return captured;
  });
  return Effect.mapError(inCaptureTime(layout, work), (error) =>
    error.kind === "spawn-failed"
      ? new RunError({
          kind: error.kind,
          message: `The change could not be captured. ${error.message}`,
          hint: `The work is kept in ${layout.tree}. If the disk is full, delete the large files there and run \`subagent diff\`, or free it all with \`subagent discard\`.`,
        })
      : error,
  );
};

/** What setup edited joins the base, and what it created is left out for good. */
const absorbSetup = Effect.fnUntraced(function* (
  layout: Layout,
  state: State,
): Effect.fn.Return<State, RunError, Sandbox> {
  const original = yield* listTree(layout, state.start);
  const { files, skipped } = yield* scan(layout, new Set(original.keys()), new Set());
  const leftOut = [...skipped.map(({ path }) => path), ...[...files.keys()].filter((path) => !original.has(path))];
  const tree = yield* recordWithinLimit(
    layout,
    state.start,
    new Map([...files].filter(([path]) => original.has(path))),
  );
  const commit = { tree, parent: state.base, subject: "What setup changed", at: yield* Clock.currentTimeMillis };
  const base = tree === state.start ? state.base : yield* commitTree(layout, commit);
  yield* showBase(layout, base);
  return { ...state, base, start: tree, result: tree, leftOut };
});

/** A check's writes are not the agent's. Restoring one `.gitignore` can uncover more of them, hence the passes. */
const undoCheck = Effect.fnUntraced(function* (
  layout: Layout,
  state: State,
): Effect.fn.Return<State, RunError, Sandbox> {
  const known = yield* listTrees(layout, [state.start, state.applied, state.result]);
  const snapshot = Effect.flatMap(scan(layout, new Set(known.keys()), new Set(state.leftOut)), ({ files }) =>
    recordWithinLimit(layout, state.start, files),
  );
  for (let pass = 0; pass < 8 && (yield* snapshot) !== state.result; pass++) {
    yield* inStore(layout, ["read-tree", "--reset", "-u", "--no-recurse-submodules", state.result]);
  }
  return state;
});

/**
 * Puts back the `.git` file, and removes any other on the way to `cwd`. Otherwise the next git command there,
 * the user's shell prompt included, could obey a configuration that the agent wrote.
 */
export const restoreEntry = Effect.fnUntraced(function* (worktree: Worktree): Effect.fn.Return<void, RunError> {
  const { tree, view } = layoutOf(worktree);
  const stats = yield* onDisk("read the worktree", () => look(tree));
  if (!stats?.isDirectory()) {
    const message = `The worktree ${tree} is missing, or is no longer a folder.`;
    return yield* new RunError({ kind: "lost", message, hint: "Discard the run, and start again." });
  }
  yield* onDisk("restore the worktree's .git", async () => {
    await chmod(tree, (stats.mode & 0o777) | 0o700);
    await removeTree(tree, ".git");
    await writeFile(join(tree, ".git"), `gitdir: ${view}\n`, { flag: "wx" });
  });
  yield* workingFolder(worktree);
});

/** The worktree's `cwd`, made again if it was deleted; or its top, if a file or a link has taken that place. */
export const workingFolder = ({ path: tree, cwd }: Worktree): Effect.Effect<string, RunError> =>
  onDisk("read the worktree", async () => {
    const path = within(tree, cwd);
    for (const folder of path ? [...parentsOf(path), path] : []) {
      const stats = await look(under(tree, folder));
      if (stats && !stats.isDirectory()) return tree;
      await (stats ? chmod(under(tree, folder), (stats.mode & 0o777) | 0o700) : mkdir(under(tree, folder)));
      await removeTree(tree, `${folder}/.git`);
    }
    return path ? cwd : tree;
  });
