import type * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Queue from "effect/Queue";
import type * as Scope from "effect/Scope";
import * as Stream from "effect/Stream";
import type { RunEvent } from "../model/events.ts";
import type { Listener } from "./active-run.ts";

/** Turns anything that takes a listener into a stream. */
export const streamEvents = <E, R>(
  run: (onEvent: Listener) => Effect.Effect<unknown, E, R>,
): Stream.Stream<RunEvent, E, Exclude<R, Scope.Scope>> =>
  Stream.unwrap(
    Effect.gen(function* () {
      const queue = yield* Queue.bounded<RunEvent, E | Cause.Done>(64);
      yield* Effect.forkScoped(
        Queue.into(
          run((event) => Effect.asVoid(Queue.offer(queue, event))),
          queue,
        ),
      );
      // Finalizers run last first: this frees a run that waits on a full queue before that run is interrupted.
      yield* Effect.addFinalizer(() => Queue.shutdown(queue));
      return Stream.fromQueue(queue);
    }),
  );
