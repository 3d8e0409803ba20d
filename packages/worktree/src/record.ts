import type { Stats } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { RunError, Sandbox } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import { onDisk } from "./files.ts";
import { checkGrowth } from "./limits.ts";
import { type RawPath, readPaths, writePaths } from "./raw-path.ts";
import { type Git, inStore, lineOf } from "./store.ts";
import type { Layout } from "./worktree.ts";

export const recordWithinLimit = (layout: Layout, start: string, files: ReadonlyMap<RawPath, Stats>): Git<string> =>
  Effect.andThen(
    checkGrowth(layout, start, new Map([...files].map(([path, { size }]) => [path, size]))),
    record(layout, [...files.keys()]),
  );

/**
 * Makes the store's index hold `files`, and gives their tree. Unchanged files are not read again.
 * git skips a name that it refuses, such as `git~1`, and still exits with 0, so only the tree says what it took.
 */
export const record = Effect.fnUntraced(function* (
  layout: Layout,
  files: ReadonlyArray<RawPath>,
): Effect.fn.Return<string, RunError, Sandbox> {
  // Only a git that was killed can have left this.
  yield* onDisk("unlock the index", () => rm(join(layout.store, "index.lock"), { force: true }));
  const wanted = new Set(files);
  const gone = readPaths((yield* inStore(layout, ["ls-files", "-z"])).stdout).filter((path) => !wanted.has(path));
  const update = (flag: string, paths: ReadonlyArray<RawPath>): Git<unknown> =>
    inStore(layout, ["update-index", flag, "-z", "--stdin"], { input: writePaths(paths) });
  if (gone.length > 0) yield* update("--force-remove", gone);
  yield* update("--add", [...wanted].sort());
  return lineOf(yield* inStore(layout, ["write-tree"]));
});
