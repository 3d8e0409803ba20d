import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { collect, Sandbox } from "@pi-cli-subagent/core";
import type { GitOptions, GitSteps } from "@pi-cli-subagent/git";
import { filtersOf, gitAnswer, gitCommand, gitFields, indexEntry, joinNul, splitNul } from "@pi-cli-subagent/git";
import { confine } from "@pi-cli-subagent/sandbox-env";
import * as Effect from "effect/Effect";
import type { LeftOut } from "../subject.ts";
import type { Repository } from "./repository.ts";
import { ADD_FILES, onSnapshotDisk, type Snapshot, setEntries } from "./snapshot.ts";

const FILTER_DEADLINE = "2 minutes";

/** The paths that `git add` would pass through a filter. LFS does not count, since it may run on the host. */
export const activeFilters = Effect.fnUntraced(function* (
  { user }: Repository,
  paths: ReadonlyArray<string>,
): GitSteps<Map<string, string>> {
  const filters = yield* filtersOf(paths, user);
  if (filters.size === 0) return filters;
  const keys = splitNul((yield* gitAnswer(["config", "-z", "--name-only", "--get-regexp", "^filter\\."], user)) ?? "");
  const isActive = (name: string): boolean =>
    name !== "lfs" && ["clean", "process", "required"].some((key) => keys.includes(`filter.${name}.${key}`));
  return new Map([...filters].filter(([, name]) => isActive(name)));
});

/**
 * Puts filtered files in the snapshot's index as git would store them, and returns those for which it cannot.
 * The `staged` ones are in the user's index as they stand, so their filter need not run.
 */
export const addFiltered = Effect.fnUntraced(function* (
  { user }: Repository,
  snapshot: Snapshot,
  filters: ReadonlyMap<string, string>,
  staged: ReadonlySet<string>,
  hidden: ReadonlyArray<string>,
): GitSteps<LeftOut[]> {
  const ready = [...filters.keys()].filter((path) => staged.has(path));
  yield* copyEntries(user, snapshot, ready);

  const gitDir = join(snapshot.folder, ".git");
  const index = join(snapshot.filtered, "index");
  const env = {
    ...user.env,
    GIT_INDEX_FILE: index,
    GIT_OBJECT_DIRECTORY: snapshot.filtered,
    GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(gitDir, "objects")),
    REQUIRED: "true",
  };
  const { host } = yield* Sandbox;
  const denyRead = hidden.map((path) => join(user.cwd, path));
  const confined = { program: "git", cwd: user.cwd, denyRead, access: { writable: [snapshot.filtered] } };
  const leftOut: LeftOut[] = [];
  const pending = [...filters].filter(([path]) => !staged.has(path));
  // The copy keeps the modes that git would keep, and is made before any filter can put a link in its place.
  if (pending.length > 0) yield* onSnapshotDisk(() => copyFile(join(gitDir, "index"), index));
  for (const name of new Set(pending.map(([, name]) => name))) {
    const paths = pending.flatMap(([path, own]) => (own === name ? [path] : []));
    // When a filter that is not required fails, git stores the file unfiltered.
    const args = [`--config-env=filter.${name}.required=REQUIRED`, ...ADD_FILES];
    // A filter may run the repository's code, so this fails where there is no offline fence.
    const hasRun = yield* confine({ ...confined, ...gitCommand(host, args, env), fence: "offline" }).pipe(
      Effect.flatMap((child) => collect(child, joinNul(paths))),
      Effect.scoped,
      Effect.timeout(FILTER_DEADLINE),
      Effect.match({ onSuccess: ({ code }) => code === 0, onFailure: () => false }),
    );
    if (hasRun)
      yield* copyEntries({ ...snapshot.own, env: { ...snapshot.own.env, GIT_INDEX_FILE: index } }, snapshot, paths);
    else leftOut.push(...paths.map((path): LeftOut => ({ path, reason: "filter-failed" })));
  }
  return leftOut;
});

const copyEntries = Effect.fnUntraced(function* (
  from: GitOptions,
  snapshot: Snapshot,
  paths: ReadonlyArray<string>,
): GitSteps<void> {
  if (paths.length === 0) return;
  const wanted = new Set(paths);
  const entries = yield* gitFields(["ls-files", "--stage", "-z"], from);
  yield* setEntries(snapshot, joinNul(entries.filter((entry) => wanted.has(indexEntry(entry).path))));
});
