import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";

/** For absolute paths with no `..` in them. A folder is within itself. */
export const isWithin = (folder: string, path: string): boolean =>
  path.startsWith(folder) && (path.length === folder.length || path[folder.length] === sep || folder.endsWith(sep));

/** `path` from `root` with forward slashes: empty for `root` itself, `undefined` for a path outside it. */
export const pathFrom = (root: string, path: string): string | undefined => {
  const way = relative(root, path);
  return isAbsolute(way) || way.split(sep)[0] === ".." ? undefined : way.replaceAll(sep, "/");
};

/** The path, then each folder above it. */
export const pathAndParents = (path: string): ReadonlyArray<string> =>
  dirname(path) === path ? [path] : [path, ...pathAndParents(dirname(path))];

/** A path as a user writes it, where `~` is the home folder. */
export const resolveUserPath = (home: string, from: string, path: string): string =>
  /^~($|[/\\])/.test(path) ? join(home, path.slice(1)) : resolve(from, path);
