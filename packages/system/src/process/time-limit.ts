import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";

const CATCH_UP_MS = { least: 50, most: 5000 };

/**
 * Completes when a time limit has passed. A process that was stopped, as by Ctrl-Z, runs its timers before it reads
 * its pipes. So this waits again for as long as its timer was late, and work that ended in time is seen to have.
 */
export const timeLimit = Effect.fnUntraced(function* (ms: number): Effect.fn.Return<void> {
  const due = (yield* Clock.currentTimeMillis) + ms;
  yield* Effect.sleep(ms);
  const late = (yield* Clock.currentTimeMillis) - due;
  if (late > 0) yield* Effect.sleep(Math.min(Math.max(late, CATCH_UP_MS.least), CATCH_UP_MS.most));
});

/** Interrupts the work at a `timeLimit`, and continues with `orElse`. */
export const withTimeLimit =
  <B, E2>(ms: number, orElse: () => Effect.Effect<B, E2>) =>
  <A, E, R>(work: Effect.Effect<A, E, R>): Effect.Effect<A | B, E | E2, R> =>
    Effect.raceFirst(work, Effect.andThen(timeLimit(ms), Effect.suspend(orElse)));
