import { rm } from "node:fs/promises";
import { join } from "node:path";
import { type Git, type GitOptions, type GitSteps, git, gitFields, gitLine } from "@pi-cli-subagent/git";
import { onDisk } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { pathsInput } from "../raw-path.ts";
import { inStore } from "../store.ts";
import type { Layout } from "../worktree.ts";
import { checkGrowth } from "./limits.ts";
import type { Scan } from "./scan.ts";

export const recordWithinLimit = (layout: Layout, start: string, files: Scan["files"]): Git<string> =>
  Effect.andThen(checkGrowth(layout, start, files), recordFiles(layout, files));

/**
 * Makes the store's index hold `files`, and gives their tree. Unchanged files are not read again.
 * git skips a name that it refuses, such as `git~1`, and still exits with 0, so only the tree says what it took.
 */
const recordFiles = Effect.fnUntraced(function* (layout: Layout, files: Scan["files"]): GitSteps<string> {
  // Only a git that was killed can have left this.
  yield* onDisk("unlock the index", () => rm(join(layout.store, "index.lock"), { force: true }));
  const gone = (yield* gitFields(["ls-files", "-z"], inStore(layout), "latin1")).filter((path) => !files.has(path));
  if (gone.length > 0) {
    yield* git(["update-index", "--force-remove", "-z", "--stdin"], inStore(layout, { input: pathsInput(gone) }));
  }
  yield* addToIndex(layout, pathsInput([...files.keys()].sort()));
  return yield* writeTree(layout);
});

/** `input` is paths in the worktree, each ended by a NUL. */
export const addToIndex = (layout: Layout, input: GitOptions["input"]): Git<unknown> =>
  git(["update-index", "--add", "-z", "--stdin"], inStore(layout, { input }));

export const writeTree = (layout: Layout): Git<string> => gitLine(["write-tree"], inStore(layout));
