import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import type { Failure } from "../model/outcome.ts";

export const CANCELLED: Failure = { kind: "cancelled", message: "The run was cancelled.", hint: null };

/**
 * Runs `body` to its end whatever happens. An interruption, like `cancel`, completes the effect that `body` is given,
 * and then waits for it: so a run that is interrupted still cleans up, and still reports its outcome.
 */
export const withGracefulCancel = <A, E, R>(
  cancel: Effect.Effect<void> | undefined,
  body: (cancelled: Effect.Effect<void>) => Effect.Effect<A, E, R>,
): Effect.Effect<A, E, R> =>
  Effect.uninterruptibleMask((restore) => {
    const interrupted = Deferred.makeUnsafe<void>();
    const cancelled = cancel ? Effect.race(Deferred.await(interrupted), cancel) : Deferred.await(interrupted);
    return Effect.flatMap(
      Effect.forkDetach(body(cancelled), { startImmediately: true, uninterruptible: false }),
      (fiber) =>
        Effect.onInterrupt(restore(Fiber.join(fiber)), () =>
          Effect.andThen(Deferred.succeed(interrupted, undefined), Fiber.await(fiber)),
        ),
    );
  });
