// A check must not see what `apply` would not bring, and one such as `make clean test` must not destroy it.

import { lstat, mkdir, readFile, rename, rmdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { foldersOf, hasParentIn, parentsOf, withParents } from "@pi-cli-subagent/git";
import { type FileError, lstatIfThere, onDisk, removeTree, unlessMissing } from "@pi-cli-subagent/system";
import type * as Effect from "effect/Effect";
import type { Captured } from "../capture/classify.ts";
import { childrenOf, type Entry, makeReadable } from "../capture/scan.ts";
import { diskPath, rawPathFrom } from "../raw-path.ts";
import { type Layout, layoutOf, type Worktree } from "../worktree.ts";
import { writerOf } from "./writers.ts";

/** The paths, with NUL between them. What was at the nth path is beside this file, under that number. */
const LIST = "paths";
/** Holds one folder's contents for a moment, in the same way. */
const RENEWING = "renewing";

/** Moves all that is no part of the change out of the tree, except what setup made. An earlier check's files go. */
export const setAside = (
  worktree: Worktree,
  { state, files, folders, skipped, leftOut }: Captured,
): Effect.Effect<void, FileError> =>
  onDisk("set the agent's ignored files aside for the check", async () => {
    const layout = layoutOf(worktree);
    const { tree, backup } = layout;
    const inChange = new Set(state.moved?.flatMap(withParents));
    const agents = new Set(leftOut.flatMap(({ path }) => withParents(path)));
    const ignored: Entry[] = [];
    const staying = [...files.keys(), rawPathFrom(tree, worktree.cwd) ?? ""];
    for (const entry of skipped) {
      const { path, stats, reason } = entry;
      if (reason === "setup" || files.has(path) || inChange.has(path)) staying.push(path);
      else if (writerOf(state, stats) === "check" && !agents.has(path)) await removeTree(diskPath(tree, path));
      else ignored.push(entry);
    }
    // `apply` makes no folder that would be empty and removes those that it empties, but the user's own empty ones stay.
    for (const { path, stats } of folders.filter(({ isNew }) => isNew)) {
      const isSetups = writerOf(state, { ctimeMs: stats.birthtimeMs || stats.ctimeMs }) === "setup";
      if (isSetups || (await isUsersFolder(worktree, path))) staying.push(path);
    }
    const kept = new Set([...staying, ...foldersOf(staying)]);
    const bare = folders.filter(({ path }) => !kept.has(path));
    const gone = new Set(bare.map(({ path }) => path));
    const entries = [...bare, ...ignored].filter(({ path }) => !hasParentIn(path, gone));
    await moveOut(layout, backup, entries);

    const setups = foldersOf(skipped.flatMap(({ path, reason }) => (reason === "setup" ? path : [])));
    for (const folder of folders) {
      const { path, stats } = folder;
      if (!kept.has(path) || setups.has(path) || writerOf(state, stats) === "copy") continue;
      if (await isUsersFolder(worktree, path)) await renewFolder(layout, folder);
    }
  });

/** Moves those back, over whatever the check left there and never through a link. It can be repeated. */
export const putBack = (layout: Layout): Effect.Effect<void, FileError> =>
  onDisk("put back the agent's ignored files", async () => {
    for (const place of [join(layout.backup, RENEWING), layout.backup]) await moveBack(layout, place);
  });

const isUsersFolder = async ({ origin }: Worktree, path: string): Promise<boolean> =>
  (await lstat(diskPath(origin, path)).catch(() => undefined))?.isDirectory() ?? false;

/**
 * A folder that was removed and made again carries an overlay's mark, which hides the user's ignored files in it.
 * Node can neither read nor remove that mark, so the folder's contents move into a new one.
 */
const renewFolder = async (layout: Layout, { path, stats }: Entry): Promise<void> => {
  const [folder, place] = [diskPath(layout.tree, path), join(layout.backup, RENEWING)];
  await moveOut(layout, place, await childrenOf(layout, path));
  await rmdir(folder);
  await mkdir(folder, { mode: (stats.mode & 0o777) | 0o700 });
  await moveBack(layout, place);
};

const moveOut = async (layout: Layout, place: string, entries: ReadonlyArray<Entry>): Promise<void> => {
  if (entries.length === 0) return;
  await mkdir(place, { recursive: true });
  await writeFile(join(place, LIST), entries.map(({ path }) => path).join("\0"), "latin1");
  for (const [index, entry] of entries.entries()) {
    await makeReadable(layout, entry);
    await makeParentsWritable(layout, entry.path);
    await rename(diskPath(layout.tree, entry.path), join(place, String(index)));
  }
};

const moveBack = async (layout: Layout, place: string): Promise<void> => {
  const list = await unlessMissing(readFile(join(place, LIST), "latin1"));
  if (list === undefined) return;
  for (const [index, path] of list.split("\0").entries()) {
    const kept = join(place, String(index));
    if (!(await lstatIfThere(kept))) continue;
    await makeParentsWritable(layout, path);
    await removeTree(diskPath(layout.tree, path));
    await rename(kept, diskPath(layout.tree, path));
  }
  await removeTree(place);
};

/** Makes each folder above `path` a real one that can be written. */
const makeParentsWritable = async (layout: Layout, path: string): Promise<void> => {
  for (const folder of parentsOf(path)) {
    const place = diskPath(layout.tree, folder);
    const stats = await lstatIfThere(place);
    if (stats?.isDirectory()) await makeReadable(layout, { path: folder, stats });
    else await removeTree(place).then(() => mkdir(place));
  }
};
