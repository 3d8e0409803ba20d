import { join } from "node:path";
import { findRepository, foldersOf, type GitSteps, git, gitFields, MODE, treeEntry } from "@pi-cli-subagent/git";
import * as Effect from "effect/Effect";
import type { RawPath } from "./raw-path.ts";
import { inRepository, inStore } from "./store.ts";
import type { Layout } from "./worktree.ts";

/**
 * Copies what the last commit in `root` has for `paths` into one pack of the store, still compressed. Recording a file
 * that matches then writes nothing, where git would compress it again and make a file of it.
 * This only saves time: git hashes every file all the same, and stores what it lacks. So it may fail, as it does
 * without a commit, or when a partial clone lacks an object.
 */
export const copyObjects = Effect.fnUntraced(function* (
  layout: Layout,
  root: string,
  paths: ReadonlyArray<RawPath>,
): GitSteps<void> {
  const commonDir = findRepository(root)?.gitDirs.at(-1);
  if (commonDir === undefined) return;
  const committed = yield* gitFields(["ls-tree", "-r", "-t", "-z", "HEAD"], inRepository(root), "latin1");
  // A sparse checkout has far fewer files than its commit.
  const [files, folders] = [new Set(paths), foldersOf(paths)];
  const input = committed
    .map(treeEntry)
    .filter(({ mode, path }) => mode !== MODE.submodule && (files.has(path) || folders.has(path)))
    .map(({ id }) => `${id}\n`)
    .join("");
  if (input === "") return;
  // The store borrows the user's objects for this one command.
  const env = { GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(commonDir, "objects")) };
  const pack = ["pack-objects", "--quiet", "--window=0", "--compression=1", join(layout.store, "objects/pack/pack")];
  // git does not wait for the disk when it writes a single object either.
  yield* git(["-c", "core.fsync=none", ...pack], inStore(layout, { input, env }));
}, Effect.ignore);
