import { constants, lstat } from "node:fs/promises";
import { join } from "node:path";
import { type GitSteps, git, gitFields, gitText, isUnder, joinNul, submodulesIn } from "@pi-cli-subagent/git";
import { lstatOf, mayAccess } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { LeftOut } from "../subject.ts";
import { activeFilters, addFiltered } from "./filters.ts";
import type { Repository } from "./repository.ts";
import { ADD_FILES, type Snapshot, setEntries } from "./snapshot.ts";

const MAX_FILE_BYTES = 32 * 1024 * 1024;

// By default git runs inside each submodule, under its settings. We ask each one ourselves, so that our guards apply.
export const STATUS = [
  "--no-optional-locks",
  "status",
  "--porcelain",
  "-z",
  "--no-renames",
  "--ignore-submodules=dirty",
];

/** Puts all uncommitted work in the snapshot's index, and returns what it had to leave out. */
export const addWorkingTree = Effect.fnUntraced(function* (
  repository: Repository,
  snapshot: Snapshot,
  pathspecs: ReadonlyArray<string>,
  hidden: ReadonlyArray<string>,
): GitSteps<LeftOut[]> {
  const { root, user, emptyTree } = repository;
  const status = yield* gitFields([...STATUS, "--untracked-files=all", "--", ...pathspecs], user);
  const [removed, present, leftOut]: [string[], string[], LeftOut[]] = [[], [], []];
  for (const entry of status) {
    const path = entry.slice(3).replace(/\/$/, "");
    if (isUnder(path, hidden)) leftOut.push({ path, reason: "hidden" });
    else if (entry.endsWith("/")) leftOut.push({ path, reason: "nested-repository" });
    else if (path.includes("\ufffd")) leftOut.push({ path, reason: "unreadable" });
    else if (/^(D |[^UD]D)/.test(entry)) removed.push(`0 ${emptyTree}\t${path}`);
    else {
      const reason = yield* Effect.promise(() => reasonToLeaveOut(join(root, path)));
      if (reason === undefined) present.push(path);
      else leftOut.push({ path, reason });
    }
  }
  if (removed.length > 0) yield* setEntries(snapshot, joinNul(removed));
  const filters = new Map(
    [...(yield* activeFilters(repository, present))].filter(([path]) => lstatOf(join(root, path))?.isFile()),
  );
  const plain = present.filter((path) => !filters.has(path));
  if (plain.length > 0) yield* git(ADD_FILES, { ...snapshot.onUserFiles, input: joinNul(plain) });
  const staged = new Set(status.filter((entry) => entry[1] === " ").map((entry) => entry.slice(3)));
  leftOut.push(...(yield* addFiltered(repository, snapshot, filters, staged, hidden)));

  const entries = yield* gitFields(["ls-files", "--stage", "-z", "--", ...pathspecs], snapshot.own);
  for (const path of submodulesIn(entries)) {
    const cwd = join(root, path);
    const work = isCheckedOut(cwd) ? yield* gitText([...STATUS, "--untracked-files=normal"], { cwd }) : "";
    if (work !== "") leftOut.push({ path, reason: "submodule-work" });
  }
  return leftOut;
});

const reasonToLeaveOut = async (path: string): Promise<LeftOut["reason"] | undefined> => {
  const stats = await lstat(path).catch(() => undefined);
  if (stats?.isSymbolicLink()) return undefined;
  // A folder is a submodule here, and only one that is checked out has a commit to read.
  if (stats?.isDirectory() && isCheckedOut(path)) return undefined;
  if (!stats?.isFile() || !mayAccess(path, constants.R_OK)) return "unreadable";
  return stats.size > MAX_FILE_BYTES ? "too-large" : undefined;
};

const isCheckedOut = (submodule: string): boolean => mayAccess(join(submodule, ".git"), constants.R_OK);

/** A working tree can match HEAD while the index, which is what git would commit, does not. */
export const stagedOnlyWarning = Effect.fnUntraced(function* (
  { user, head, emptyTree }: Repository,
  pathspecs: ReadonlyArray<string>,
): GitSteps<string | undefined> {
  const flags = ["--cached", "--name-only", "--ita-invisible-in-index"];
  const names = yield* gitText(["diff-index", ...flags, head ?? emptyTree, "--", ...pathspecs], user);
  return names === "" ? undefined : "A change is staged, but undone in the working tree. To review it, give --staged.";
});
