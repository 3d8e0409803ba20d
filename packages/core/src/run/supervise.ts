import { formatDuration, timeLimit, withTimeLimit } from "@pi-cli-subagent/system";
import * as Cause from "effect/Cause";
import * as Clock from "effect/Clock";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import type * as Scope from "effect/Scope";
import * as Stream from "effect/Stream";
import type { Launch } from "../adapter/adapter.ts";
import { blameAdapter, callAdapter, causeToFailure } from "../adapter/blame.ts";
import type { RunError } from "../model/errors.ts";
import { LIMITS } from "../model/limits.ts";
import type { Failure } from "../model/outcome.ts";
import type { Child } from "../process/child.ts";
import { splitLines } from "../process/lines.ts";
import type { ActiveRun } from "./active-run.ts";
import type { AgentOutput } from "./agent-output.ts";
import { pollUsage, stopWhenPassed } from "./budget.ts";
import type { Ending } from "./judge.ts";

/** Follows a started agent until its whole tree is gone and its last event is recorded. */
export const supervise = Effect.fnUntraced(function* (
  run: ActiveRun,
  output: AgentOutput,
  child: Child,
  launch: Launch,
  idleTimeoutMs: number | null | undefined,
): Effect.fn.Return<Ending, never, Scope.Scope> {
  const clock = yield* Clock.Clock;
  let heardAt = clock.currentTimeMillisUnsafe();
  const hear = <A>(value: A): A => {
    heardAt = clock.currentTimeMillisUnsafe();
    return value;
  };
  const stopOnFailure = (work: Effect.Effect<void, RunError>): Effect.Effect<unknown> =>
    Effect.catchCause(work, (cause) =>
      Effect.sync(() => Cause.hasInterruptsOnly(cause) || output.stop(causeToFailure(cause))),
    );
  const stdout = Stream.map(child.stdout, hear);
  const streams = { lines: splitLines(stdout), text: Stream.decodeText(stdout) };
  const talk = yield* Stream.suspend(() =>
    launch.talk({ ...streams, send: child.send, end: child.end, exit: child.exit }),
  ).pipe(
    Stream.catchCause((cause) => Stream.failCause(blameAdapter(cause))),
    Stream.runForEachArray((events) => Effect.map(output.record(events), hear)),
    stopOnFailure,
    Effect.forkScoped,
  );
  if (idleTimeoutMs) {
    const quietFor = (): number => (run.isDelivering ? 0 : clock.currentTimeMillisUnsafe() - heardAt);
    yield* Effect.forkScoped(watchSilence(idleTimeoutMs, quietFor, output));
  }
  if (run.budget) yield* Effect.forkScoped(stopWhenPassed(run.budget, output));
  const { usageSoFar } = launch;
  if (run.budget?.limitsTokens && usageSoFar) {
    yield* Effect.forkScoped(
      stopOnFailure(
        pollUsage(
          output,
          callAdapter(() => usageSoFar),
        ),
      ),
    );
  }

  const ending = yield* Effect.raceAll<Effect.Effect<Ending>>([
    Effect.map(child.exit, (exit) => ({ _tag: "Exited", exit })),
    Effect.map(Effect.raceFirst(Deferred.await(run.stopped), Deferred.await(output.stopped)), (failure) =>
      // A deadline or a cancel that comes after the agent's last word only cuts the grace short.
      output.evidence.finished && isFromOutside(failure) ? { _tag: "Lingered" } : { _tag: "Stopped", failure },
    ),
    Effect.race(Deferred.await(output.finished), Fiber.await(talk)).pipe(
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
  while (!(yield* drained) && run.isDelivering);
  yield* Fiber.interrupt(talk);
  yield* output.flush();

  // The last lines of an agent that has exited can still show a reason to fail.
  const late = Deferred.isDoneUnsafe(output.stopped) ? yield* Deferred.await(output.stopped) : undefined;
  return late && ending._tag !== "Stopped" && !isFromOutside(late) ? { _tag: "Stopped", failure: late } : ending;
});

const isFromOutside = ({ kind }: Failure): boolean => kind === "timeout" || kind === "cancelled";

const watchSilence = Effect.fnUntraced(function* (
  limitMs: number,
  quietFor: () => number,
  output: AgentOutput,
): Effect.fn.Return<void> {
  while (quietFor() < limitMs) yield* timeLimit(limitMs - quietFor());
  output.stop({
    kind: "timeout",
    message: `The agent was silent for ${formatDuration(limitMs)}, the idle limit.`,
    hint: "Raise --idle-timeout, or set it to off.",
  });
});
