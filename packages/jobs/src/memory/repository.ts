import { createHash } from "node:crypto";
import { findRepository } from "@pi-cli-subagent/git";

/** A name for a file or folder that belongs to the repository at `root`. Its linked worktrees get the same one. */
export const repositoryKey = (root: string, ...parts: ReadonlyArray<string>): string => {
  const found = findRepository(root);
  // A bare repository is its own git folder, and may lie inside another's tree.
  const shared = found?.root === root ? found.gitDirs.at(-1) : root;
  return createHash("sha256")
    .update(JSON.stringify([shared, ...parts]))
    .digest("hex")
    .slice(0, 16);
};
