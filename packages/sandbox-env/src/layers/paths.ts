import { readlinkSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import type { Policy, View } from "@pi-cli-subagent/core";
import { isUnder } from "@pi-cli-subagent/git";
import { attempt, lstatOf, pathFrom, realPath } from "@pi-cli-subagent/system";

export interface Paths extends Pick<View, "realPath" | "onDisk"> {
  /** Where a path on the disk is shown. */
  readonly shownAt: (path: string) => string;
  /** A worktree's own path, which leads to where it is shown. */
  readonly link?: { readonly path: string; readonly target: string } | undefined;
}

/** What a copy shows of the user's tree below it, as paths from the top. */
export interface ShownThrough {
  readonly ignored: ReadonlyArray<string>;
  /** For a sparse snapshot, the only paths that it does not show. */
  readonly absent?: ReadonlyArray<string> | undefined;
}

/** For a view in which everything is where it is on the disk. */
export const SAME_PATHS: Paths = { realPath, onDisk: (path) => path, shownAt: (path) => path };

/** As many links as Linux follows in one path. */
const LINK_LIMIT = 40;

const exists = (path: string): boolean => lstatOf(path) !== undefined;

/** For a view that shows `copy` at `origin`, over some of what is there and under what is `locked`. */
export const movedPaths = (
  { root: copy, mode, gitDirs }: Policy,
  origin: string,
  { ignored, absent }: ShownThrough,
  locked: ReadonlyArray<string>,
): Paths => {
  // A caller's check may name the worktree's own path. The link takes over the folder that holds it and its git folder.
  const isLinked = mode === "write" && gitDirs.length > 0 && gitDirs.every((path) => dirname(path) === dirname(copy));
  const link = isLinked ? { path: copy, target: origin } : undefined;
  const shownAt: Paths["shownAt"] = (path) => {
    const way = pathFrom(copy, path);
    return way === undefined ? path : join(origin, way);
  };
  const onDisk: Paths["onDisk"] = (path) => {
    const way = pathFrom(origin, path);
    if (way === undefined || isUnder(path, locked)) return path;
    const own = join(copy, way);
    const isUsers = absent
      ? !isUnder(way, absent)
      : isUnder(way, ignored) || ignored.some((other) => isUnder(other, [way]));
    return isUsers && !exists(own) ? path : own;
  };
  // A link in the copy can lead somewhere else inside the fence than it does on the disk.
  const follow: Paths["realPath"] = (path) => {
    const names = path.split("/");
    let [at, links] = ["/", 0];
    for (let name = names.shift(); name !== undefined; name = names.shift()) {
      const next = name === ".." ? dirname(at) : join(at, name);
      const target = next === link?.path ? link.target : attempt(() => readlinkSync(onDisk(next)));
      if (!exists(onDisk(next)) || (target !== undefined && ++links > LINK_LIMIT)) return undefined;
      if (target === undefined) at = next;
      else {
        if (isAbsolute(target)) at = "/";
        names.unshift(...target.split("/"));
      }
    }
    return at;
  };
  return { shownAt, onDisk, realPath: follow, link };
};
