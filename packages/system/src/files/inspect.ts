// Calls are synchronous: a run makes a few hundred, and each costs less than a hop to the thread pool.

import {
  accessSync,
  type Dirent,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  realpathSync,
  type Stats,
  statSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { attempt } from "../attempt.ts";
import { pathAndParents } from "./paths.ts";

export const realPath = (path: string): string | undefined =>
  existsSync(path) ? attempt(() => realpathSync.native(path)) : undefined;

/** The real paths of those that exist. */
export const realPaths = (paths: ReadonlyArray<string>): ReadonlyArray<string> =>
  paths.flatMap((path) => realPath(path) ?? []);

/** Where a path that may not exist yet would really be. */
export const futureRealPath = (path: string): string =>
  realPath(path) ?? (dirname(path) === path ? path : join(futureRealPath(dirname(path)), basename(path)));

/** Follows links. A socket or a pipe counts as a file; a device, such as `/dev/null`, as nothing. */
export const kindOf = (path: string): "file" | "directory" | undefined => {
  const stats = attempt(() => statSync(path, { throwIfNoEntry: false }));
  if (!stats || stats.isCharacterDevice() || stats.isBlockDevice()) return undefined;
  return stats.isDirectory() ? "directory" : "file";
};

/** What is at a path itself, without following a link there. `undefined` where nothing is, or it cannot be seen. */
export const lstatOf = (path: string): Stats | undefined => attempt(() => lstatSync(path, { throwIfNoEntry: false }));

export const mayAccess = (path: string, mode: number): boolean =>
  attempt(() => {
    accessSync(path, mode);
    return true;
  }) ?? false;

export const entriesOf = (folder: string): ReadonlyArray<Dirent> =>
  attempt(() => readdirSync(folder, { withFileTypes: true })) ?? [];

/** The trimmed text of a small regular file. Reading a pipe would never end. */
export const textOf = (path: string): string | undefined =>
  attempt(() => (statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path, "utf8").trim() : undefined));

/** Leaves out repeats, and each path that lies within another. */
export const outermost = (paths: Iterable<string>): ReadonlyArray<string> => {
  const all = new Set(paths);
  return [...all].filter((path) => !pathAndParents(path).some((above) => above !== path && all.has(above)));
};

/** The files that a folder's own links lead to, as dotfile managers leave them. */
export const linkedFiles = (folder: string): ReadonlyArray<string> =>
  entriesOf(folder)
    .flatMap((entry) => (entry.isSymbolicLink() ? (realPath(join(folder, entry.name)) ?? []) : []))
    .filter((target) => kindOf(target) === "file");
