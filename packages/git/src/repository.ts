import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { kindOf, pathAndParents, realPath, textOf } from "@pi-cli-subagent/system";

export interface Repository {
  readonly root: string;
  /** Its own git folder, then the shared one where that is another. */
  readonly gitDirs: readonly [string, ...string[]];
}

/** Reads the layout from disk: that needs no process, and `core.worktree` cannot move the root elsewhere. */
export const findRepository = (path: string): Repository | undefined => {
  for (const root of pathAndParents(path)) {
    const own = gitDirOf(root);
    if (own === undefined) continue;
    const shared = realPath(resolve(own, textOf(join(own, "commondir")) ?? "."));
    return { root, gitDirs: shared && shared !== own ? [own, shared] : [own] };
  }
  return undefined;
};

/** The top of the repository that holds a folder, or outside git the folder itself, as a policy's `root` has it. */
export const projectRoot = (folder: string): string => {
  const real = realPath(folder) ?? folder;
  return findRepository(real)?.root ?? real;
};

const gitDirOf = (folder: string): string | undefined => {
  const dotGit = join(folder, ".git");
  const named = kindOf(dotGit) === "directory" ? dotGit : /^gitdir: (.+)$/s.exec(textOf(dotGit) ?? "")?.[1];
  return named && existsSync(resolve(folder, named, "HEAD")) ? realPath(resolve(folder, named)) : undefined;
};

/** The tree that a linked worktree was added to. */
export const mainTreeOf = ({ gitDirs: [, shared] }: Repository): string | undefined =>
  shared && basename(shared) === ".git" ? dirname(shared) : undefined;
