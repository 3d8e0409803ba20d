import type { Stats } from "node:fs";
import { lstat } from "node:fs/promises";
import { type FileVersion, parentsOf } from "@pi-cli-subagent/git";
import { versionOf } from "../file-version.ts";
import { diskPath, listFiles, type RawPath, readFolder, toText } from "../raw-path.ts";

/** What the user has at a path now. */
export interface UserEntry {
  /** Set where it is a file or a link. */
  readonly file?: { readonly version: FileVersion; readonly stats: Stats };
  /** What must be removed before a file can go there: the files of a folder, or a file in place of a parent. */
  readonly obstacles: ReadonlyArray<RawPath>;
}

/** Reads the user's tree without following a link. */
export const readUserFiles = async (
  root: string,
  paths: Iterable<RawPath>,
  sampleId: string,
): Promise<ReadonlyMap<RawPath, UserEntry>> => {
  const listings = new Map<RawPath, ReadonlySet<string>>();
  // Where case is ignored, `lstat` would take "a" for "A", and a rename from one to the other would lose the file.
  const statExactly = async (path: RawPath): Promise<Stats | undefined> => {
    const folder = parentsOf(path).at(-1) ?? "";
    const names =
      listings.get(folder) ?? new Set((await readFolder(root, folder)).map(({ name }) => normalizeName(name)));
    listings.set(folder, names);
    return names.has(normalizeName(path.slice(path.lastIndexOf("/") + 1))) ? lstat(diskPath(root, path)) : undefined;
  };

  const find = async (path: RawPath): Promise<UserEntry> => {
    for (const folder of parentsOf(path)) {
      const stats = await statExactly(folder);
      if (!stats) return { obstacles: [] };
      if (!stats.isDirectory()) return { obstacles: [folder] };
    }
    const stats = await statExactly(path);
    if (!stats) return { obstacles: [] };
    if (stats.isDirectory()) return { obstacles: await listFiles(root, path) };
    return { file: { stats, version: await versionOf(diskPath(root, path), stats, sampleId) }, obstacles: [] };
  };

  const found = new Map<RawPath, UserEntry>();
  for (const path of paths) found.set(path, await find(path));
  return found;
};

/** git on macOS composes the accents in a name, whichever way the disk has them. */
const normalizeName = (name: RawPath): string => (process.platform === "darwin" ? toText(name).normalize() : name);
