import { lstatSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import type { RunError, Sandbox } from "@pi-cli-subagent/core";
import type { GitOptions } from "@pi-cli-subagent/git";
import { joinNul, splitNul } from "@pi-cli-subagent/git";
import { attempt } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { LeftOut } from "../subject.ts";
import { fencedGit } from "./fenced-git.ts";
import { onDisk } from "./on-disk.ts";
import type { Repository } from "./repository.ts";
import { gitAnswer, gitFields, gitText } from "./run-git.ts";
import { ADD_FILES, type Snapshot, setEntries } from "./snapshot.ts";

const FILTER_DEADLINE = "2 minutes";

/** The name of each path's `filter` attribute, for the paths that have one. */
export const filtersOf = Effect.fnUntraced(function* (
  paths: ReadonlyArray<string>,
  options: GitOptions,
  flags: ReadonlyArray<string> = [],
): Effect.fn.Return<Map<string, string>, RunError, Sandbox> {
  if (paths.length === 0) return new Map();
  const text = yield* gitText(["check-attr", ...flags, "-z", "--stdin", "filter"], {
    ...options,
    input: joinNul(paths),
  });
  const all = [...text.matchAll(/([^\0]*)\0filter\0([^\0]*)\0/g)];
  return new Map(
    all.flatMap(([, path = "", name = ""]) => (/^(unspecified|unset|set|)$/.test(name) ? [] : [[path, name]])),
  );
});

/** The working files that `git add` would pass through a filter. LFS is apart, since it is allowed on the host. */
export const activeFilters = Effect.fnUntraced(function* (
  { root, user }: Repository,
  paths: ReadonlyArray<string>,
): Effect.fn.Return<Map<string, string>, RunError, Sandbox> {
  const filters = yield* filtersOf(paths, user);
  if (filters.size === 0) return filters;
  const keys = splitNul((yield* gitAnswer(["config", "-z", "--name-only", "--get-regexp", "^filter\\."], user)) ?? "");
  const isActive = (name: string): boolean =>
    name !== "lfs" && ["clean", "process", "required"].some((key) => keys.includes(`filter.${name}.${key}`));
  return new Map(
    [...filters].filter(([path, name]) => isActive(name) && attempt(() => lstatSync(join(root, path)).isFile())),
  );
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
): Effect.fn.Return<LeftOut[], RunError, Sandbox> {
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
  const fenced = { ...user, env, writable: snapshot.filtered, denyRead: hidden.map((path) => join(user.cwd, path)) };
  const leftOut: LeftOut[] = [];
  const pending = [...filters].filter(([path]) => !staged.has(path));
  // The copy keeps the modes that git would keep, and is made before any filter can put a link in its place.
  if (pending.length > 0) yield* onDisk(() => copyFile(join(gitDir, "index"), index));
  for (const name of new Set(pending.map(([, name]) => name))) {
    const paths = pending.flatMap(([path, own]) => (own === name ? [path] : []));
    // When a filter that is not required fails, git stores the file unfiltered.
    const args = [`--config-env=filter.${name}.required=REQUIRED`, ...ADD_FILES];
    const hasRun = yield* fencedGit(args, { ...fenced, input: joinNul(paths) }).pipe(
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
): Effect.fn.Return<void, RunError, Sandbox> {
  if (paths.length === 0) return;
  const wanted = new Set(paths);
  const entries = yield* gitFields(["ls-files", "--stage", "-z"], from);
  yield* setEntries(snapshot, joinNul(entries.filter((entry) => wanted.has(entry.slice(entry.indexOf("\t") + 1)))));
});
