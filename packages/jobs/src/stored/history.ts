import { basename } from "node:path";
import { InvalidRequest, type Outcome, type RunEvent, Sandbox } from "@pi-cli-subagent/core";
import { conclude } from "@pi-cli-subagent/core/internal";
import { projectRoot } from "@pi-cli-subagent/git";
import {
  awaitEnd,
  type Entry,
  findEntries,
  listRecords,
  type RecordError,
  type RunRecord,
  readEvents,
  readRecord,
} from "@pi-cli-subagent/runs";
import { cancelRun, queuedOf, readJob } from "@pi-cli-subagent/runs/internal";
import { resolveUserPath } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { type CallError, reviewResult, runsResult, type TaggedResult } from "../result.ts";
import { stateFolders } from "./folders.ts";

export interface ListOptions {
  /** The runs of this folder's repository come first. Default: the current folder. */
  readonly cwd?: string | undefined;
  /** Default: 50. */
  readonly limit?: number | undefined;
}

export interface RunList {
  readonly runs: ReadonlyArray<Outcome>;
  /** Records that could not be read. */
  readonly problems: ReadonlyArray<{ readonly message: string; readonly hint: string | null }>;
  /** How many records there are, whatever the limit. */
  readonly total: number;
}

export const list = Effect.fnUntraced(function* ({
  cwd = ".",
  limit = 50,
}: ListOptions = {}): Effect.fn.Return<RunList, CallError, Sandbox> {
  const { host } = yield* Sandbox;
  if (!(limit >= 0))
    return yield* new InvalidRequest({ message: `The limit cannot be ${limit}.`, hint: "Give a count of runs." });
  const root = projectRoot(resolveUserPath(host.home, ".", cwd));
  const { records, problems, total } = yield* listRecords((yield* stateFolders).runs, root, limit);
  return {
    // A review's snapshot is named after its group, and is gone once the review ends.
    runs: records.map(({ outcome, stored }) =>
      basename(outcome.cwd) === outcome.groupId ? { ...outcome, cwd: stored.repository } : outcome,
    ),
    problems: problems.map(({ message, hint }) => ({ message, hint })),
    total,
  };
});

const find = (id: string): Effect.Effect<Effect.Success<ReturnType<typeof findEntries>>, CallError, Sandbox> =>
  Effect.flatMap(stateFolders, ({ runs }) => findEntries(runs, id));

/** The one run that `id` names. A group of one will do. */
export const findRun = Effect.fnUntraced(function* (id: string): Effect.fn.Return<RunRecord, CallError, Sandbox> {
  const { entries } = yield* find(id);
  if (entries.length === 1) return yield* readRecord(entries[0]);
  const message = `${id} is a group of ${entries.length} runs, and this takes one run.`;
  return yield* new InvalidRequest({ message, hint: `Give one of: ${entries.map((entry) => entry.id).join(", ")}.` });
});

/** Does something to each run that `id` names, then reads them. A review's group gives its report. */
const actThenRead = Effect.fnUntraced(function* (
  id: string,
  act: (entry: Entry) => Effect.Effect<void, CallError>,
): Effect.fn.Return<TaggedResult, CallError, Sandbox> {
  const { isGroup, entries } = yield* find(id);
  yield* Effect.forEach(entries, act, { concurrency: "unbounded", discard: true });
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
  const [first] = records.sort((a, b) => a.stored.position - b.stored.position);
  if (!first) return runsResult([(yield* readRecord(entries[0])).outcome]);
  const runs = [
    ...records.map(({ outcome }) => outcome),
    ...damaged.map(({ entry, error }) => lostOutcome(first, entry, error)),
  ];
  const job = isGroup ? yield* readJob((yield* stateFolders).jobs, first) : undefined;
  if (job?.kind !== "review") return runsResult(runs);
  const { reportOf } = yield* Effect.promise(() => import("./report.ts"));
  return reviewResult(yield* reportOf(entries, job, runs));
});

/** A member whose record cannot be read counts as lost, so that the others are shown and the group never looks whole. */
const lostOutcome = ({ stored }: RunRecord, { id }: Entry, { message, hint }: RecordError): Outcome => {
  const request = { ...stored.request, id, agent: "unknown", model: undefined, effort: undefined };
  return conclude(queuedOf({ ...stored, request }), { kind: "lost", message, hint }, 0);
};

export const show = (id: string): Effect.Effect<TaggedResult, CallError, Sandbox> => actThenRead(id, () => Effect.void);

export const wait = (id: string): Effect.Effect<TaggedResult, CallError, Sandbox> => actThenRead(id, awaitEnd);

/** Returns once the runs have ended. A run whose owner is stopped comes back as it stands, with a warning. */
export const cancel = (id: string): Effect.Effect<TaggedResult, CallError, Sandbox> => actThenRead(id, cancelRun);

export const logs = (
  id: string,
  { follow = false }: { readonly follow?: boolean | undefined } = {},
): Stream.Stream<RunEvent, CallError, Sandbox> =>
  Stream.unwrap(
    Effect.map(find(id), ({ entries }) => {
      if (entries.length === 1) return readEvents(entries[0], follow);
      const damaged = { type: "notice", kind: "damaged-record" } as const;
      const eventsOf = (entry: Entry): Stream.Stream<RunEvent> =>
        Stream.catch(readEvents(entry, follow), ({ message }) =>
          Stream.succeed({ runId: entry.id, at: new Date().toISOString(), ...damaged, message }),
        );
      return Stream.flatMap(Stream.fromIterable(entries), eventsOf, { concurrency: follow ? "unbounded" : 1 });
    }),
  );
