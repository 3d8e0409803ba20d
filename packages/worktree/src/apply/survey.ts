import { createHash } from "node:crypto";
import { createReadStream, type Stats } from "node:fs";
import { lstat, readlink } from "node:fs/promises";
import { contentsOf, entriesOf } from "../files.ts";
import { parentsOf, type RawPath, toText, under } from "../raw-path.ts";
import type { Version } from "../store.ts";

export const LINK = "120000";
export const PLAIN = "100644";
export const EXECUTABLE = "100755";

/** What the user has at a path now. */
export type Found =
  | { readonly _tag: "File"; readonly version: Version; readonly stats: Stats }
  /** `obstacle` is a file or a link where one of the path's folders should be. */
  | { readonly _tag: "Nothing"; readonly obstacle?: RawPath }
  /** `contents` is everything in it but folders. */
  | { readonly _tag: "Folder"; readonly contents: ReadonlyArray<RawPath> };

/** Reads the user's tree without following a link. */
export const survey = async (
  root: string,
  paths: Iterable<RawPath>,
  sampleId: string,
): Promise<ReadonlyMap<RawPath, Found>> => {
  const listings = new Map<RawPath, ReadonlySet<string>>();
  // Where case is ignored, `lstat` would take "a" for "A", and a rename from one to the other would lose the file.
  const statExactly = async (path: RawPath): Promise<Stats | undefined> => {
    const folder = parentsOf(path).at(-1) ?? "";
    const names = listings.get(folder) ?? new Set((await entriesOf(root, folder)).map(({ name }) => spelling(name)));
    listings.set(folder, names);
    return names.has(spelling(path.slice(path.lastIndexOf("/") + 1))) ? lstat(under(root, path)) : undefined;
  };

  const find = async (path: RawPath): Promise<Found> => {
    for (const folder of parentsOf(path)) {
      const stats = await statExactly(folder);
      if (!stats) return { _tag: "Nothing" };
      if (!stats.isDirectory()) return { _tag: "Nothing", obstacle: folder };
    }
    const stats = await statExactly(path);
    if (!stats) return { _tag: "Nothing" };
    if (stats.isDirectory()) return { _tag: "Folder", contents: await contentsOf(root, path) };
    return { _tag: "File", stats, version: await versionOf(under(root, path), stats, sampleId) };
  };

  const found = new Map<RawPath, Found>();
  for (const path of paths) found.set(path, await find(path));
  return found;
};

/** git on macOS composes the accents in a name, whichever way the disk has them. */
const spelling = (name: RawPath): string => (process.platform === "darwin" ? toText(name).normalize() : name);

/** `sampleId` is any object id of the store, whose length says which hash it uses. */
export const versionOf = async (path: Buffer, stats: Stats, sampleId: string): Promise<Version> => {
  const hash = createHash(sampleId.length === 40 ? "sha1" : "sha256");
  if (stats.isSymbolicLink()) {
    const target = await readlink(path, "buffer");
    return { mode: LINK, id: hash.update(`blob ${target.length}\0`).update(target).digest("hex") };
  }
  if (!stats.isFile()) return { mode: "special", id: "" };
  hash.update(`blob ${stats.size}\0`);
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return { mode: stats.mode & 0o100 ? EXECUTABLE : PLAIN, id: hash.digest("hex") };
};
