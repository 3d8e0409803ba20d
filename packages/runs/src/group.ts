import type { Listener, Outcome, RunEvent, Warning } from "@pi-cli-subagent/core";
import { CANCELLED, conclude, type ExecuteOptions, ownFault, warn, windDown } from "@pi-cli-subagent/core/internal";
import * as Cause from "effect/Cause";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import * as Result from "effect/Result";
import type * as Scope from "effect/Scope";
import * as Semaphore from "effect/Semaphore";
import { queuedOf, type RecordError, type StoredRequest } from "./record/format.ts";
import { type Recorder, unrecorded } from "./record/write.ts";

export interface MemberOptions extends ExecuteOptions {
  /** Whether the run had to wait for its turn. */
  readonly hasWaited: boolean;
}

export interface Member<R> {
  readonly stored: StoredRequest;
  /** A run that could not be recorded goes ahead, and says so. */
  readonly recorder: Result.Result<Recorder, RecordError>;
  readonly execute: (options: MemberOptions) => Effect.Effect<Outcome, never, R>;
}

/** Takes an event, or none, without waiting. What it gives back joins the run's warnings. */
type Observer = (event?: RunEvent) => Effect.Effect<ReadonlyArray<Warning>>;

export interface GroupOptions {
  readonly concurrency: number;
  readonly onEvent?: Listener | undefined;
  readonly cancel?: Effect.Effect<void> | undefined;
  /** Taken once for each run, in a scope that closes after its outcome. */
  readonly observer?: Effect.Effect<Observer, never, Scope.Scope> | undefined;
}

const timeNow = Effect.map(Clock.currentTimeMillis, (now) => new Date(now).toISOString());

/** Runs the members side by side, each into its record. One's failure or cancel spares the others. */
export const runGroup = <R>(
  members: ReadonlyArray<Member<R>>,
  options: GroupOptions,
): Effect.Effect<ReadonlyArray<Outcome>, never, R> =>
  windDown(options.cancel, (cancel) => {
    const slots = Semaphore.makeUnsafe(options.concurrency);
    return Effect.forEach(members, (member) => Effect.scoped(runMember(member, slots, { ...options, cancel })), {
      concurrency: "unbounded",
    });
  });

const runMember = Effect.fnUntraced(function* <R>(
  member: Member<R>,
  slots: Semaphore.Semaphore,
  { cancel: groupCancelled, onEvent: tell, observer }: GroupOptions & { readonly cancel: Effect.Effect<void> },
): Effect.fn.Return<Outcome, never, R | Scope.Scope> {
  const recorder = Result.getOrUndefined(member.recorder);
  const cancel = recorder ? Effect.race(groupCancelled, recorder.cancelled) : groupCancelled;
  const notify: Observer = observer ? yield* observer : () => Effect.succeed([]);
  const warnings: Warning[] = [];
  const publish: Listener = (event) => {
    recorder?.append(event);
    return tell?.(event) ?? Effect.void;
  };
  // Observers are not told of their own failures, which could then never end.
  const report = Effect.fnUntraced(function* (warning: Warning) {
    warnings.push(warning);
    yield* publish({ runId: member.stored.request.id, at: yield* timeNow, type: "notice", ...warning });
  });
  const onEvent: Listener = (event) => {
    // The outcome is told once it is whole and stored, so that all who hear of it or read it have the same one.
    if (event.type === "outcome") return Effect.void;
    return Effect.flatMap(notify(event), (news) =>
      news.length === 0
        ? publish(event)
        : Effect.andThen(publish(event), Effect.forEach(news, report, { discard: true })),
    );
  };

  const ended = yield* inTurn(member, slots, { onEvent, cancel, sessionDir: recorder?.sessionDir });
  for (const warning of yield* notify()) yield* Effect.ignoreCause(report(warning));
  const whole = warnings.reduce(warn, ended);
  const at = yield* timeNow;
  const outcome = yield* Result.match(member.recorder, {
    onSuccess: ({ finish }) => finish(whole, at),
    onFailure: ({ message }) => Effect.succeed(unrecorded(whole, message)),
  });
  const last: RunEvent = { runId: outcome.id, at, type: "outcome", outcome };
  yield* Effect.ignoreCause(Effect.flatMap(notify(last), () => tell?.(last) ?? Effect.void));
  return outcome;
});

/** Waits for a slot, and runs. A run's time starts when it has one. */
const inTurn = <R>(
  { stored, recorder, execute }: Member<R>,
  slots: Semaphore.Semaphore,
  options: ExecuteOptions & { readonly cancel: Effect.Effect<void> },
): Effect.Effect<Outcome, never, R> => {
  const queued = queuedOf(stored);
  let hasStarted = false;
  const run = Effect.fnUntraced(function* (hasWaited: boolean) {
    hasStarted = true;
    const startedAt = yield* timeNow;
    if (Result.isSuccess(recorder)) yield* recorder.success.begin(startedAt);
    const outcome = yield* Effect.catchCause(execute({ ...options, hasWaited }), (cause) =>
      Effect.succeed<Outcome>({ ...queued, failure: ownFault(Cause.squash(cause)) }),
    );
    // The stored request was redacted before its title was cut, so that title cannot end in half a secret.
    return conclude({ ...outcome, title: queued.title, startedAt }, outcome.failure, yield* Clock.currentTimeMillis);
  });
  const cancelledInQueue = Effect.flatMap(options.cancel, () =>
    hasStarted ? Effect.never : Effect.succeed(conclude(queued, CANCELLED, 0)),
  );
  const atOnce = slots.withPermitsIfAvailable(1)(run(false));
  const later = slots.withPermit(run(true));
  return Effect.raceFirst(
    cancelledInQueue,
    Effect.flatMap(atOnce, Option.match({ onSome: Effect.succeed, onNone: () => later })),
  );
};
