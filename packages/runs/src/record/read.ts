import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Failure, hasEnded, Outcome, type RunEvent, type Warning } from "@pi-cli-subagent/core";
import { advance, conclude } from "@pi-cli-subagent/core/internal";
import { fileError, isAlive, isStopped, messageOf, Owner, oneLine } from "@pi-cli-subagent/system";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Predicate from "effect/Predicate";
import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import * as Stream from "effect/Stream";
import type { Entry } from "./entry.ts";
import { storedEvents } from "./events.ts";
import { FILES, FORMAT, queuedOf, RecordError, Start, StoredRequest, toRecordError } from "./format.ts";

export interface RunRecord {
  readonly entry: Entry;
  readonly stored: StoredRequest;
  /** For a run that is going on, the outcome so far. */
  readonly outcome: Outcome;
}

const lost = ({ id, mode }: Outcome): Failure => ({
  kind: "lost",
  message:
    "The process that ran this has gone without storing an outcome: it was killed, the machine stopped, or the disk was full.",
  hint:
    mode === "write"
      ? `What the agent had changed is kept: see \`subagent diff ${id}\`. Then resume, apply or discard the run.`
      : "What the agent had said is kept. Resume the run, or start it again.",
});

/** Reads one JSON file of a record. It is synchronous, since `list` may read thousands. */
export const readJson = <A>(
  entry: Pick<Entry, "id" | "folder">,
  file: string,
  schema: Schema.Codec<A, unknown>,
): Effect.Effect<A, RecordError> =>
  Effect.try({
    try: () => {
      const value: unknown = JSON.parse(readFileSync(join(entry.folder, file), "utf8"));
      const format = Predicate.isObject(value) ? value.format : undefined;
      if (typeof format !== "number" || format <= FORMAT) return Schema.decodeUnknownSync(schema)(value);
      const message = `Run ${entry.id} was stored by a newer release, in format ${format}; this one reads format ${FORMAT}.`;
      throw new RecordError({ reason: "newer-format", message, hint: "Upgrade pi-cli-subagent to open it." });
    },
    catch: (error) => {
      if (error instanceof RecordError) return error;
      // What only cannot be read now must not be pruned as damaged.
      if (Predicate.hasProperty(error, "code") && /^E(?!NOENT|ISDIR|NOTDIR|LOOP|RR_)/.test(String(error.code))) {
        return toRecordError(fileError(`read run ${entry.id}`)(error));
      }
      return new RecordError({
        reason: "corrupt",
        message: `The record of run ${entry.id} is damaged: ${file}: ${oneLine(messageOf(error), 200)}`,
        hint: `No other run is affected. To be rid of it, delete ${entry.folder}`,
      });
    },
  });

export const readRequest = (entry: Entry): Effect.Effect<StoredRequest, RecordError> =>
  readJson(entry, FILES.request, StoredRequest);

/** A file that is missing or damaged gives `undefined`. One that only cannot be read now is an error. */
export const readIfWhole = <A>(
  entry: Pick<Entry, "id" | "folder">,
  file: string,
  schema: Schema.Codec<A, unknown>,
): Effect.Effect<A | undefined, RecordError> =>
  Effect.catch(readJson(entry, file, schema), (error) =>
    error.reason === "io" ? Effect.fail(error) : Effect.undefined,
  );

/** The live process that answers for the record, if there is one. */
export const ownerOf = (entry: Entry): Effect.Effect<Owner | undefined, RecordError> =>
  Effect.map(readIfWhole(entry, FILES.owner, Owner), (owner) => (owner && isAlive(owner) ? owner : undefined));

/** The owner of a run that has not ended. */
export const runnerOf = (entry: Entry): Effect.Effect<Owner | undefined, RecordError> =>
  Effect.suspend(() => (existsSync(join(entry.folder, FILES.outcome)) ? Effect.undefined : ownerOf(entry)));

export const isGoing = (entry: Entry): Effect.Effect<boolean, RecordError> =>
  Effect.map(runnerOf(entry), Predicate.isNotUndefined);

const stoppedWarning = ({ pid }: Owner): Warning => ({
  kind: "owner-stopped",
  message: `The process that runs this is stopped, as by Ctrl-Z. Its agent goes on, and no cancel or deadline acts until you continue it: \`fg\`, or \`kill -CONT ${pid}\`.`,
});

export const readRecord = Effect.fnUntraced(function* (entry: Entry): Effect.fn.Return<RunRecord, RecordError> {
  const stored = yield* readRequest(entry);
  // In this order, an owner that ends between the two reads is not taken for lost.
  const runner = yield* runnerOf(entry);
  const final = yield* Effect.result(readJson(entry, FILES.outcome, Outcome));
  if (Result.isSuccess(final)) return { entry, stored, outcome: final.success };
  if (final.failure.reason === "io") return yield* final.failure;

  const queued = queuedOf(stored);
  const start = yield* readIfWhole(entry, FILES.start, Start);
  const begun: Outcome = start ? { ...queued, status: "running", startedAt: start.at } : queued;
  // The events end in a copy of the outcome, so they also stand in for a damaged one.
  const { outcome, heardAt } = yield* Stream.runFold(
    storedEvents(entry, Effect.succeed(false)),
    () => ({ outcome: begun, heardAt: 0 }),
    (soFar, event) => ({
      outcome: advance(soFar.outcome, event),
      heardAt: Math.max(soFar.heardAt, Date.parse(event.at)),
    }),
  );
  if (hasEnded(outcome)) return { entry, stored, outcome };
  if (runner) {
    const elapsed = (yield* Clock.currentTimeMillis) - Date.parse(outcome.startedAt);
    const durationMs = outcome.status === "running" && elapsed > 0 ? elapsed : 0;
    // A line that is being written is not a damaged one.
    const warnings = outcome.warnings.filter(({ kind }) => kind !== "damaged-record");
    if (isStopped(runner)) warnings.push(stoppedWarning(runner));
    return { entry, stored, outcome: { ...outcome, durationMs, warnings } };
  }
  if (existsSync(join(entry.folder, FILES.outcome))) return yield* final.failure;
  return { entry, stored, outcome: conclude(outcome, lost(outcome), heardAt) };
});

/** A run's events. Those of a run that has ended, or been lost, always end in its outcome. */
export const readEvents = (entry: Entry, follow: boolean): Stream.Stream<RunEvent, RecordError> =>
  Stream.suspend(() => {
    let sawOutcome = false;
    const missing = Effect.gen(function* () {
      if (sawOutcome) return [];
      const { outcome, stored } = yield* readRecord(entry);
      const end = new Date(Date.parse(outcome.startedAt) + outcome.durationMs);
      const at = Number.isNaN(end.getTime()) ? stored.createdAt : end.toISOString();
      return hasEnded(outcome) ? [{ runId: entry.id, at, type: "outcome", outcome } as const] : [];
    });
    return storedEvents(entry, follow ? isGoing(entry) : Effect.succeed(false)).pipe(
      Stream.onStart(readRequest(entry)),
      Stream.map((event) => {
        sawOutcome ||= event.type === "outcome";
        return event;
      }),
      Stream.concat(Stream.fromIterableEffect(missing)),
    );
  });
