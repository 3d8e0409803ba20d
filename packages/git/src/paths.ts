// Paths as git spells them: from the top of the tree, with forward slashes. The top itself is "".

/** Whether `path` is one of `folders` or lies below one. */
export const isUnder = (path: string, folders: ReadonlyArray<string>): boolean =>
  folders.some((folder) => folder === "" || path === folder || path.startsWith(`${folder}/`));

/** The folders that hold `path`, outermost first, without the top. */
export const parentsOf = (path: string): string[] => {
  const parents: string[] = [];
  for (let at = path.indexOf("/"); at >= 0; at = path.indexOf("/", at + 1)) parents.push(path.slice(0, at));
  return parents;
};

/** The folders that hold `path`, outermost first, and then `path` itself. */
export const withParents = (path: string): string[] => [...parentsOf(path), path];

/** Whether one of the folders that hold `path` is among `folders`. */
export const hasParentIn = (path: string, folders: Pick<ReadonlySet<string>, "has">): boolean =>
  parentsOf(path).some((folder) => folders.has(folder));

/** The folders that hold any of `paths`, without the top. */
export const foldersOf = (paths: Iterable<string>): Set<string> => {
  const folders = new Set<string>();
  for (const path of paths) {
    if (folders.has(path.slice(0, path.lastIndexOf("/") + 1).slice(0, -1))) continue;
    for (const folder of parentsOf(path)) folders.add(folder);
  }
  return folders;
};

/** A path from the top of a tree, with one character for each byte, since a file name need not be UTF-8. */
export type RawPath = string;

export const toRaw = (text: string): RawPath => Buffer.from(text).toString("latin1");

export const toText = (path: RawPath): string => Buffer.from(path, "latin1").toString();

/** A whole path, for `node:fs`. */
export type DiskPath = string | Buffer;

/** It is text where that spells the same bytes, since making a buffer takes as long as the system call. */
export const diskPath = (root: string, path: RawPath): DiskPath => {
  if (path === "") return root;
  return /[\x80-\xff]/.test(path) ? Buffer.from(`${toRaw(root)}/${path}`, "latin1") : `${root}/${path}`;
};
