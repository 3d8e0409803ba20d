import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { InvalidRequest } from "@pi-cli-subagent/core";
import type { Git, GitOptions, GitSteps } from "@pi-cli-subagent/git";
import {
  createShadow,
  git,
  gitBytes,
  gitFields,
  inSnapshot,
  isUnder,
  joinNul,
  parseRawDiff,
} from "@pi-cli-subagent/git";
import { type FileError, onDisk } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { Repository } from "./repository.ts";

/**
 * A repository of our own that borrows the user's objects, and whose index holds the files after the change. None
 * of the user's git settings apply in it, and the user's repository does not know of it.
 */
export interface Snapshot {
  readonly folder: string;
  /** Runs git in the snapshot. */
  readonly own: GitOptions;
  /** Runs git on the user's files with the user's settings, but writes to the snapshot's index and objects. */
  readonly onUserFiles: GitOptions;
  /** A folder of objects, which is all of the snapshot that the user's filters may write to. */
  readonly filtered: string;
}

/** For work on the snapshot's files. */
export const onSnapshotDisk = <A>(work: () => Promise<A>): Effect.Effect<A, FileError> =>
  onDisk("write the snapshot for the review", work, "Check that the state folder is writable and has space.");

export const createSnapshot = Effect.fnUntraced(function* (
  repository: Repository,
  folder: string,
  tip: string | undefined,
): GitSteps<Snapshot> {
  const gitDir = join(folder, ".git");
  const filtered = join(gitDir, "filtered");
  const own = inSnapshot(folder);
  const { objectFormat, shallow, objects } = repository;
  yield* createShadow(gitDir, own, { objectFormat, shallow, alternates: [...objects, filtered], head: tip });
  yield* onSnapshotDisk(() => mkdir(filtered));
  yield* git(["read-tree", tip ?? "--empty"], own);
  const env = { GIT_INDEX_FILE: join(gitDir, "index"), GIT_OBJECT_DIRECTORY: join(gitDir, "objects") };
  return { folder, own, onUserFiles: { cwd: repository.root, env: { ...repository.user.env, ...env } }, filtered };
});

/** Takes a NUL-ended list of `MODE ID<tab>PATH`, where mode 0 removes the path. */
export const setEntries = ({ own }: Snapshot, input: string | Uint8Array): Git<unknown> =>
  git(["update-index", "-z", "--index-info"], { ...own, input });

/** Compares the snapshot's index with a commit. */
export const DIFF: ReadonlyArray<string> = [
  ...["-c", "core.quotePath=false"],
  ...["diff-index", "--cached", "--ignore-submodules=none"],
];

/** Adds the files named on standard input. The user's settings decide line endings and modes, as in `git add`. */
export const ADD_FILES: ReadonlyArray<string> = [
  ...["-c", "core.splitIndex=false", "-c", "index.sparse=false", "-c", "core.safecrlf=false"],
  ...["update-index", "--add", "--remove", "--replace", "-z", "--stdin"],
];

/** Replays what is staged, since a copy of the index would bring its split, sparse and intent-to-add entries along. */
export const addStaged = Effect.fnUntraced(function* (
  { user, head, emptyTree }: Repository,
  snapshot: Snapshot,
): GitSteps<void, InvalidRequest> {
  const flags = ["--cached", "--raw", "-z", "--no-renames", "--ita-invisible-in-index", "--ignore-submodules=none"];
  const raw = yield* gitBytes(["diff-index", ...flags, head ?? emptyTree, "--"], user);
  // Latin-1 keeps every byte, so a name that is not UTF-8 goes back to git as it came.
  const { records } = parseRawDiff(raw.toString("latin1"));
  const conflict = records.find(({ isUnmerged }) => isUnmerged);
  if (conflict) {
    return yield* new InvalidRequest({
      message: `${Buffer.from(conflict.file.path, "latin1")} has a merge conflict, so no one version of it is staged.`,
      hint: "Resolve it and run `git add`, or review without --staged.",
    });
  }
  const entries = records.map(({ file, after }) => `${after.mode} ${after.id}\t${file.path}`);
  yield* setEntries(snapshot, Buffer.from(joinNul(entries), "latin1"));
});

/** Writes the files for agents to read. The hidden ones are skipped, and marked so that git does not call them deleted. */
export const checkOut = Effect.fnUntraced(function* ({ own }: Snapshot, hidden: ReadonlyArray<string>): GitSteps<void> {
  if (hidden.length > 0) {
    const skipped = (yield* gitFields(["ls-files", "-z"], own)).filter((path) => isUnder(path, hidden));
    yield* git(["update-index", "--skip-worktree", "-z", "--stdin"], { ...own, input: joinNul(skipped) });
  }
  yield* git(["checkout-index", "--all", "--index"], own);
});
