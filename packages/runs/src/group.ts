import type { Listener, Outcome } from "@pi-cli-subagent/core";
import { CANCELLED, conclude, type ExecuteOptions, queuedOutcome, windDown } from "@pi-cli-subagent/core/internal";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import * as Semaphore from "effect/Semaphore";
import type { RecordError, StoredRequest } from "./record/format.ts";
import { type Recorder, unrecorded } from "./record/write.ts";

export interface Member<R> {
  readonly stored: StoredRequest;
  /** A run that could not be recorded goes ahead, and says so. */
  readonly recorder: Result.Result<Recorder, RecordError>;
  readonly execute: (options: ExecuteOptions) => Effect.Effect<Outcome, never, R>;
}

export interface GroupOptions {
  readonly concurrency: number;
  readonly onEvent?: Listener | undefined;
  readonly cancel?: Effect.Effect<void> | undefined;
}

export const queuedOf = ({ request, mode, createdAt }: StoredRequest): Outcome =>
  queuedOutcome(request, mode, Date.parse(createdAt));

/** Runs the members side by side, each into its record. One's failure or cancel spares the others. */
export const runGroup = <R>(
  members: ReadonlyArray<Member<R>>,
  { concurrency, onEvent, cancel }: GroupOptions,
): Effect.Effect<ReadonlyArray<Outcome>, never, R> =>
  windDown(cancel, (cancelled) => {
    const slots = Semaphore.makeUnsafe(concurrency);
    const tell: Listener = onEvent ?? (() => Effect.void);
    return Effect.forEach(members, (member) => runMember(member, slots, cancelled, tell), { concurrency: "unbounded" });
  });

const runMember = Effect.fnUntraced(function* <R>(
  { stored, recorder: recorded, execute }: Member<R>,
  slots: Semaphore.Semaphore,
  groupCancelled: Effect.Effect<void>,
  tell: Listener,
): Effect.fn.Return<Outcome, never, R> {
  const recorder = Result.getOrUndefined(recorded);
  const cancel = recorder ? Effect.race(groupCancelled, recorder.cancelled) : groupCancelled;
  const onEvent: Listener = (event) => {
    // The outcome is told once it is stored, so that whoever hears of it can read it.
    if (event.type === "outcome") return Effect.void;
    recorder?.append(event);
    return tell(event);
  };

  let hasStarted = false;
  const run = Effect.suspend(() => {
    hasStarted = true;
    return execute({ onEvent, cancel, sessionDir: recorder?.sessionDir });
  });
  const cancelledInQueue = Effect.andThen(
    cancel,
    Effect.suspend(() => (hasStarted ? Effect.never : Clock.currentTimeMillis)),
  );
  const ended = yield* Effect.raceFirst(
    Effect.map(cancelledInQueue, (now) => conclude(queuedOf(stored), CANCELLED, now)),
    slots.withPermit(run),
  );

  const at = new Date(yield* Clock.currentTimeMillis).toISOString();
  const outcome = Result.isSuccess(recorded)
    ? yield* recorded.success.finish(ended, at)
    : unrecorded(ended, recorded.failure.message);
  yield* Effect.ignoreCause(Effect.suspend(() => tell({ runId: outcome.id, at, type: "outcome", outcome })));
  return outcome;
});
