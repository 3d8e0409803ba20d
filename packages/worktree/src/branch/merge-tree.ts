import { join } from "node:path";
import { InvalidRequest } from "@pi-cli-subagent/core";
import type { FileChange, FileVersion, GitSteps } from "@pi-cli-subagent/git";
import {
  foldersOf,
  gitBytes,
  gitFields,
  gitLine,
  hasParentIn,
  joinNul,
  MODE,
  parentsOf,
  treeEntry,
} from "@pi-cli-subagent/git";
import { oneLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { mergeBytes } from "../apply/merge.ts";
import { isRegular } from "../apply/plan.ts";
import { type RawPath, toText } from "../raw-path.ts";
import type { State } from "../state.ts";
import { inRepository, type Tree } from "../store.ts";
import type { Layout } from "../worktree.ts";
import { convertFiles, openIndex } from "./convert.ts";

export type MergedTree =
  | { readonly _tag: "Merged"; readonly tree: string; readonly paths: ReadonlyArray<RawPath> }
  | { readonly _tag: "Conflict"; readonly paths: ReadonlyArray<RawPath> };

export const workFolder = ({ scratch }: Layout): string => join(scratch, "branch");

/** Merges the agent's change, and none of the uncommitted work that it started from, into the tree of `parent`. */
export const mergeIntoCommit = Effect.fnUntraced(function* (
  layout: Layout,
  origin: string,
  { start, result }: State,
  changes: ReadonlyArray<FileChange>,
  parent: string | null,
): GitSteps<MergedTree, InvalidRequest> {
  const paths = changes.flatMap(({ from, path }) => (from === undefined ? [path] : [from, path]));
  const listed = parent ? yield* gitFields(["ls-tree", "-r", "-z", parent], inRepository(origin), "latin1") : [];
  const ours = new Map(listed.map(treeEntry).map((entry) => [entry.path, entry]));
  yield* refuseSubmodules(paths, ours);
  const fresh = openIndex(workFolder(layout), origin, parent);
  const before = yield* convertFiles(layout, origin, yield* fresh, start, paths);
  const after = yield* convertFiles(layout, origin, yield* fresh, result, paths);

  const updates = new Map<RawPath, FileVersion | undefined>();
  // Under its new name, a file that was never committed would pass for the agent's own.
  const conflicts = changes.flatMap(({ from, path }) => (from && !ours.has(from) && !ours.has(path) ? [from] : []));
  for (const path of paths) {
    const own = ours.get(path);
    const merged = yield* mergeVersions(layout, origin, own, before.get(path), after.get(path));
    if (merged === "conflict") conflicts.push(path);
    else if (merged?.id !== own?.id || merged?.mode !== own?.mode) updates.set(path, merged);
  }
  conflicts.push(...blockedPaths(ours, updates));
  if (conflicts.length > 0) return { _tag: "Conflict", paths: conflicts };

  const index = yield* fresh;
  const none = { mode: "0", id: "0".repeat(start.length) };
  const lines = [...updates].map(([path, { mode, id } = none]) => `${mode} ${id}\t${path}`);
  yield* index.git(["update-index", "-z", "--index-info"], Buffer.from(joinNul(lines), "latin1"));
  const tree = yield* index.git(["write-tree"]);
  return { _tag: "Merged", tree, paths: [...updates.keys()] };
});

const mergeVersions = Effect.fnUntraced(function* (
  layout: Layout,
  origin: string,
  ours: FileVersion | undefined,
  before: FileVersion | undefined,
  after: FileVersion | undefined,
): GitSteps<FileVersion | undefined | "conflict"> {
  const mode = (isRegular(ours) && after?.mode === before?.mode ? ours : after)?.mode ?? "";
  if (ours?.id === before?.id || ours?.id === after?.id) return after && { id: after.id, mode };
  if (!isRegular(ours) || !isRegular(before) || !isRegular(after)) return "conflict";
  const blob = ({ id }: FileVersion) => gitBytes(["cat-file", "blob", id], inRepository(origin));
  const input = yield* mergeBytes(layout, yield* blob(ours), yield* blob(before), yield* blob(after));
  if (input === undefined) return "conflict";
  return { mode, id: yield* gitLine(["hash-object", "-w", "--no-filters", "--stdin"], { cwd: origin, input }) };
});

/** New files where the commit keeps a folder, or below where it keeps a file. git would drop those without a word. */
const blockedPaths = (ours: Tree, updates: ReadonlyMap<RawPath, FileVersion | undefined>): RawPath[] => {
  const kept = new Set([...ours.keys()].filter((path) => !updates.has(path)));
  const folders = foldersOf(kept);
  const isBlocked = (path: RawPath): boolean => folders.has(path) || hasParentIn(path, kept);
  return [...updates].flatMap(([path, version]) => (version && isBlocked(path) ? [path] : []));
};

const refuseSubmodules = (paths: ReadonlyArray<RawPath>, ours: Tree): Effect.Effect<void, InvalidRequest> => {
  const inner = paths.flatMap(parentsOf).find((folder) => ours.get(folder)?.mode === MODE.submodule);
  if (inner === undefined) return Effect.void;
  const message = `No branch was made: the change reaches into the submodule ${oneLine(toText(inner), 200)}, which has commits of its own.`;
  return Effect.fail(new InvalidRequest({ message, hint: "Apply it without --branch, and commit it yourself." }));
};
