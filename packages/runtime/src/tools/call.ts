import { InvalidRequest, type Listener, type Outcome, oneLine } from "@pi-cli-subagent/core";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import type * as Scope from "effect/Scope";
import { type Job, type JobResult, rejectedOutcome } from "../jobs/job.ts";
import { type CallError, failureOf } from "../jobs/planned.ts";
import { Subagent } from "../service.ts";
import type { ToolName } from "./definitions.ts";
import { readToolInput, type ToolInput } from "./input.ts";
import { cut, runLine, TEXT_LIMIT, type ToolResult, toolResult } from "./result.ts";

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

const LISTED = 20;

/** One call of one tool, the same in every host. It never fails: an error is a result that carries an outcome. */
export const callTool = (
  name: ToolName,
  args: unknown,
  context: ToolContext,
): Effect.Effect<ToolResult, never, Subagent> =>
  readToolInput(name, args, context.cwd).pipe(
    Effect.tap(name === "dispatch_implement" ? requireWrite : Effect.void),
    Effect.flatMap((input) => answer(input, context)),
    Effect.catch((error) => {
      const call = { ...Object(args), kind: name === "dispatch_implement" ? "implement" : "run" };
      return toolResult({ runs: [rejectedOutcome(call, failureOf(error))] });
    }),
  );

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

const answer = Effect.fnUntraced(function* (
  input: ToolInput,
  context: ToolContext,
): Effect.fn.Return<ToolResult, CallError, Subagent> {
  const subagent = yield* Subagent;
  switch (input.action) {
    case "dispatch":
      return yield* toolResult(yield* input.background ? start(input.job, context) : perform(input.job, context));
    case "wait": {
      const enough = Effect.race(impatience(context), context.cancel);
      return yield* toolResult(
        yield* Effect.raceFirst(subagent.wait(input.id), Effect.andThen(enough, subagent.show(input.id))),
      );
    }
    case "show":
    case "cancel":
      // The action worked, whatever became of the runs.
      return { ...(yield* toolResult(yield* subagent[input.action](input.id))), isError: false };
    case "diff": {
      const { files, patch: bytes } = yield* subagent.diff(input.id);
      const patch = cut(Buffer.from(bytes).toString("utf8"), TEXT_LIMIT, `subagent diff ${input.id}`);
      const risky = files.flatMap(({ path, runsLater }) =>
        runsLater ? [`${JSON.stringify(path)} runs by itself later: ${runsLater}\n`] : [],
      );
      const { runs } = yield* subagent.show(input.id);
      return {
        text: risky.join("") + patch || "No file changed.",
        details: { runs, diff: { files, patch } },
        isError: false,
      };
    }
    case "list": {
      const { runs, total, problems } = yield* subagent.list({ cwd: context.cwd, limit: LISTED });
      const note = [
        `${runs.length} of ${total} runs. The action "show" gives a whole answer.`,
        ...problems.map(({ message }) => message),
      ].join("\n");
      const brief = runs.map((run) => ({ ...run, text: oneLine(run.text, 200), data: null }));
      const lines = runs.map((run) => `${runLine(run)} group ${run.groupId}: ${run.title}`);
      return { text: [...lines, note].join("\n"), details: { runs: brief, note }, isError: false };
    }
  }
});

const impatience = ({ patienceMs }: ToolContext): Effect.Effect<void> =>
  patienceMs === undefined ? Effect.never : Effect.sleep(patienceMs);

/** A review is collected by its group, which gives the report. */
const standing = (job: Job, runs: ReadonlyArray<Outcome>): Effect.Effect<JobResult, CallError, Subagent> =>
  Effect.flatMap(Subagent, (subagent) =>
    subagent.show((runs.length > 1 || job.kind === "review" ? runs[0]?.groupId : runs[0]?.id) ?? ""),
  );

const start = Effect.fnUntraced(function* (
  job: Job,
  { onQueued }: ToolContext,
): Effect.fn.Return<JobResult, CallError, Subagent> {
  const result = yield* (yield* Subagent).background(job);
  if (result.runs.length === 0) return result;
  yield* onQueued?.(result.runs) ?? Effect.void;
  return job.kind === "review" ? yield* standing(job, result.runs) : result;
});

const perform = Effect.fnUntraced(function* (
  job: Job,
  context: ToolContext,
): Effect.fn.Return<JobResult, CallError, Subagent> {
  const subagent = yield* Subagent;
  const queued = yield* Deferred.make<ReadonlyArray<Outcome>>();
  let hasReturned = false;
  const fiber = yield* Effect.forkIn(
    subagent.perform(job, {
      onQueued: (runs) => Effect.andThen(Deferred.succeed(queued, runs), context.onQueued?.(runs) ?? Effect.void),
      // Once the call has returned, its cancel and its progress belong to nobody.
      onEvent: (event) => (hasReturned ? Effect.void : (context.onEvent?.(event) ?? Effect.void)),
      cancel: Effect.andThen(
        context.cancel,
        Effect.suspend(() => (hasReturned ? Effect.never : Effect.void)),
      ),
    }),
    context.scope,
  );
  const soFar = impatience(context).pipe(
    Effect.andThen(Deferred.await(queued)),
    Effect.flatMap((runs) => standing(job, runs)),
    // A run with no record can only be waited for.
    Effect.catch(() => Effect.never),
  );
  const result = yield* Effect.raceFirst(Fiber.join(fiber), soFar);
  hasReturned = true;
  return result;
});
