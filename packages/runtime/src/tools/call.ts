import { type Failure, InvalidRequest, type Listener, type Outcome, RunError } from "@pi-cli-subagent/core";
import { CANCELLED, ownFault } from "@pi-cli-subagent/core/internal";
import {
  type CallError,
  callFailure,
  hasReport,
  type Job,
  rejectedOutcome,
  runsResult,
  type TaggedResult,
} from "@pi-cli-subagent/jobs";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import { Operations } from "../operations.ts";
import { aborted, type HostSession } from "../session.ts";
import { canWrite, type ToolName } from "./definitions.ts";
import { readToolInput, type ToolInput } from "./input.ts";
import { diffResult, idOf, listResult, type ToolResult, toolResult, usageResult } from "./result.ts";

export interface ToolContext {
  /** The host's project folder. */
  readonly cwd: string;
  /** What the user types in this host, for the commands that a result names. Default: `subagent`. */
  readonly program?: string;
  /** A run that outlasts its call ends when this session closes. */
  readonly session: Pick<HostSession, "fork" | "closing">;
  /** Cancels the runs that this call started. For `wait` it only ends the wait. */
  readonly cancel: Effect.Effect<void>;
  /** How long the caller will wait. After that the call returns its runs as they stand, and they go on. */
  readonly clientTimeoutMs?: number | undefined;
  readonly onQueued?: ((runs: ReadonlyArray<Outcome>) => Effect.Effect<void>) | undefined;
  readonly onEvent?: Listener | undefined;
}

type Answer<A> = Effect.fn.Return<A, CallError, Operations>;

const LISTED = 20;

/** One call of one tool, the same in every host. It never fails: an error is a result that carries an outcome. */
export const callTool = (
  name: ToolName,
  args: unknown,
  context: ToolContext,
): Effect.Effect<ToolResult, never, Operations> => {
  const rejected = (failure: Failure): Effect.Effect<ToolResult> =>
    toolResult(runsResult([rejectedOutcome({ ...Object(args), kind: canWrite(name) ? "implement" : "run" }, failure)]));
  return (canWrite(name) ? requireWrite : Effect.void).pipe(
    Effect.andThen(readToolInput(name, args, context.cwd)),
    Effect.flatMap((input) => withResolvedId(input, context)),
    Effect.flatMap((input) => answer(input, context)),
    Effect.catch((error) => rejected(callFailure(error))),
    Effect.catchDefect((defect) => rejected(ownFault(defect))),
  );
};

/** Asked at each call, since the settings may have changed after the tool was listed. */
const requireWrite = Effect.flatMap(Operations, (subagent) =>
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

/** `last` is the newest call in the host's project, which need not be this process's folder. */
const withResolvedId = Effect.fnUntraced(function* (input: ToolInput, { cwd }: ToolContext): Answer<ToolInput> {
  return "id" in input ? { ...input, id: yield* (yield* Operations).resolveId(input.id, cwd) } : input;
});

const answer = Effect.fnUntraced(function* (input: ToolInput, context: ToolContext): Answer<ToolResult> {
  const subagent = yield* Operations;
  switch (input.action) {
    case "dispatch":
      return yield* toolResult(
        yield* input.background ? start(input.job, context) : perform(input.job, context),
        context,
      );
    case "list":
      return listResult(yield* subagent.list({ cwd: context.cwd, limit: LISTED }));
    case "usage":
      return usageResult(yield* subagent.usage({ since: input.since }));
    case "diff": {
      const change = yield* subagent.diff(input.id);
      return diffResult((yield* subagent.show(input.id)).runs, change, { ...context, offset: input.offset });
    }
    default: {
      const { action, id, offset } = input;
      const soFar = Effect.andThen(Effect.race(clientTimeout(context), context.cancel), subagent.show(id));
      const result = yield* toolResult(
        yield* action === "wait" ? Effect.raceFirst(subagent.wait(id), soFar) : subagent[action](id),
        { ...context, offset },
      );
      // `show` and `cancel` worked, whatever became of the runs.
      return action === "wait" ? result : { ...result, isError: false };
    }
  }
});

const clientTimeout = ({ clientTimeoutMs }: ToolContext): Effect.Effect<void> =>
  clientTimeoutMs === undefined ? Effect.never : Effect.sleep(clientTimeoutMs);

const resultSoFar = (job: Job, runs: ReadonlyArray<Outcome>): Effect.Effect<TaggedResult, CallError, Operations> =>
  Effect.flatMap(Operations, (subagent) => subagent.show(idOf(runs, hasReport(job))));

const failAsCancelled = Effect.fail(new RunError(CANCELLED));

const start = Effect.fnUntraced(function* (job: Job, { cancel, onQueued }: ToolContext): Answer<TaggedResult> {
  const result = yield* Effect.raceFirst(Effect.andThen(cancel, failAsCancelled), (yield* Operations).background(job));
  if (result.runs.length === 0) return result;
  yield* onQueued?.(result.runs) ?? Effect.void;
  return hasReport(job) ? yield* resultSoFar(job, result.runs) : result;
});

const perform = Effect.fnUntraced(function* (job: Job, context: ToolContext): Answer<TaggedResult> {
  const subagent = yield* Operations;
  const queued = yield* Deferred.make<ReadonlyArray<Outcome>>();
  // Once the call has returned, a late cancel must not end its runs, and nobody reads its progress.
  let hasReturned = false;
  const cancel = Effect.flatMap(context.cancel, () => (hasReturned ? Effect.never : Effect.void));
  const work = context.session.fork(
    subagent.perform(job, {
      onQueued: (runs) => Effect.andThen(Deferred.succeed(queued, runs), context.onQueued?.(runs) ?? Effect.void),
      onEvent: (event) => (hasReturned ? Effect.void : (context.onEvent?.(event) ?? Effect.void)),
      cancel: Effect.race(cancel, aborted(context.session.closing)),
    }),
  );
  const soFar = clientTimeout(context).pipe(
    Effect.andThen(Deferred.await(queued)),
    Effect.flatMap((runs) => resultSoFar(job, runs)),
    // A run with no record can only be waited for.
    Effect.catch(() => Effect.never),
  );
  const result = yield* Effect.raceFirst(Fiber.join(work), soFar);
  hasReturned = true;
  return result;
});
