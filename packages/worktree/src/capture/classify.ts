import { constants, lstat } from "node:fs/promises";
import { basename } from "node:path/posix";
import { type FileVersion, type GitSteps, MODE } from "@pi-cli-subagent/git";
import { onDisk } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { versionOf } from "../file-version.ts";
import { buildOutputOf } from "../left-out/build-output.ts";
import { findLeftOut, isWork, type LeftOutFile } from "../left-out/find.ts";
import { diskPath, type RawPath } from "../raw-path.ts";
import type { State } from "../state.ts";
import { listTrees, sizesIn, type Tree, treeLister } from "../store.ts";
import type { Layout } from "../worktree.ts";
import { recordWithinLimit } from "./record.ts";
import { type Scan, type Skipped, scan } from "./scan.ts";

/** Each file that the agent wrote is in `files`, which the state's result holds, or in `leftOut`. */
export interface Captured {
  readonly state: State;
  readonly files: Scan["files"];
  readonly folders: Scan["folders"];
  readonly skipped: Scan["skipped"];
  readonly leftOut: ReadonlyArray<LeftOutFile>;
}

export interface CaptureOptions {
  /** List the files in caches too, and not just their folders. */
  readonly opensCaches?: boolean;
  /** The paths that the agent gave to its editing tools. */
  readonly edited?: ReadonlySet<RawPath>;
}

/** Sorts the files in the tree into the change and what is left out of it. */
export const classifyFiles = Effect.fnUntraced(function* (
  layout: Layout,
  before: State,
  { opensCaches = false, edited = new Set() }: CaptureOptions,
): GitSteps<Captured> {
  const { start, applied, committed = null } = before;
  // What the user was given counts for good. Otherwise a new ignore rule would have the next apply delete it.
  const list = yield* treeLister(layout, start);
  const known = yield* listTrees(list, [start, applied, committed]);
  const moved = new Set(before.moved);
  const scanned = yield* scan(layout, new Set([...known.keys(), ...moved]), new Set(before.leftOut));
  let { files } = scanned;
  let result = yield* recordWithinLimit(layout, start, files);
  const recorded = yield* list(result);
  const refused = yield* onDisk("read the worktree", () => findRefused(layout, files, recorded));

  const missing = missingFrom(recorded, known);
  const contents = new Set(missing.length > 0 ? Array.from(recorded.values(), ({ id }) => id) : []);
  const deleted = missing.filter(([, { id }]) => !contents.has(id));
  const earlier = before.result === result ? [] : missingFrom(recorded, yield* list(before.result));
  const goneNames = [...deleted, ...earlier].map(([path]) => path);
  const state = { ...before, edited: [...(before.edited ?? []), ...edited] };
  const found = yield* onDisk("read the worktree", () =>
    findLeftOut(layout, state, [...scanned.skipped, ...refused], {
      deletedNames: new Set(goneNames.map((path) => basename(path))),
      opensCaches: opensCaches || deleted.length > 0,
      hasChange: result !== start,
    }),
  );

  if (deleted.length > 0 && found.length > 0) {
    const sizes = new Map([...(yield* sizesIn(layout, start)), ...(applied ? yield* sizesIn(layout, applied) : [])]);
    const lost = new Map(deleted.map(([path, { id }]) => [id, sizes.get(path) ?? 0]));
    const copies = yield* onDisk("read the worktree", () => findMoved(layout, found, lost));
    for (const { path } of copies) moved.add(path);
    if (copies.length > 0) {
      files = new Map([...files, ...copies.map(({ path, stats }) => [path, stats] as const)]);
      result = yield* recordWithinLimit(layout, start, files);
    }
  }
  const kept = files.size === scanned.files.size ? recorded : yield* list(result);
  const leftOut = found.filter(({ path, reason }) => reason === "name" || !kept.has(path));
  // The next capture has neither this run's tool calls nor the earlier result to recognise these by.
  const evidence = new Set([...state.edited, ...goneNames.map((path) => basename(path))]);
  const remembered = leftOut
    .filter((file) => isWork(file) && buildOutputOf(file.path) !== undefined)
    .map(({ path }) => path)
    .filter((path) => evidence.has(path) || evidence.has(basename(path)));
  return {
    state: { ...state, result, edited: remembered, moved: [...moved].filter((path) => kept.has(path)) },
    files,
    folders: scanned.folders,
    skipped: scanned.skipped,
    leftOut,
  };
});

/** The files that git did not take. It also refuses a link in place of `.gitmodules`, and then keeps the old file. */
const findRefused = async ({ tree }: Layout, files: Scan["files"], recorded: Tree): Promise<Skipped[]> => {
  const refused: Skipped[] = [];
  for (const [path, { mode }] of files) {
    const version = recorded.get(path);
    if (version && (version.mode === MODE.link) === ((mode & constants.S_IFMT) === constants.S_IFLNK)) continue;
    refused.push({ path, stats: await lstat(diskPath(tree, path)), reason: "name" });
  }
  return refused;
};

/** The files of `earlier` at whose paths `tree` has none. */
const missingFrom = (tree: Tree, earlier: Tree): Array<[RawPath, FileVersion]> => {
  const missing: Array<[RawPath, FileVersion]> = [];
  for (const [path, version] of earlier) if (!tree.has(path)) missing.push([path, version]);
  return missing;
};

/**
 * The ignored files that hold exactly what the agent deleted, one for each. As with `git mv`, they stay in the change:
 * otherwise it would delete the user's file and put nothing in its place. `lost` has the size of each deleted blob.
 */
const findMoved = async (
  layout: Layout,
  files: ReadonlyArray<LeftOutFile>,
  lost: ReadonlyMap<string, number>,
): Promise<ReadonlyArray<LeftOutFile>> => {
  const sizes = new Set(lost.values());
  const [anyId = ""] = lost.keys();
  const moved = new Map<string, LeftOutFile>();
  for (const file of files) {
    const { path, stats, reason } = file;
    if (reason === "name" || stats.isDirectory() || stats.size === 0 || !sizes.has(stats.size)) continue;
    const version = await versionOf(diskPath(layout.tree, path), stats, anyId).catch(() => undefined);
    if (!version || !lost.has(version.id)) continue;
    if ((moved.get(version.id)?.reason ?? "build-output") === "build-output") moved.set(version.id, file);
  }
  return [...moved.values()];
};
