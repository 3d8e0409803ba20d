import { chmod, mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { RunError, type Sandbox } from "@pi-cli-subagent/core";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import { look, onDisk, removeTree } from "./files.ts";
import { showBase } from "./git-folders.ts";
import { checkGrowth, inCaptureTime } from "./limits.ts";
import { parentsOf, type RawPath, readPaths, under, within, writePaths } from "./raw-path.ts";
import { type Scan, scan } from "./scan.ts";
import { type State, writeState } from "./state.ts";
import { commitTree, type Git, inStore, lineOf, listTree } from "./store.ts";
import { type Layout, layoutOf, type Worktree } from "./worktree.ts";

/**
 * Brings the state up to date with the tree, whoever wrote it last and however they ended.
 * The caller holds the lock, so no process of a run is left.
 */
export const capture = Effect.fnUntraced(function* (
  worktree: Worktree,
  state: State,
): Effect.fn.Return<State, RunError, Sandbox> {
  const layout = layoutOf(worktree);
  yield* restoreEntry(worktree);
  const settle = { agent: keepWork, setup: absorbSetup, check: undoCheck }[state.writer];
  const next = yield* inCaptureTime(layout, settle(layout, state));
  return yield* writeState(layout, { ...next, writer: "agent" });
});

const keepWork = (layout: Layout, state: State): Git<State> =>
  Effect.map(snapshot(layout, state), (result) => ({ ...state, result }));

/** What setup edited joins the base, and what it created is left out for good. */
const absorbSetup = Effect.fnUntraced(function* (
  layout: Layout,
  state: State,
): Effect.fn.Return<State, RunError, Sandbox> {
  const original = yield* listTree(layout, state.start);
  const { files, ignored } = yield* scan(layout, original, new Set());
  const leftOut = [...ignored, ...[...files.keys()].filter((path) => !original.has(path))];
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
  for (let pass = 0; pass < 8 && (yield* snapshot(layout, state)) !== state.result; pass++) {
    yield* inStore(layout, ["read-tree", "--reset", "-u", "--no-recurse-submodules", state.result]);
  }
  return state;
});

const snapshot = (layout: Layout, { start, leftOut }: State): Git<string> =>
  listTree(layout, start).pipe(
    Effect.flatMap((original) => scan(layout, original, new Set(leftOut))),
    Effect.flatMap(({ files }) => recordWithinLimit(layout, start, files)),
  );

const recordWithinLimit = (layout: Layout, start: string, files: Scan["files"]): Git<string> =>
  Effect.andThen(checkGrowth(layout, start, files), record(layout, [...files.keys()]));

/** Makes the store's index hold exactly `files`, and gives their tree. Unchanged files are not read again. */
export const record = Effect.fnUntraced(function* (
  layout: Layout,
  files: ReadonlyArray<RawPath>,
): Effect.fn.Return<string, RunError, Sandbox> {
  // Only a git that was killed can have left this.
  yield* onDisk("unlock the index", () => rm(join(layout.store, "index.lock"), { force: true }));
  const wanted = new Set(files);
  const gone = readPaths((yield* inStore(layout, ["ls-files", "-z"])).stdout).filter((path) => !wanted.has(path));
  const update = (flag: string, paths: ReadonlyArray<RawPath>): Git<unknown> =>
    inStore(layout, ["update-index", flag, "-z", "--stdin"], { input: writePaths(paths) });
  if (gone.length > 0) yield* update("--force-remove", gone);
  yield* update("--add", [...wanted].sort());
  return lineOf(yield* inStore(layout, ["write-tree"]));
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
