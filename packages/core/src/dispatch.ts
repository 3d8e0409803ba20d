import type * as Cause from "effect/Cause";
import * as Clock from "effect/Clock";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Queue from "effect/Queue";
import type * as Scope from "effect/Scope";
import * as Stream from "effect/Stream";
import { type InvalidRequest, RunError } from "./errors.ts";
import type { RunEvent } from "./events.ts";
import { LIMITS } from "./limits.ts";
import type { Failure, Outcome } from "./outcome.ts";
import type { Registry } from "./registry.ts";
import type { RunRequest } from "./request.ts";
import { CANCELLED, windDown } from "./run/cancel.ts";
import { queuedOutcome } from "./run/fold.ts";
import { findAgent, secretsOf } from "./run/host.ts";
import { Journal, type Listener } from "./run/journal.ts";
import { type AnswerFormat, type Ending, judge } from "./run/judge.ts";
import { type PreparedRun, prepareRun } from "./run/prepare.ts";
import { scrub, UNSCRUBBED } from "./run/scrub.ts";
import { type Staged, stage } from "./run/stage.ts";
import { failureOf, supervise } from "./run/supervise.ts";
import { Sandbox } from "./sandbox.ts";
import { formatDuration } from "./text.ts";

export interface ExecuteOptions {
  /** Hears every event, the outcome last, also when the run is interrupted. A slow one slows the agent down. */
  readonly onEvent?: Listener | undefined;
  /** When this completes the run is cancelled, and its outcome is returned as usual. */
  readonly cancel?: Effect.Effect<void> | undefined;
  /** Where the agent keeps what a follow-up needs. Default: a folder that ends with the run. */
  readonly sessionDir?: string | undefined;
}

export interface DispatchOptions extends ExecuteOptions {
  readonly format?: AnswerFormat | undefined;
}

/** One read-only run. It fails only for a wrong call: whatever happens after that is in the outcome. */
export const dispatch = (
  request: RunRequest,
  options: DispatchOptions = {},
): Effect.Effect<Outcome, InvalidRequest, Sandbox | Registry> =>
  Effect.flatMap(prepareRun(request, { format: options.format }), (run) => executeRun(run, options));

/** The same run as a stream that ends in its outcome. Ending the stream early cancels the run. */
export const dispatchEvents = (
  request: RunRequest,
  options: Omit<DispatchOptions, "onEvent"> = {},
): Stream.Stream<RunEvent, InvalidRequest, Sandbox | Registry> =>
  streamEvents((onEvent) => dispatch(request, { ...options, onEvent }));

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

/** The second half of `dispatch`, for callers that check several requests before they start any. */
export const executeRun = (run: PreparedRun, options: ExecuteOptions = {}): Effect.Effect<Outcome, never, Sandbox> =>
  windDown(
    options.cancel,
    Effect.fnUntraced(function* (cancelled) {
      const { request, policy, format } = run;
      const queued = queuedOutcome(request, policy.mode, yield* Clock.currentTimeMillis);
      const journal = new Journal(queued, options.onEvent, request.maxCostUsd);
      const stopped = Effect.flatMap(Deferred.await(journal.stopped), (failure) => Effect.fail(new RunError(failure)));

      const ending = yield* Effect.gen(function* () {
        const limit = Effect.race(Effect.as(cancelled, CANCELLED), deadline(request));
        yield* Effect.forkScoped(
          Effect.map(limit, (failure) => journal.stop(failure)),
          { startImmediately: true },
        );
        const staged = yield* Effect.raceFirst(stopped, setUp(run, journal, options.sessionDir));
        const child = yield* Effect.raceFirst(stopped, staged.enclosure.spawn(staged.command));
        yield* Effect.raceFirst(announce(staged, journal), Deferred.await(journal.stopped));
        return yield* supervise(child, staged.launch, journal, request.idleTimeoutMs);
      }).pipe(
        Effect.scoped,
        Effect.catchCause((cause) => Effect.succeed<Ending>({ _tag: "Stopped", failure: failureOf(cause) })),
      );

      if (options.sessionDir && !(yield* scrub(options.sessionDir, journal.secrets)))
        yield* journal.record([UNSCRUBBED]);
      const outcome = judge(journal.outcome, journal.evidence, ending, format, yield* Clock.currentTimeMillis);
      yield* journal.record([{ type: "outcome", outcome }]);
      return journal.outcome;
    }),
  );

/** Completes when the request's overall deadline has passed. */
export const deadline = ({ timeoutMs = LIMITS.timeoutMs }: Pick<RunRequest, "timeoutMs">): Effect.Effect<Failure> =>
  timeoutMs === null
    ? Effect.never
    : Effect.as(Effect.sleep(timeoutMs), {
        kind: "timeout",
        message: `The run passed its overall deadline of ${formatDuration(timeoutMs)}.`,
        hint: "Raise --timeout, or set it to off.",
      });

const setUp = Effect.fnUntraced(function* (
  run: PreparedRun,
  journal: Journal,
  sessionDir: string | undefined,
): Effect.fn.Return<Staged, RunError, Sandbox | Scope.Scope> {
  const agent = yield* findAgent(yield* Sandbox, yield* Effect.fromResult(run.adapter), run.request.login ?? "auto");
  journal.keepSecret(secretsOf(agent.login));
  const staged = yield* stage(run, agent, sessionDir);
  journal.keepSecret(staged.enclosure.secrets);
  return staged;
});

const announce = ({ enclosure, guards, agentVersion, warnings }: Staged, journal: Journal): Effect.Effect<void> =>
  journal.record([
    { type: "started", agent: journal.outcome.agent, containment: enclosure.tier, guards },
    ...(agentVersion ? [{ type: "session" as const, agentVersion }] : []),
    ...warnings.map((warning) => ({ type: "notice" as const, ...warning })),
  ]);
