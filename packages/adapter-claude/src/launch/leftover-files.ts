import { basename, dirname, join } from "node:path";
import type { Policy } from "@pi-cli-subagent/core";
import { futureRealPath, isWithin, pathAndParents } from "@pi-cli-subagent/system";

const KEEP = ".claude-sandbox-noreplace";

const IN_TREE = [".claude/.cc-writes"];

const IN_GIT = [
  ...["NOTES_MERGE_WORKTREE", "branches", "config.worktree", "glab-cli", "hooks", "modules", "remotes", "worktrees"],
  ...["info", "lfs", "lfs/tmp", "objects/info", "objects/info/commit-graphs"].map((folder) => `${folder}/${KEEP}`),
  "objects/info/alternates",
];

/** What the sandbox keeps commands from writing, in each folder from theirs up to the top. */
const PROTECTED = [
  ...[".bash_profile", ".bashrc", ".profile", ".zprofile", ".zshrc", ".gitconfig", ".gitmodules", ".ripgreprc"],
  ...[".idea", ".vscode", ".mcp.json"],
  ...[
    ...["agents", "commands", "hooks", "output-styles", "routines", "skills", "workflows"],
    ...["launch.json", "loop.md", "scheduled_tasks.json", "settings.json", "settings.local.json"],
  ].map((name) => `.claude/${name}`),
];

const upToRoot = ({ cwd, root }: Policy): ReadonlyArray<string> =>
  pathAndParents(cwd).filter((folder) => isWithin(root, folder));

/**
 * Where a protected name is missing, the sandbox puts a device, on which pytest, git and other tools that walk the tree
 * fail. They all pass over an empty folder, so each of these is made one first, parents before children.
 */
export const placeholders = (policy: Policy): ReadonlyArray<string> =>
  upToRoot(policy)
    .filter((folder) => policy.writable.some((tree) => isWithin(tree, folder)))
    .flatMap((folder) => [".claude", ...PROTECTED, ...IN_TREE].map((name) => join(folder, name)));

/** The sandbox protects a path by mounting over it, and so first creates the ones that are missing. */
export const leftoverFiles = (policy: Policy, fenced: boolean): ReadonlyArray<string> => {
  const { cwd, root, gitDirs, addDirs, readOnly } = policy;
  const under = (folders: ReadonlyArray<string>, names: ReadonlyArray<string>): string[] =>
    folders.flatMap((folder) => names.map((name) => join(folder, name)));
  // From a linked worktree it also visits the main one.
  const mainTrees = gitDirs.filter((folder) => basename(folder) === ".git").map((folder) => dirname(folder));
  const inWorktree = policy.mode === "write" ? placeholders(policy) : [];
  // `.claude` may be a link to another folder of the tree.
  const behindLinks = inWorktree.map(futureRealPath).filter((path) => isWithin(root, path));
  const elsewhere = [...under([cwd, root, ...addDirs, ...mainTrees], IN_TREE), ...under(gitDirs, IN_GIT)];
  const isReachable = (path: string): boolean => !fenced || !readOnly.some((folder) => isWithin(folder, path));
  return [...inWorktree, ...behindLinks, ...elsewhere.filter(isReachable)];
};
