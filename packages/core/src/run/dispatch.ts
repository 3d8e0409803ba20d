import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type * as Stream from "effect/Stream";
import type { Registry } from "../adapter/registry.ts";
import { InvalidRequest, type Problem } from "../model/errors.ts";
import type { RunEvent } from "../model/events.ts";
import { queuedOutcome } from "../model/fold.ts";
import type { Outcome } from "../model/outcome.ts";
import type { RunRequest } from "../model/request.ts";
import type { Sandbox } from "../model/sandbox.ts";
import { type CheckedRun, checkRun } from "../request/check.ts";
import { ActiveRun, type Listener } from "./active-run.ts";
import { runAgent } from "./agent.ts";
import { withGracefulCancel } from "./cancel.ts";
import { executeRun } from "./execute.ts";
import type { AnswerFormat } from "./judge.ts";
import { streamEvents } from "./stream-events.ts";

export interface DispatchOptions {
  /** Hears every event, the outcome last, also when the run is interrupted. A slow one slows the agent down. */
  readonly onEvent?: Listener | undefined;
  /** When this completes the run is cancelled, and its outcome is returned as usual. */
  readonly cancel?: Effect.Effect<void> | undefined;
  /** Where the agent keeps what a follow-up needs. Default: a folder that ends with the run. */
  readonly sessionDir?: string | undefined;
  readonly format?: AnswerFormat | undefined;
}

/** One read-only run. It fails only for a wrong call: whatever happens after that is in the outcome. */
export const dispatch = (
  request: RunRequest,
  options: DispatchOptions = {},
): Effect.Effect<Outcome, InvalidRequest, Sandbox | Registry> =>
  Effect.flatMap(checkRun(request, options.format), (checked) =>
    runAlone(checked, options, (run) => runAgent(run, checked)),
  );

/** The same run as a stream that ends in its outcome. Ending the stream early cancels the run. */
export const dispatchEvents = (
  request: RunRequest,
  options: Omit<DispatchOptions, "onEvent"> = {},
): Stream.Stream<RunEvent, InvalidRequest, Sandbox | Registry> =>
  streamEvents((onEvent) => dispatch(request, { ...options, onEvent }));

/** One run outside any job, for a library's own entry. A step that finds the call wrong fails it, with no outcome. */
export const runAlone = <R>(
  { request, mode }: CheckedRun,
  { cancel, onEvent, sessionDir }: DispatchOptions,
  steps: (run: ActiveRun) => Effect.Effect<void, Problem, R>,
): Effect.Effect<Outcome, InvalidRequest, Exclude<R, Scope.Scope>> =>
  withGracefulCancel(
    cancel,
    Effect.fnUntraced(function* (cancelled) {
      const run = new ActiveRun(queuedOutcome(request, mode, yield* Clock.currentTimeMillis), onEvent, sessionDir);
      let wrongCall: InvalidRequest | undefined;
      const watched = Effect.tapError(steps(run), (error) =>
        Effect.sync(() => {
          if (error instanceof InvalidRequest) wrongCall = error;
        }),
      );
      const outcome = yield* executeRun(run, { timeoutMs: request.timeoutMs, cancelled }, watched);
      if (wrongCall) return yield* wrongCall;
      yield* run.recordRedacted([{ type: "outcome", outcome }]);
      return run.outcome;
    }),
  );
