import { delimiter, join } from "node:path";
import {
  findObjects,
  type GitSteps,
  git,
  gitFields,
  gitText,
  isUnder,
  joinNul,
  MODE,
  parseRawDiff,
} from "@pi-cli-subagent/git";
import { lstatOf } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { activeFilters } from "./filters.ts";
import type { Repository } from "./repository.ts";
import { DIFF, type Snapshot, setEntries } from "./snapshot.ts";
import { STATUS } from "./working-tree.ts";

/** What an agent made in a worktree. */
export interface Attempt {
  /** The id that `diff` and `apply` take. */
  readonly id: string;
  /** The git folder that holds `start` and `result`. It is only read. */
  readonly gitDir: string;
  /** The commit that the agent started from, which holds the user's uncommitted work too. */
  readonly start: string;
  /** The tree that was captured. */
  readonly result: string;
  /** Reviews everything since this commit of the user's, and not the agent's part alone. `null` is before the first. */
  readonly since?: string | null | undefined;
  /** What the agent was asked, oldest first. */
  readonly tasks: ReadonlyArray<string>;
  readonly warnings?: ReadonlyArray<string> | undefined;
}

/** The user's repository, in which the attempt's objects can be named too. */
export const withAttempt = (repository: Repository, { gitDir }: Attempt): Repository => {
  const { cwd, env } = repository.user;
  const folders = [JSON.stringify(join(gitDir, "objects")), env?.GIT_ALTERNATE_OBJECT_DIRECTORIES].filter(Boolean);
  return { ...repository, user: { cwd, env: { ...env, GIT_ALTERNATE_OBJECT_DIRECTORIES: folders.join(delimiter) } } };
};

/**
 * Puts an attempt's files in an empty snapshot's index. It returns the changed files that must stay out of the diff:
 * a worktree holds them as they are on disk, with whatever their filter would strip or encrypt.
 */
export const addAttempt = Effect.fnUntraced(function* (
  repository: Repository,
  snapshot: Snapshot,
  attempt: Attempt,
  base: string,
): GitSteps<string[]> {
  const { own } = snapshot;
  yield* copyObjects(snapshot, attempt);
  yield* git(["update-ref", "--no-deref", "HEAD", attempt.start], own);
  yield* git(["read-tree", attempt.result], own);
  if (attempt.since !== undefined) yield* restoreCommittedForms(repository, snapshot, attempt);
  const changed = yield* gitFields([...DIFF, "--name-only", "-z", base], own);
  return [...(yield* activeFilters(repository, changed)).keys()];
});

/** Copied and not borrowed, since reviewers cannot read a worktree, and it may be discarded while they work. */
const copyObjects = Effect.fnUntraced(function* ({ folder, own }: Snapshot, { gitDir }: Attempt): GitSteps<void> {
  const store = { ...own, env: { ...own.env, GIT_DIR: gitDir } };
  const all = yield* gitText(["cat-file", "--batch-all-objects", "--batch-check=%(objectname)"], store);
  const ids = all.split("\n").filter(Boolean);
  const found = yield* findObjects(own, ids);
  const input = ids.flatMap((id, at) => (found[at] ? [] : `${id}\n`)).join("");
  const borrowing = { ...own.env, GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(gitDir, "objects")) };
  const pack = ["pack-objects", "--quiet", "--window=0", join(folder, ".git/objects/pack/pack")];
  yield* git(pack, { ...own, env: borrowing, input });
});

/**
 * A worktree holds files as they are on disk, and a commit as git stores them. So that line endings, filters, sparse
 * checkouts and submodules do not look like changes, each file that nobody has changed gets its committed form back.
 */
const restoreCommittedForms = Effect.fnUntraced(function* (
  { root, user, head }: Repository,
  snapshot: Snapshot,
  { start }: Attempt,
): GitSteps<void> {
  if (head === undefined) return;
  const { records } = parseRawDiff(yield* gitText([...DIFF, "--raw", "-z", head], snapshot.own));
  const byUser = (yield* gitFields([...STATUS, "--untracked-files=no"], user)).map((entry) => entry.slice(3));
  const byAgent = yield* gitFields([...DIFF, "--name-only", "-z", start], snapshot.own);
  const edited = new Set([...byUser, ...byAgent]);
  const rest = records.filter(({ file }) => file.change !== "added" && !edited.has(file.path));

  // The user may have committed since the worktree was made, so the bytes must still be those on their disk.
  const files = rest.filter(({ file: { path } }) => !/^"|[\r\n]/.test(path) && lstatOf(join(root, path))?.isFile());
  const input = files.map(({ file }) => `${file.path}\n`).join("");
  const ids = (yield* gitText(["hash-object", "--no-filters", "--stdin-paths"], { ...user, input })).split("\n");
  const unchanged = [
    ...files.filter(({ after }, at) => after.id === ids[at]),
    ...rest.filter(({ file, before }) =>
      before.mode === MODE.submodule
        ? !byAgent.some((path) => isUnder(path, [file.path]))
        : file.change === "deleted" && !file.path.includes("\ufffd") && !lstatOf(join(root, file.path)),
    ),
  ];
  yield* setEntries(
    snapshot,
    joinNul(unchanged.map(({ file, before }) => `${before.mode} ${before.id}\t${file.path}`)),
  );
});
