import { findRepository } from "@pi-cli-subagent/git";
import { shortHash } from "@pi-cli-subagent/system";

/** A name for a file or folder that belongs to the repository at `root`. Its linked worktrees get the same one. */
export const repositoryKey = (root: string, ...parts: ReadonlyArray<string>): string => {
  const found = findRepository(root);
  // A bare repository is its own git folder, and may lie inside another's tree.
  const shared = found?.root === root ? found.gitDirs.at(-1) : root;
  return shortHash(JSON.stringify([shared, ...parts]));
};
