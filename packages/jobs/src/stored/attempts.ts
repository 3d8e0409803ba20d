import { basename, dirname } from "node:path";
import { InvalidRequest, type Sandbox } from "@pi-cli-subagent/core";
import { type Entry, type RecordError, type RunRecord, readRecord } from "@pi-cli-subagent/runs";
import { listEntries, readJob, readRequest } from "@pi-cli-subagent/runs/internal";
import type { Worktree } from "@pi-cli-subagent/worktree";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import type { CallError } from "../result.ts";
import { find } from "./find.ts";
import { stateFolders } from "./folders.ts";
import { notesOf, worktreePathOf } from "./notes.ts";

/** A worktree, and the runs that have worked in it. Its change is the sum of theirs, whichever of them is named. */
export interface StoredAttempt {
  readonly worktree: Worktree;
  /** Oldest first. */
  readonly runs: ReadonlyArray<RunRecord>;
  readonly latest: RunRecord;
}

const isReviewOfRun = Schema.is(Schema.Struct({ run: Schema.String }));

/** The worktrees of the run or the group that `id` names, in the order of its agents. */
export const findAttempts = Effect.fnUntraced(function* (
  id: string,
): Effect.fn.Return<readonly [StoredAttempt, ...StoredAttempt[]], CallError, Sandbox> {
  const { isGroup, entries } = yield* find(id);
  const named = (yield* Effect.forEach(entries, readRecord)).sort((a, b) => a.stored.position - b.stored.position);
  const all = yield* listEntries((yield* stateFolders).runs);
  const attempts = new Map<string, StoredAttempt>();
  for (const record of named) {
    const { worktree } = yield* notesOf(record);
    if (!worktree || attempts.has(worktree.path)) continue;
    const runs = yield* runsIn(worktree, record.entry, all);
    attempts.set(worktree.path, { worktree, runs, latest: runs.at(-1) ?? record });
  }
  const [first, ...others] = attempts.values();
  if (first) return [first, ...others];
  const what = isGroup ? `The call ${entries[0].groupId}` : `Run ${entries[0].id}`;
  const message = `${what} was read-only, so it has no change.`;
  // After `review --run`, `last` stands for the review, though the user most likely means that run.
  const job = named[0] && (yield* readJob((yield* stateFolders).jobs, named[0]));
  const hint = isReviewOfRun(job?.subject)
    ? `It reviewed the change of run ${job.subject.run}. Give that id.`
    : "`subagent implement` lets an agent write, in a worktree.";
  return yield* new InvalidRequest({ message, hint });
});

/** For what takes one change. A group with one worktree will do. */
export const findAttempt = Effect.fnUntraced(function* (
  id: string,
): Effect.fn.Return<StoredAttempt, CallError, Sandbox> {
  const attempts = yield* findAttempts(id);
  if (attempts.length === 1) return attempts[0];
  return yield* new InvalidRequest({
    message: `${id} is a group of ${attempts.length} runs, and this takes one run.`,
    hint: `Give one of: ${attempts.map(({ latest }) => latest.entry.id).join(", ")}. \`subagent diff ${id} --stat\` compares them.`,
  });
});

/** A worktree is named after the run that made it, so no older record needs to be opened. */
const runsIn = Effect.fnUntraced(function* (
  { path }: Worktree,
  member: Entry,
  newestFirst: ReadonlyArray<Entry>,
): Effect.fn.Return<ReadonlyArray<RunRecord>, RecordError> {
  const { stamp } = newestFirst.find(({ id }) => id === basename(dirname(path))) ?? member;
  const since = newestFirst.filter((entry) => entry.stamp >= stamp && entry.repositoryKey === member.repositoryKey);
  const recordIfHere = (entry: Entry): Effect.Effect<ReadonlyArray<RunRecord>> =>
    readRequest(entry).pipe(
      Effect.flatMap((stored) => Effect.forEach(worktreePathOf(stored) === path ? [entry] : [], readRecord)),
      // A damaged record must not keep the user from another run's change.
      Effect.orElseSucceed(() => []),
    );
  return (yield* Effect.forEach(since.toReversed(), recordIfHere)).flat();
});
