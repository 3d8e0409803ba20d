import type { Outcome, Sandbox } from "@pi-cli-subagent/core";
import { conclude } from "@pi-cli-subagent/core/internal";
import { type Entry, findEntries, type RecordError, type RunRecord, readRecord } from "@pi-cli-subagent/runs";
import { type JobState, jobEntry, jobState, queuedOf, readJob, type StoredJob } from "@pi-cli-subagent/runs/internal";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import * as Stream from "effect/Stream";
import type { CallError } from "../result.ts";
import { stateFolders } from "./folders.ts";

/** How often a follower looks for a later step's runs. */
const POLL_MS = 250;

/** A job as its records stand. */
export interface StoredGroup {
  /** `undefined` when the job's own record is missing or damaged. */
  readonly job: StoredJob | undefined;
  readonly state: JobState;
  readonly entries: readonly [Entry, ...Entry[]];
  /** The runs of all its steps so far, in order. `step` is unknown for a damaged record, and one of an earlier release. */
  readonly members: ReadonlyArray<{ readonly step: string | undefined; readonly outcome: Outcome }>;
}

/** The state is read before the runs are listed, so that a job that has ended has none that the list lacks. */
const listGroup = Effect.fnUntraced(function* (
  member: Entry,
): Effect.fn.Return<Pick<StoredGroup, "state" | "entries">, CallError, Sandbox> {
  const { jobs, runs } = yield* stateFolders;
  const state = yield* jobState(jobEntry(jobs, member));
  return { state, entries: (yield* findEntries(runs, member.groupId)).entries };
});

/** Reads the job that this run belongs to. */
export const readGroup = Effect.fnUntraced(function* (
  member: Entry,
): Effect.fn.Return<StoredGroup, CallError, Sandbox> {
  const { state, entries } = yield* listGroup(member);
  const records: RunRecord[] = [];
  const damaged: Array<{ readonly entry: Entry; readonly error: RecordError }> = [];
  for (const entry of entries) {
    yield* Effect.match(readRecord(entry), {
      onSuccess: (record) => records.push(record),
      onFailure: (error) => damaged.push({ entry, error }),
    });
  }
  // A record that only cannot be read now is no lost run.
  const unreadable = damaged.find(({ error }) => error.reason === "io");
  if (unreadable) return yield* unreadable.error;
  // With no record that can be read, this gives the first one's error.
  const first = records.sort((a, b) => a.stored.position - b.stored.position)[0] ?? (yield* readRecord(entries[0]));
  const members = [
    ...records.map(({ stored, outcome }) => ({ step: stored.step, outcome })),
    ...damaged.map(({ entry, error }) => ({ step: undefined, outcome: lostOutcome(first, entry, error) })),
  ];
  return { job: yield* readJob((yield* stateFolders).jobs, first), state, entries, members };
});

/** A member whose record cannot be read counts as lost, so that the others are shown and the group never looks whole. */
const lostOutcome = ({ stored }: RunRecord, { id }: Entry, { message, hint }: RecordError): Outcome => {
  const request = { ...stored.request, id, agent: "unknown", model: undefined, effort: undefined };
  return conclude(queuedOf({ ...stored, request }), { kind: "lost", message, hint }, 0);
};

/** Each run of the job that this run belongs to, as it is recorded, until the job has ended. */
export const followGroup = (member: Entry): Stream.Stream<Entry, CallError, Sandbox> =>
  Stream.paginate(
    new Set<string>(),
    Effect.fnUntraced(function* (seen) {
      if (seen.size > 0) yield* Effect.sleep(POLL_MS);
      const { state, entries } = yield* listGroup(member);
      const next = state === "going" ? Option.some(new Set(entries.map(({ id }) => id))) : Option.none();
      return [entries.filter(({ id }) => !seen.has(id)), next] as const;
    }),
  );
