import { chmod, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { RunError } from "@pi-cli-subagent/core";
import { withParents } from "@pi-cli-subagent/git";
import { type FileError, lstatIfThere, onDisk, removeTree } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { diskPath, rawPathFrom } from "./raw-path.ts";
import { layoutOf, type Worktree } from "./worktree.ts";

/**
 * Puts back the `.git` file, and removes any other on the way to `cwd`. Otherwise the next git command there,
 * the user's shell prompt included, could obey a configuration that the agent wrote.
 */
export const restoreDotGit = Effect.fnUntraced(function* (
  worktree: Worktree,
): Effect.fn.Return<void, FileError | RunError> {
  const { tree, view } = layoutOf(worktree);
  const stats = yield* onDisk("read the worktree", () => lstatIfThere(tree));
  if (!stats?.isDirectory()) {
    const message = `The worktree ${tree} is missing, or is no longer a folder.`;
    return yield* new RunError({ kind: "lost", message, hint: "Discard the run, and start again." });
  }
  yield* onDisk("restore the worktree's .git", async () => {
    await chmod(tree, (stats.mode & 0o777) | 0o700);
    await removeTree(diskPath(tree, ".git"));
    await writeFile(join(tree, ".git"), `gitdir: ${view}\n`, { flag: "wx" });
  });
  yield* workingFolder(worktree);
});

/** The worktree's `cwd`, made again if it was deleted; or its top, if a file or a link has taken that place. */
export const workingFolder = ({ path: tree, cwd }: Worktree): Effect.Effect<string, FileError> =>
  onDisk("read the worktree", async () => {
    const path = rawPathFrom(tree, cwd);
    for (const folder of path ? withParents(path) : []) {
      const stats = await lstatIfThere(diskPath(tree, folder));
      if (stats && !stats.isDirectory()) return tree;
      await (stats ? chmod(diskPath(tree, folder), (stats.mode & 0o777) | 0o700) : mkdir(diskPath(tree, folder)));
      await removeTree(diskPath(tree, `${folder}/.git`));
    }
    return path ? cwd : tree;
  });
