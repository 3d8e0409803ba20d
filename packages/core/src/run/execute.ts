import { formatDuration, timeLimit } from "@pi-cli-subagent/system";
import * as Clock from "effect/Clock";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { causeToFailure } from "../adapter/blame.ts";
import type { Problem } from "../model/errors.ts";
import { conclude } from "../model/fold.ts";
import { LIMITS } from "../model/limits.ts";
import type { Failure, Outcome } from "../model/outcome.ts";
import type { ActiveRun } from "./active-run.ts";
import { CANCELLED } from "./cancel.ts";

export interface RunLimits {
  /** Default: two hours. `null` is no deadline. */
  readonly timeoutMs: number | null | undefined;
  readonly cancelled: Effect.Effect<void>;
  /** Completes at the deadline of its job. */
  readonly expired?: Effect.Effect<Failure> | undefined;
}

/**
 * Takes a run through its steps, under one deadline and in one scope. This is the one place where an outcome is
 * concluded, and it is after the scope has closed: no process, lock or temporary file is left by then.
 */
export const executeRun = Effect.fnUntraced(function* <R>(
  run: ActiveRun,
  { timeoutMs = LIMITS.timeoutMs, cancelled, expired = Effect.never }: RunLimits,
  steps: Effect.Effect<void, Problem, R>,
): Effect.fn.Return<Outcome, never, Exclude<R, Scope.Scope>> {
  const failure = yield* Effect.raceAll([Effect.as(cancelled, CANCELLED), deadline(timeoutMs), expired]).pipe(
    Effect.flatMap((reason) => Deferred.succeed(run.stopped, reason)),
    Effect.forkScoped({ startImmediately: true }),
    Effect.andThen(steps),
    Effect.scoped,
    Effect.matchCause({ onSuccess: () => null, onFailure: causeToFailure }),
  );
  return run.redact(conclude(run.outcome, failure, yield* Clock.currentTimeMillis));
});

const deadline = (timeoutMs: number | null): Effect.Effect<Failure> =>
  timeoutMs === null
    ? Effect.never
    : Effect.as(timeLimit(timeoutMs), {
        kind: "timeout",
        message: `The run passed its overall deadline of ${formatDuration(timeoutMs)}.`,
        hint: "Raise --timeout, or set it to off.",
      });
