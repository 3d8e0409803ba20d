import { basename, dirname, join } from "node:path";
import type { Policy } from "@pi-cli-subagent/core";
import { isWithin, pathAndParents } from "@pi-cli-subagent/system";

const KEEP = ".claude-sandbox-noreplace";

const IN_TREE = [".claude/.cc-writes"];

const IN_GIT = [
  ...["NOTES_MERGE_WORKTREE", "branches", "config.worktree", "glab-cli", "hooks", "modules", "remotes", "worktrees"],
  ...["info", "lfs", "lfs/tmp", "objects/info", "objects/info/commit-graphs"].map((folder) => `${folder}/${KEEP}`),
  "objects/info/alternates",
];

/** They exist while a command runs in a writable tree, and stay if the CLI is killed. */
const PLACEHOLDERS = [
  ...[".bash_profile", ".bashrc", ".profile", ".zprofile", ".zshrc", ".gitconfig", ".gitmodules", ".ripgreprc"],
  ...[".idea", ".vscode", ".mcp.json"],
  ...[
    ...["agents", "commands", "hooks", "output-styles", "routines", "skills", "workflows"],
    ...["launch.json", "loop.md", "scheduled_tasks.json", "settings.json", "settings.local.json"],
  ].map((name) => `.claude/${name}`),
];

/** The sandbox protects a path by mounting over it, and so first creates the ones that are missing. */
export const leftoverFiles = (policy: Policy, fenced: boolean): ReadonlyArray<string> => {
  const { cwd, root, gitDirs, addDirs, readOnly } = policy;
  const under = (folders: ReadonlyArray<string>, names: ReadonlyArray<string>): string[] =>
    folders.flatMap((folder) => names.map((name) => join(folder, name)));
  const upToRoot = pathAndParents(cwd).filter((folder) => isWithin(root, folder));
  // From a linked worktree it also visits the main one.
  const mainTrees = gitDirs.filter((folder) => basename(folder) === ".git").map((folder) => dirname(folder));
  const inWorktree = policy.mode === "write" ? under(upToRoot, [...PLACEHOLDERS, ...IN_TREE]) : [];
  const elsewhere = [...under([cwd, root, ...addDirs, ...mainTrees], IN_TREE), ...under(gitDirs, IN_GIT)];
  const isReachable = (path: string): boolean => !fenced || !readOnly.some((folder) => isWithin(folder, path));
  return [...inWorktree, ...elsewhere.filter(isReachable)];
};
