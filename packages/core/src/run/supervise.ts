import * as Cause from "effect/Cause";
import * as Clock from "effect/Clock";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import type * as Scope from "effect/Scope";
import * as Stream from "effect/Stream";
import type { Launch } from "../adapter.ts";
import { LIMITS } from "../limits.ts";
import type { Failure } from "../outcome.ts";
import type { Child } from "../process/child.ts";
import { splitLines } from "../process/lines.ts";
import { formatDuration } from "../text.ts";
import { timeLimit, withTimeLimit } from "../time-limit.ts";
import { adapterFault, failureOf } from "./faults.ts";
import type { Journal } from "./journal.ts";
import type { Ending } from "./judge.ts";

/** Follows a started agent until its whole tree is gone and its last event is in the journal. */
export const supervise = Effect.fnUntraced(function* (
  child: Child,
  launch: Launch,
  journal: Journal,
  idleTimeoutMs: number | null | undefined,
): Effect.fn.Return<Ending, never, Scope.Scope> {
  const clock = yield* Clock.Clock;
  let heardAt = clock.currentTimeMillisUnsafe();
  const hear = <A>(value: A): A => {
    heardAt = clock.currentTimeMillisUnsafe();
    return value;
  };
  const stdout = Stream.map(child.stdout, hear);
  const output = { lines: splitLines(stdout), text: Stream.decodeText(stdout) };
  const talk = yield* Stream.suspend(() =>
    launch.talk({ ...output, send: child.send, end: child.end, exit: child.exit }),
  ).pipe(
    Stream.catchCause((cause) =>
      Cause.hasDies(cause) ? Stream.fail(adapterFault(Cause.squash(cause))) : Stream.failCause(cause),
    ),
    Stream.runForEachArray((events) => Effect.map(journal.record(events), hear)),
    Effect.catchCause((cause) => Effect.sync(() => Cause.hasInterruptsOnly(cause) || journal.stop(failureOf(cause)))),
    Effect.forkScoped,
  );
  if (idleTimeoutMs) {
    const quietFor = (): number => (journal.isDelivering ? 0 : clock.currentTimeMillisUnsafe() - heardAt);
    yield* Effect.forkScoped(watchSilence(idleTimeoutMs, quietFor, journal));
  }

  const ending = yield* Effect.raceAll<Effect.Effect<Ending>>([
    Effect.map(child.exit, (exit) => ({ _tag: "Exited", exit })),
    Effect.map(Deferred.await(journal.stopped), (failure) =>
      // A deadline or a cancel that comes after the agent's last word only cuts the grace short.
      journal.evidence.finished && isFromOutside(failure) ? { _tag: "Lingered" } : { _tag: "Stopped", failure },
    ),
    Effect.race(Deferred.await(journal.finished), Fiber.await(talk)).pipe(
      Effect.andThen(timeLimit(LIMITS.lingerMs)),
      Effect.as({ _tag: "Lingered" }),
    ),
  ]);

  if (ending._tag === "Stopped" && launch.interrupt) {
    yield* launch.interrupt.pipe(Effect.timeoutOption(LIMITS.interruptMs), Effect.ignoreCause);
  }
  yield* child.stop;
  // Only the adapter's time is limited. What is left to tell a slow listener is no more than a pipe holds.
  const drained = Effect.as(Fiber.await(talk), true).pipe(withTimeLimit(LIMITS.drainMs, () => Effect.succeed(false)));
  while (!(yield* drained) && journal.isDelivering);
  yield* Fiber.interrupt(talk);
  yield* journal.flush();

  // The last lines of an agent that has exited can still show a reason to fail.
  const late = Deferred.isDoneUnsafe(journal.stopped) ? yield* Deferred.await(journal.stopped) : undefined;
  return late && ending._tag !== "Stopped" && !isFromOutside(late) ? { _tag: "Stopped", failure: late } : ending;
});

const isFromOutside = ({ kind }: Failure): boolean => kind === "timeout" || kind === "cancelled";

const watchSilence = Effect.fnUntraced(function* (
  limitMs: number,
  quietFor: () => number,
  journal: Journal,
): Effect.fn.Return<void> {
  while (quietFor() < limitMs) yield* timeLimit(limitMs - quietFor());
  journal.stop({
    kind: "timeout",
    message: `The agent was silent for ${formatDuration(limitMs)}, the idle limit.`,
    hint: "Raise --idle-timeout, or set it to off.",
  });
});
