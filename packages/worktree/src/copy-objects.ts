import { join } from "node:path";
import { findRepository, type GitSteps, git, MODE, splitNul, treeEntry, tryGit } from "@pi-cli-subagent/git";
import * as Effect from "effect/Effect";
import { inRepository, inStore } from "./store.ts";
import type { Layout } from "./worktree.ts";

/**
 * Copies these blobs of the repository at `root`, and the folders of its last commit, into one pack of the store, still
 * compressed. Recording a file that matches then writes nothing, where git would compress it again and make a file of it.
 * This only saves time: git hashes every file all the same, and stores what it lacks. So it may fail, as it does when a
 * partial clone lacks an object.
 */
export const copyObjects = Effect.fnUntraced(
  function* (layout: Layout, root: string, blobs: ReadonlyArray<string>): GitSteps<void> {
    const commonDir = findRepository(root)?.gitDirs.at(-1);
    if (commonDir === undefined || blobs.length === 0) return;
    // It lists nothing before the first commit.
    const { stdout } = yield* tryGit(["ls-tree", "-r", "-d", "-z", "HEAD"], inRepository(root));
    const folders = splitNul(stdout.toString("latin1"))
      .map(treeEntry)
      .flatMap(({ mode, id }) => (mode === MODE.submodule ? [] : id));
    const input = `${folders.concat(blobs).join("\n")}\n`;
    // The store borrows the user's objects for this one command.
    const env = { GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(commonDir, "objects")) };
    const pack = ["pack-objects", "--quiet", "--window=0", "--compression=1", join(layout.store, "objects/pack/pack")];
    // git does not wait for the disk when it writes a single object either.
    yield* git(["-c", "core.fsync=none", ...pack], inStore(layout, { input, env }));
  },
  (effect) => Effect.ignore(effect),
);
