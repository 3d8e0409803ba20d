import * as Clock from "effect/Clock";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type * as Stream from "effect/Stream";
import type { InvalidRequest, RunError } from "./errors.ts";
import type { RunEvent } from "./events.ts";
import type { Outcome } from "./outcome.ts";
import type { Registry } from "./registry.ts";
import type { RunRequest } from "./request.ts";
import { findAgent, secretsOf } from "./run/agent.ts";
import { windDown } from "./run/cancel.ts";
import { failureOf } from "./run/faults.ts";
import { queuedOutcome } from "./run/fold.ts";
import { Journal, type Listener } from "./run/journal.ts";
import { type AnswerFormat, type Ending, judge } from "./run/judge.ts";
import { type PreparedRun, prepareRun } from "./run/prepare.ts";
import { scrub, UNSCRUBBED } from "./run/scrub.ts";
import { type Staged, stage } from "./run/stage.ts";
import { stopAtLimit, whenStopped } from "./run/stop.ts";
import { supervise } from "./run/supervise.ts";
import type { Sandbox } from "./sandbox.ts";
import { streamEvents } from "./stream-events.ts";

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

/** The second half of `dispatch`, for callers that check several requests before they start any. */
export const executeRun = (run: PreparedRun, options: ExecuteOptions = {}): Effect.Effect<Outcome, never, Sandbox> =>
  windDown(
    options.cancel,
    Effect.fnUntraced(function* (cancelled) {
      const { request, policy, format } = run;
      const queued = queuedOutcome(request, policy.mode, yield* Clock.currentTimeMillis);
      const journal = new Journal(queued, options.onEvent, request.maxCostUsd);
      const stopped = whenStopped(journal);

      const ending = yield* Effect.gen(function* () {
        yield* stopAtLimit(journal, request, cancelled);
        const staged = yield* Effect.raceFirst(stopped, setUp(run, journal, options.sessionDir));
        const child = yield* Effect.raceFirst(stopped, staged.enclosure.spawn(staged.command));
        yield* Effect.raceFirst(announce(staged, journal), Deferred.await(journal.stopped));
        const ending = yield* supervise(child, staged.launch, journal, request.idleTimeoutMs);
        const claimed = journal.evidence.finished?.failure;
        // `judge` may accept an answer that the CLI rejected.
        const maySucceed = ending._tag !== "Stopped" && (claimed === null || claimed?.kind === "invalid-output");
        if (maySucceed && staged.launch.confirm) yield* staged.launch.confirm;
        return ending;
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

const setUp = Effect.fnUntraced(function* (
  run: PreparedRun,
  journal: Journal,
  sessionDir: string | undefined,
): Effect.fn.Return<Staged, RunError, Sandbox | Scope.Scope> {
  const agent = yield* findAgent(run);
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
