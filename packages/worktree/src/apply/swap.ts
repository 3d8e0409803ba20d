import type { Stats } from "node:fs";
import { copyFile, link, lstat, mkdir, rename, rmdir, unlink } from "node:fs/promises";
import { join } from "node:path";
import { messageOf } from "@pi-cli-subagent/core/internal";
import { entriesOf, look } from "../files.ts";
import { parentsOf, type RawPath, toText, under } from "../raw-path.ts";

export interface Swap {
  readonly path: RawPath;
  /** The user's file as it was surveyed. */
  readonly expected: Stats | undefined;
  /** The new file, on the same file system. Without one, the path is removed. */
  readonly staged: Buffer | undefined;
}

/** The old files are still in the backup folder, which must therefore be kept. */
export class UndoFailed extends Error {}

/** Renames each staged file into place, and takes every step back if one fails. */
export const swapAll = async (root: string, swaps: ReadonlyArray<Swap>, backups: string): Promise<void> => {
  const undo: Array<() => Promise<unknown>> = [];
  const at = (path: RawPath): Buffer => under(root, path);

  const removeFolder = async (folder: RawPath): Promise<void> => {
    const { mode } = await lstat(at(folder));
    await rmdir(at(folder));
    undo.push(() => mkdir(at(folder), { mode }));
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
      // This fails on a link, so nothing is ever written through one.
      await mkdir(at(folder));
      undo.push(() => rmdir(at(folder)));
    }
    const now = await look(at(path));
    if (now?.isDirectory() && !expected) await removeEmptyTree(path);
    else if (identity(now) !== identity(expected)) throw new Error(`${toText(path)} changed in the meantime`);

    if (!staged) await rename(at(path), backup);
    else {
      // The path never stands empty, so that an apply that is killed can be repeated.
      if (expected?.isFile()) await link(at(path), backup).catch(() => copyFile(at(path), backup));
      else if (expected) {
        await rename(at(path), backup);
        undo.push(() => look(backup).then((kept) => kept && rename(backup, at(path))));
      }
      await rename(staged, at(path));
    }
    undo.push(() => (expected ? rename(backup, at(path)) : unlink(at(path))));
  };

  const removals = swaps.filter(({ staged }) => !staged);
  try {
    for (const [index, item] of inOrder(swaps).entries()) {
      await swap(item, join(backups, String(index)));
    }
  } catch (error) {
    const failures: unknown[] = [];
    for (const step of undo.reverse()) await step().catch((failure: unknown) => failures.push(failure));
    if (failures.length === 0) throw error;
    throw new UndoFailed(`${messageOf(error)}; undoing failed too: ${messageOf(failures[0])}`);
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

const identity = (stats: Stats | undefined): string | undefined =>
  stats && [stats.ino, stats.size, stats.mode, stats.mtimeMs].join();
