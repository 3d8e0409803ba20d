import type { Stats } from "node:fs";
import {
  closeSync,
  constants,
  fchmodSync,
  fstatSync,
  lstatSync,
  mkdirSync,
  openSync,
  readSync,
  writeFileSync,
} from "node:fs";
import { copyFile, readlink, symlink } from "node:fs/promises";
import { hasCode, unlessMissing } from "@pi-cli-subagent/system";
import { diskPath, type RawPath } from "./raw-path.ts";

/** What was at a path. A `file`, which may be a link, has been copied. */
export type Kind = "file" | "repository" | "nothing";

/** Up to this size, handing a copy to another thread costs more than making it, and a clone would save little. */
const SMALL_BYTES = 128 * 1024;
/** Without EXCL, libuv truncates each new file, which makes ext4 flush it on close. */
const COPY_FLAGS = constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL;
/** The file may have become a link or a pipe since we looked. Windows has neither flag. */
const READ_FLAGS = constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0);

/** Gives a function that copies one path from `root` to `target`, with its folders. It answers at once for a small file. */
export const copier = (root: string, target: string): ((path: RawPath) => Kind | Promise<Kind>) => {
  const buffer = Buffer.allocUnsafe(SMALL_BYTES + 1);
  const folders = new Map<RawPath, boolean>([["", true]]);
  const statsOf = (path: RawPath): Stats | undefined => ifThere(() => lstatSync(diskPath(root, path)));
  const makeParent = (path: RawPath): boolean => makeFolder(path.slice(0, Math.max(path.lastIndexOf("/"), 0)));
  // The index can still list files in a folder that has become a link, perhaps to a secret.
  const makeFolder = (folder: RawPath): boolean => {
    const known = folders.get(folder);
    if (known !== undefined) return known;
    const isFolder = makeParent(folder) && statsOf(folder)?.isDirectory() === true;
    if (isFolder) mkdirSync(diskPath(target, folder), { recursive: true });
    folders.set(folder, isFolder);
    return isFolder;
  };
  const untouchedByUmask = new Set<number>();
  const setMode = (file: number, mode: number): void => {
    if (untouchedByUmask.has(mode)) return;
    if (fstatSync(file).mode === mode) untouchedByUmask.add(mode);
    else fchmodSync(file, mode);
  };

  return (path) => {
    const stats = makeParent(path) ? statsOf(path) : undefined;
    if (stats?.isDirectory()) return makeFolder(path) && statsOf(`${path}/.git`) ? "repository" : "nothing";
    const [from, to] = [diskPath(root, path), diskPath(target, path)];
    if (stats?.isSymbolicLink()) return whenCopied(readlink(from, "buffer").then((link) => symlink(link, to)));
    if (!stats?.isFile()) return "nothing";
    if (stats.size <= SMALL_BYTES) {
      const size = ifThere(() => withFile(openSync(from, READ_FLAGS), (file) => readSync(file, buffer)));
      // Otherwise it is being written, or has gone.
      if (size === stats.size) {
        withFile(openSync(to, "wx", stats.mode), (file) => {
          setMode(file, stats.mode);
          writeFileSync(file, buffer.subarray(0, size));
        });
        return "file";
      }
    }
    return whenCopied(copyFile(from, to, COPY_FLAGS));
  };
};

const whenCopied = async (copy: Promise<void>): Promise<Kind> =>
  (await unlessMissing(copy.then((): Kind => "file"))) ?? "nothing";

const withFile = <A>(file: number, use: (file: number) => A): A => {
  try {
    return use(file);
  } finally {
    closeSync(file);
  }
};

const ifThere = <A>(work: () => A): A | undefined => {
  try {
    return work();
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR")) return undefined;
    throw error;
  }
};
