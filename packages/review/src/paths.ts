import { isAbsolute, relative, sep } from "node:path";

/** `path` from `root` with forward slashes: empty for `root` itself, `undefined` for a path outside it. */
export const within = (root: string, path: string): string | undefined => {
  const steps = relative(root, path);
  return isAbsolute(steps) || steps.split(sep)[0] === ".." ? undefined : steps.split(sep).join("/");
};

/** Whether `path` is one of `tops` or lies below one. All are from the same root. */
export const isUnder = (path: string, tops: ReadonlyArray<string>): boolean =>
  tops.some((top) => top === "" || path === top || path.startsWith(`${top}/`));
