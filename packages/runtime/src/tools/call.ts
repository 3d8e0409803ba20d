import { type Failure, InvalidRequest, type Listener, type Outcome, RunError } from "@pi-cli-subagent/core";
import { CANCELLED, ownFault, windDown } from "@pi-cli-subagent/core/internal";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import type * as Scope from "effect/Scope";
import { type Job, type JobResult, rejectedOutcome } from "../jobs/job.ts";
import { type CallError, failureOf } from "../jobs/planned.ts";
import { Subagent } from "../service.ts";
import type { ToolName } from "./definitions.ts";
import { readToolInput, type ToolInput } from "./input.ts";
import { diffResult, idOf, listResult, type ToolResult, toolResult } from "./result.ts";

export interface ToolContext {
  /** The host's project folder. */
  readonly cwd: string;
  /** The host's own. A run that outlasts its call ends with it. */
  readonly scope: Scope.Scope;
  /** Cancels the runs that this call started. For `wait` it only ends the wait. */
  readonly cancel: Effect.Effect<void>;
  /** How long the caller will wait. After that the call returns its runs as they stand, and they go on. */
  readonly patienceMs?: number | undefined;
  readonly onQueued?: ((runs: ReadonlyArray<Outcome>) => Effect.Effect<void>) | undefined;
  readonly onEvent?: Listener | undefined;
}

type Answer<A> = Effect.fn.Return<A, CallError, Subagent>;

const LISTED = 20;

/** One call of one tool, the same in every host. It never fails: an error is a result that carries an outcome. */
export const callTool = (
  name: ToolName,
  args: unknown,
  context: ToolContext,
): Effect.Effect<ToolResult, never, Subagent> => {
  const canWrite = name === "dispatch_implement";
  const rejected = (failure: Failure): Effect.Effect<ToolResult> =>
    toolResult({ runs: [rejectedOutcome({ ...Object(args), kind: canWrite ? "implement" : "run" }, failure)] });
  return (canWrite ? requireWrite : Effect.void).pipe(
    Effect.andThen(readToolInput(name, args, context.cwd)),
    Effect.flatMap((input) => answer(input, context)),
    Effect.catch((error) => rejected(failureOf(error))),
    Effect.catchDefect((defect) => rejected(ownFault(defect))),
  );
};

/** Asked at each call, since the settings may have changed after the tool was listed. */
const requireWrite = Effect.flatMap(Subagent, (subagent) =>
  Effect.filterOrFail(
    subagent.offer(),
    ({ allowWrite }) => allowWrite,
    () =>
      new InvalidRequest({
        message: "Tools may not write.",
        hint: 'The user can allow it with "allowWrite": true in their settings.',
      }),
  ),
);

const answer = Effect.fnUntraced(function* (input: ToolInput, context: ToolContext): Answer<ToolResult> {
  const subagent = yield* Subagent;
  switch (input.action) {
    case "dispatch":
      return yield* toolResult(yield* input.background ? start(input.job, context) : perform(input.job, context));
    case "list":
      return listResult(yield* subagent.list({ cwd: context.cwd, limit: LISTED }));
    case "diff": {
      const change = yield* subagent.diff(input.id);
      return diffResult((yield* subagent.show(input.id)).runs, change, input.offset);
    }
    default: {
      const { action, id, offset } = input;
      const soFar = Effect.andThen(Effect.race(impatience(context), context.cancel), subagent.show(id));
      const result = yield* toolResult(
        yield* action === "wait" ? Effect.raceFirst(subagent.wait(id), soFar) : subagent[action](id),
        offset,
      );
      // `show` and `cancel` worked, whatever became of the runs.
      return action === "wait" ? result : { ...result, isError: false };
    }
  }
});

const impatience = ({ patienceMs }: ToolContext): Effect.Effect<void> =>
  patienceMs === undefined ? Effect.never : Effect.sleep(patienceMs);

const standing = (job: Job, runs: ReadonlyArray<Outcome>): Effect.Effect<JobResult, CallError, Subagent> =>
  Effect.flatMap(Subagent, (subagent) => subagent.show(idOf(runs, job.kind === "review")));

const gaveUp = Effect.fail(new RunError(CANCELLED));

const start = Effect.fnUntraced(function* (job: Job, { cancel, onQueued }: ToolContext): Answer<JobResult> {
  const result = yield* Effect.raceFirst(Effect.andThen(cancel, gaveUp), (yield* Subagent).background(job));
  if (result.runs.length === 0) return result;
  yield* onQueued?.(result.runs) ?? Effect.void;
  return job.kind === "review" ? yield* standing(job, result.runs) : result;
});

const perform = Effect.fnUntraced(function* (job: Job, context: ToolContext): Answer<JobResult> {
  const subagent = yield* Subagent;
  const queued = yield* Deferred.make<ReadonlyArray<Outcome>>();
  const ended = yield* Deferred.make<JobResult, CallError>();
  // Once the call has returned, its cancel and its progress belong to nobody.
  let hasReturned = false;
  const cancel = Effect.andThen(
    context.cancel,
    Effect.suspend(() => (hasReturned ? Effect.never : Effect.void)),
  );
  // Closing the scope is one more way to cancel, so that a call in flight still gets its outcomes.
  const work = windDown(cancel, (cancelled) =>
    subagent
      .perform(job, {
        onQueued: (runs) => Effect.andThen(Deferred.succeed(queued, runs), context.onQueued?.(runs) ?? Effect.void),
        onEvent: (event) => (hasReturned ? Effect.void : (context.onEvent?.(event) ?? Effect.void)),
        cancel: cancelled,
      })
      .pipe(Deferred.into(ended)),
  );
  const whole = Effect.forkIn(work, context.scope).pipe(
    Effect.flatMap(Fiber.await),
    // In a scope that had closed already, the work never began.
    Effect.andThen(Deferred.complete(ended, gaveUp)),
    Effect.andThen(Deferred.await(ended)),
  );
  const soFar = impatience(context).pipe(
    Effect.andThen(Deferred.await(queued)),
    Effect.flatMap((runs) => standing(job, runs)),
    // A run with no record can only be waited for.
    Effect.catch(() => Effect.never),
  );
  const result = yield* Effect.raceFirst(whole, soFar);
  hasReturned = true;
  return result;
});
