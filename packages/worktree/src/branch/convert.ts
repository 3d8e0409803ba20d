// The store holds files as they were on disk. A commit needs them as `git add` would convert them.

import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { InvalidRequest } from "@pi-cli-subagent/core";
import type { Git, GitOptions, GitSteps } from "@pi-cli-subagent/git";
import { filtersOf, git, gitAnswer, gitFields, gitLine, indexEntry } from "@pi-cli-subagent/git";
import { onDisk, oneLine, removeFolder } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { pathsInput, type RawPath, toText } from "../raw-path.ts";
import { inRepository, inStore, listTree, type Tree } from "../store.ts";
import type { Layout } from "../worktree.ts";

/** So that a private index holds every path, and leaves no shared part in the user's git folder. */
const PLAIN_INDEX = ["core.sparseCheckout", "index.sparse", "core.splitIndex", "core.ignoreCase", "core.ignoreStat"];

/** The user's repository, with an index and a working tree of ours in place of theirs. */
export interface PrivateIndex {
  readonly folder: string;
  readonly options: GitOptions;
  readonly git: (args: ReadonlyArray<string>, input?: Uint8Array) => Git<string>;
}

/** Starts a private index afresh from `commit`, or empty. */
export const openIndex = Effect.fnUntraced(function* (
  folder: string,
  origin: string,
  commit: string | null,
): GitSteps<PrivateIndex> {
  const tree = join(folder, "tree");
  yield* removeFolder(folder);
  yield* onDisk("prepare the commit", () => mkdir(tree, { recursive: true }));
  const GIT_DIR = yield* gitLine(["rev-parse", "--absolute-git-dir"], { cwd: origin });
  const options = {
    ...inRepository(tree),
    env: { GIT_DIR, GIT_WORK_TREE: tree, GIT_INDEX_FILE: join(folder, "index") },
  };
  const settings = PLAIN_INDEX.flatMap((key) => ["-c", `${key}=false`]);
  const run: PrivateIndex["git"] = (args, input) => gitLine([...settings, ...args], { ...options, input });
  yield* run(["read-tree", commit ?? "--empty"]);
  return { folder, options, git: run };
});

/** Adds `paths` from one of the store's trees to the user's objects, with their line endings and LFS, and gives them. */
export const convertFiles = Effect.fnUntraced(function* (
  layout: Layout,
  origin: string,
  index: PrivateIndex,
  tree: string,
  wanted: ReadonlyArray<RawPath>,
): GitSteps<Tree, InvalidRequest> {
  const stored = yield* listTree(layout, tree);
  const paths = wanted.filter((path) => stored.has(path));
  const input = pathsInput(paths);
  const env = { GIT_WORK_TREE: index.options.cwd, GIT_INDEX_FILE: join(index.folder, "store-index") };
  yield* git(["read-tree", tree], inStore(layout, { env }));
  yield* git(["checkout-index", "-z", "--stdin"], { ...inStore(layout, { env, input }), cwd: index.options.cwd });
  for (const options of [inRepository(origin), index.options]) yield* refuseFilters(paths, options);
  yield* index.git(["update-index", "--add", "--replace", "-z", "--stdin"], input);
  const added = (yield* gitFields(["ls-files", "--stage", "-z"], index.options, "latin1")).map(indexEntry);
  const ids = new Map(added.map(({ path, id }) => [path, id]));
  return new Map(paths.map((path) => [path, { mode: stored.get(path)?.mode ?? "", id: ids.get(path) ?? "" }]));
});

/** We run no filter but LFS. Without one such as git-crypt's, the commit would hold what it was to hide. */
const refuseFilters = Effect.fnUntraced(function* (
  paths: ReadonlyArray<RawPath>,
  options: GitOptions,
): GitSteps<void, InvalidRequest> {
  const filters = yield* filtersOf(paths.map(toText), options);
  for (const [name, path] of new Map([...filters].map(([path, name]) => [name, path]))) {
    const commands = yield* Effect.forEach(["clean", "process"], (key) =>
      gitAnswer(["config", "--get", `filter.${name}.${key}`], options),
    );
    if (name === "lfs" || !commands.some(Boolean)) continue;
    return yield* new InvalidRequest({
      message: `No branch was made: ${oneLine(path, 200)} needs the git filter "${oneLine(name, 80)}", which is not run on an agent's files.`,
      hint: "Read the change, apply it without --branch, and commit it yourself.",
    });
  }
});
