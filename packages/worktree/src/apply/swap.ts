import type { Stats } from "node:fs";
import { link, lstat, mkdir, rename, rm, rmdir } from "node:fs/promises";
import { join } from "node:path";
import { messageOf } from "@pi-cli-subagent/system";
import { entriesOf, hasCode, look } from "../files.ts";
import { nameList, parentsOf, type RawPath, toText, under } from "../raw-path.ts";
import { identity, logDeed, type Undone, undoAll } from "./undo.ts";

export interface Swap {
  readonly path: RawPath;
  /** The user's file as it was surveyed. */
  readonly expected: Stats | undefined;
  /** The new file, on the same file system. Without one, the path is removed. */
  readonly staged: Buffer | undefined;
}

/** The old files are still in the backup folder, which must therefore be kept. */
export class UndoFailed extends Error {}

/** Everything was taken back but some files, which the user changed after they were written. */
export class PartlyUndone extends Error {
  readonly undone: Undone;
  constructor(message: string, undone: Undone) {
    super(message);
    this.undone = undone;
  }
}

/** Moves each staged file into place, and takes every step back if one fails. `log` exists until it is all done. */
export const swapAll = async (
  root: string,
  swaps: ReadonlyArray<Swap>,
  backups: string,
  log: string,
): Promise<void> => {
  const at = (path: RawPath): Buffer => under(root, path);
  const changed = (path: RawPath): Error => new Error(`${nameList([toText(path)])} changed in the meantime`);
  const touched = new Set<RawPath>();

  const removeFolder = async (folder: RawPath): Promise<void> => {
    await logDeed(log, { _tag: "RemovedFolder", path: folder, mode: (await lstat(at(folder))).mode });
    await rmdir(at(folder));
  };
  const removeEmptyTree = async (folder: RawPath): Promise<void> => {
    for (const entry of await entriesOf(root, folder)) {
      if (entry.isDirectory()) await removeEmptyTree(`${folder}/${entry.name}`);
    }
    await removeFolder(folder);
  };

  const swap = async ({ path, expected, staged }: Swap, backup: string): Promise<void> => {
    for (const folder of parentsOf(path)) {
      if ((await look(at(folder)))?.isDirectory()) continue;
      await logDeed(log, { _tag: "MadeFolder", path: folder });
      // This fails on a link, so nothing is ever written through one.
      await mkdir(at(folder));
    }
    const now = await look(at(path));
    if (now?.isDirectory() && !expected) await removeEmptyTree(path);
    else if (identity(now) !== identity(expected)) throw changed(path);

    const placed = identity(staged && (await lstat(staged)));
    await logDeed(log, { _tag: "Swapped", path, backup: expected && backup, placed });
    // The user may save at any moment, so their file is moved away and examined there, and never written over.
    if (expected) {
      await rename(at(path), backup);
      touched.add(path);
      await checkBackup({ path, expected }, backup);
    }
    if (staged) await place(staged, path);
    touched.add(path);
  };
  const checkBackup = async ({ path, expected }: Omit<Swap, "staged">, backup: string): Promise<void> => {
    if (expected && identity(await lstat(backup)) !== identity(expected)) throw changed(path);
  };
  /** A hard link fails where a rename would replace. Some systems have none, and some follow a symlink to make one. */
  const place = async (staged: Buffer, path: RawPath): Promise<void> => {
    try {
      if ((await lstat(staged)).isFile()) return await link(staged, at(path));
    } catch (error) {
      if (hasCode(error, "EEXIST")) throw changed(path);
    }
    if (await look(at(path))) throw changed(path);
    await rename(staged, at(path));
  };

  const removals = swaps.filter(({ staged }) => !staged);
  const ordered = inOrder(swaps).map((item, index) => [item, join(backups, String(index))] as const);
  try {
    for (const [item, backup] of ordered) await swap(item, backup);
    // A program that had a file open has gone on writing to the backup.
    for (const [item, backup] of ordered) await checkBackup(item, backup);
    await rm(log, { force: true });
  } catch (error) {
    const undone = await undoAll(root, log).catch((failure: unknown) => {
      throw new UndoFailed(`${messageOf(error)}; undoing failed too: ${messageOf(failure)}`);
    });
    const files = undone.files.filter((path) => touched.has(path));
    throw files.length > 0 ? new PartlyUndone(messageOf(error), { ...undone, files }) : error;
  }
  // As in git, a folder goes with its last file, unless the user may be standing in it.
  for (const folder of removals.flatMap(({ path }) => parentsOf(path).reverse())) {
    if (join(root, toText(folder)) !== process.cwd()) await rmdir(at(folder)).catch(() => {});
  }
};

/** A removal comes last unless it makes room, so that a kill in the middle of a rename leaves both names. */
const inOrder = (swaps: ReadonlyArray<Swap>): ReadonlyArray<Swap> => {
  const written = new Set(swaps.flatMap(({ path, staged }) => (staged ? [folded(path)] : [])));
  const folders = new Set([...written].flatMap(parentsOf));
  const makesRoom = (path: string): boolean =>
    folders.has(path) || [...parentsOf(path), path].some((part) => written.has(part));
  const turn = ({ path, staged }: Swap): number => (staged ? 1 : makesRoom(folded(path)) ? 0 : 2);
  return swaps.toSorted((a, b) => turn(a) - turn(b));
};

/** Some file systems take two such spellings for one name. */
const folded = (path: RawPath): string => toText(path).normalize().toLowerCase();
