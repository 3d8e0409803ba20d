import { type Git, type GitSteps, git, gitFields, isUnder, joinNul, markSparse, toRaw } from "@pi-cli-subagent/git";
import * as Effect from "effect/Effect";
import type { ChangedFile } from "../subject.ts";
import type { Repository } from "./repository.ts";
import { checkOut, type Snapshot } from "./snapshot.ts";

/** Up to this many files, a whole snapshot is quick, and no edit during the review can touch it. */
const WHOLE_FILES = 2000;

/** A working file with one of these attributes is not what git stores. */
const CONVERTED = ":(exclude,attr:!filter !working-tree-encoding)";

/** For a snapshot of the user's index: writes the change, and the files that their working tree has in another form. */
export const checkOutSparsely = Effect.fnUntraced(function* (
  { user }: Repository,
  snapshot: Snapshot,
  changed: ReadonlyArray<ChangedFile>,
  hidden: ReadonlyArray<string>,
): GitSteps<void> {
  const { own, folder } = snapshot;
  const entries = yield* gitFields(["ls-files", "-z"], own, "latin1");
  if (entries.length <= WHOLE_FILES) return yield* checkOut(snapshot, hidden);

  const list = (...args: string[]): Git<string[]> => gitFields(args, user, "latin1");
  const [edited, converted, tagged, untracked] = yield* Effect.all(
    [
      list("diff-files", "--name-only", "-z", "--ignore-submodules=all"),
      list("ls-files", "-z", "--", CONVERTED),
      list("ls-files", "-z", "-v"),
      list("ls-files", "-z", "--others", "--exclude-standard", "--directory"),
    ],
    { concurrency: 4 },
  );
  // Git does not look at a file with any other tag, so it cannot say that it is unchanged.
  const unwatched = tagged.flatMap((line) => (line[0] === "H" ? [] : line.slice(2)));
  const differs = new Set([...edited, ...converted, ...unwatched, ...changed.map(({ path }) => toRaw(path))]);
  const secret = hidden.map(toRaw);
  const shown = entries.filter((path) => !isUnder(path, secret));

  const run = (paths: ReadonlyArray<string>, ...args: string[]): Git<unknown> =>
    paths.length === 0
      ? Effect.void
      : git([...args, "-z", "--stdin"], { ...own, input: Buffer.from(joinNul(paths), "latin1") });
  const having = (isDifferent: boolean): string[] => shown.filter((path) => differs.has(path) === isDifferent);
  const skipped = entries.filter((path) => isUnder(path, secret));
  yield* run(skipped, "update-index", "--skip-worktree");
  yield* run(having(false), "update-index", "--assume-unchanged");
  yield* run(having(true), "checkout-index", "--index");
  // Among those that differ are files that are only meant to be added, which the snapshot's index does not have.
  yield* markSparse(folder, [".git", ...differs, ...skipped, ...untracked.map((path) => path.replace(/\/$/, ""))]);
});
