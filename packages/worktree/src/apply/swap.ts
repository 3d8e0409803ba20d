import type { Stats } from "node:fs";
import { link, lstat, mkdir, rename, rm, rmdir } from "node:fs/promises";
import { join } from "node:path";
import { foldersOf, parentsOf, withParents } from "@pi-cli-subagent/git";
import { hasCode, lstatIfThere, messageOf } from "@pi-cli-subagent/system";
import * as Data from "effect/Data";
import { type DiskPath, diskPath, nameList, type RawPath, readFolder, toText } from "../raw-path.ts";
import { fingerprint, logStep, undoAll } from "./undo.ts";

export interface Swap {
  readonly path: RawPath;
  /** The user's file as it was when the apply was planned. */
  readonly expected: Stats | undefined;
  /** The new file, on the same file system. Without one, the path is removed. */
  readonly staged: DiskPath | undefined;
}

/** Moving the files into place failed. The hint says what state the user's tree is in. */
export class ApplyError extends Data.TaggedError("ApplyError")<{
  readonly message: string;
  readonly hint: string;
  /** Undoing failed too, so the backup folder still has the user's files and must be kept. */
  readonly needsBackups?: boolean;
}> {}

/** Moves each staged file into place, or takes every step back and throws an `ApplyError`. `log` exists meanwhile. */
export const swapAll = async (
  root: string,
  swaps: ReadonlyArray<Swap>,
  backups: string,
  log: string,
): Promise<void> => {
  const at = (path: RawPath): DiskPath => diskPath(root, path);
  const changed = (path: RawPath): Error => new Error(`${nameList([toText(path)])} changed in the meantime`);
  const touched = new Set<RawPath>();

  const removeEmptyTree = async (folder: RawPath): Promise<void> => {
    for (const entry of await readFolder(root, folder)) {
      if (entry.isDirectory()) await removeEmptyTree(`${folder}/${entry.name}`);
    }
    await logStep(log, { _tag: "RemovedFolder", path: folder, mode: (await lstat(at(folder))).mode });
    await rmdir(at(folder));
  };

  const swap = async ({ path, expected, staged }: Swap, backup: string): Promise<void> => {
    for (const folder of parentsOf(path)) {
      if ((await lstatIfThere(at(folder)))?.isDirectory()) continue;
      await logStep(log, { _tag: "MadeFolder", path: folder });
      // This fails on a link, so nothing is ever written through one.
      await mkdir(at(folder));
    }
    const now = await lstatIfThere(at(path));
    if (now?.isDirectory() && !expected) await removeEmptyTree(path);
    else if (fingerprint(now) !== fingerprint(expected)) throw changed(path);

    const placed = fingerprint(staged === undefined ? undefined : await lstat(staged));
    await logStep(log, { _tag: "Swapped", path, backup: expected && backup, placed });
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
    if (expected && fingerprint(await lstat(backup)) !== fingerprint(expected)) throw changed(path);
  };
  /** A hard link fails where a rename would replace. Some systems have none, and some follow a symlink to make one. */
  const place = async (staged: DiskPath, path: RawPath): Promise<void> => {
    try {
      if ((await lstat(staged)).isFile()) return await link(staged, at(path));
    } catch (error) {
      if (hasCode(error, "EEXIST")) throw changed(path);
    }
    if (await lstatIfThere(at(path))) throw changed(path);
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
    const message = `Cannot apply the change: ${messageOf(error)}`;
    const { files, saved } = await undoAll(root, log).catch((failure: unknown) => {
      throw new ApplyError({
        message: `${message}; undoing failed too: ${messageOf(failure)}`,
        hint: `Some files were changed. Your earlier ones are in ${backups}, and the next apply or discard puts them back.`,
        needsBackups: true,
      });
    });
    const edited = files.filter((path) => touched.has(path));
    throw new ApplyError({ message, hint: `${whatRemains(edited, saved)} Fix that, and try again.` });
  }
  // As in git, a folder goes with its last file, unless the user may be standing in it.
  for (const folder of removals.flatMap(({ path }) => parentsOf(path).reverse())) {
    if (join(root, toText(folder)) !== process.cwd()) await rmdir(at(folder)).catch(() => {});
  }
};

const whatRemains = (files: ReadonlyArray<RawPath>, saved: string | undefined): string => {
  if (files.length === 0) return "Nothing was changed.";
  const earlier = saved === undefined ? "" : ` What you had there before is in ${saved}.`;
  return `The change was taken back, except from files that you edited during the apply, which may hold part of it: ${nameList(files.map(toText))}.${earlier}`;
};

/** A removal comes last unless it makes room, so that a kill in the middle of a rename leaves both names. */
const inOrder = (swaps: ReadonlyArray<Swap>): ReadonlyArray<Swap> => {
  const written = new Set(swaps.flatMap(({ path, staged }) => (staged ? [foldSpelling(path)] : [])));
  const folders = foldersOf(written);
  const makesRoom = (path: string): boolean => folders.has(path) || withParents(path).some((part) => written.has(part));
  const turn = ({ path, staged }: Swap): number => (staged ? 1 : makesRoom(foldSpelling(path)) ? 0 : 2);
  return swaps.toSorted((a, b) => turn(a) - turn(b));
};

/** Some file systems take two such spellings for one name. */
const foldSpelling = (path: RawPath): string => toText(path).normalize().toLowerCase();
