import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { RunError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import type { Failure } from "../outcome.ts";
import type { RunRequest } from "../request.ts";
import { formatDuration } from "../text.ts";
import { timeLimit } from "../time-limit.ts";
import { CANCELLED } from "./cancel.ts";
import type { Journal } from "./journal.ts";

/** For as long as the scope lasts, a cancel or the request's deadline stops the run. */
export const stopAtLimit = (
  journal: Journal,
  request: RunRequest,
  cancelled: Effect.Effect<void>,
): Effect.Effect<void, never, Scope.Scope> =>
  Effect.race(Effect.as(cancelled, CANCELLED), deadline(request)).pipe(
    Effect.map((failure) => journal.stop(failure)),
    Effect.forkScoped({ startImmediately: true }),
    Effect.asVoid,
  );

/** Fails with the first reason to end the run early, once there is one. */
export const whenStopped = (journal: Journal): Effect.Effect<never, RunError> =>
  Effect.flatMap(Deferred.await(journal.stopped), (failure) => Effect.fail(new RunError(failure)));

/** Completes when the request's overall deadline has passed. */
const deadline = ({ timeoutMs = LIMITS.timeoutMs }: Pick<RunRequest, "timeoutMs">): Effect.Effect<Failure> =>
  timeoutMs === null
    ? Effect.never
    : Effect.as(timeLimit(timeoutMs), {
        kind: "timeout",
        message: `The run passed its overall deadline of ${formatDuration(timeoutMs)}.`,
        hint: "Raise --timeout, or set it to off.",
      });
