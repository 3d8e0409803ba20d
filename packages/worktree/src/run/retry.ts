import { type EventBody, InvalidRequest, type Sandbox, type Workspace } from "@pi-cli-subagent/core";
import type { ActiveRun, PlacedRun, Problem } from "@pi-cli-subagent/core/internal";
import { promptFor, toFailure } from "@pi-cli-subagent/core/internal";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import type * as Scope from "effect/Scope";

const MAX_RETRIES = 20;

export const checkRetries = (check: string | undefined, retries = 0): Effect.Effect<void, InvalidRequest> => {
  const wrong = (message: string, hint: string) => Effect.fail(new InvalidRequest({ message, hint }));
  if (!Number.isInteger(retries) || retries < 0 || retries > MAX_RETRIES)
    return wrong(`--retries cannot be ${retries}.`, `Give a whole number from 0 to ${MAX_RETRIES}.`);
  return retries > 0 && check === undefined
    ? wrong("--retries hands back a check that failed, and there is no check.", 'Add one, such as --check "npm test".')
    : Effect.void;
};

/** One turn of the agent, and the capture of its change. */
export type Turn = (placed: PlacedRun, watch?: (event: EventBody) => void) => Effect.Effect<void, Problem, Sandbox>;

const TASK = "The check failed on your change. Find the cause, and mend it. Your task is still the one above.";

/** Hands a red check's output back: in the same conversation, or in a new one with the whole task where that cannot be. */
export const retry = Effect.fnUntraced(function* (
  run: ActiveRun,
  first: PlacedRun,
  failed: NonNullable<Workspace["check"]>,
  turn: Turn,
): Effect.fn.Return<void, Problem, Sandbox | Scope.Scope> {
  const { id: runId, sessionId, text } = run.outcome;
  // The earlier answer must not pass for this turn's. It is kept if there is no other.
  run.outcome = { ...run.outcome, text: "", data: null };
  yield* Effect.addFinalizer(() =>
    Effect.sync(() => {
      run.outcome = { ...run.outcome, text: run.outcome.text || text };
    }),
  );
  const whole = { ...first, failedCheck: run.redact(failed) };
  const canResume = Result.isSuccess(first.adapter) && first.adapter.success.supports.includes("resume");
  // The id reaches argv, where a leading dash would be a flag.
  if (!canResume || !run.sessionDir || !sessionId || sessionId.startsWith("-"))
    return yield* turn(yield* withPrompt(whole));

  const request = { ...first.request, task: TASK, focus: undefined, resume: { runId, sessionId } };
  let hasBegun = false;
  const ended = yield* Effect.result(
    turn(yield* withPrompt({ ...whole, request, documents: [], images: [] }), (event) => {
      hasBegun ||= event.type === "message" || event.type === "tool" || (event.type === "session" && !!event.sessionId);
    }),
  );
  // Some agents say that they cannot resume only once they are asked to.
  const wasRefused = Result.isFailure(ended) && !hasBegun && toFailure(ended.failure).kind === "agent-error";
  yield* wasRefused ? turn(yield* withPrompt(whole)) : Effect.fromResult(ended);
}, Effect.scoped);

const withPrompt = (placed: PlacedRun): Effect.Effect<PlacedRun, never, Sandbox> =>
  Effect.map(promptFor(placed, placed.placement.policy), (prompt) => ({
    ...placed,
    placement: { ...placed.placement, prompt },
  }));
