import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import { messageOf, RunError } from "../errors.ts";
import type { Failure } from "../outcome.ts";

/** The failure for something that our own code threw. */
export const ownFault = (thrown: unknown): Failure => ({
  kind: "crashed",
  message: `subagent itself failed: ${messageOf(thrown)}`,
  hint: "This is a fault in subagent. Please report it.",
});

export const adapterFault = (thrown: unknown): RunError =>
  new RunError({
    kind: "agent-error",
    message: `The adapter failed: ${messageOf(thrown)}`,
    hint: "Report this to its author.",
  });

/** Calls an adapter. What it throws is its fault, and every other defect is ours. */
export const callAdapter = <A>(call: () => Effect.Effect<A, RunError>): Effect.Effect<A, RunError> =>
  Effect.catchDefect(Effect.suspend(call), (thrown) => Effect.fail(adapterFault(thrown)));

/** Keeps a defect of ours from being blamed on the adapter that called us. */
export const asOwnFault = <A, R>(work: Effect.Effect<A, RunError, R>): Effect.Effect<A, RunError, R> =>
  Effect.catchDefect(work, (thrown) => Effect.fail(new RunError(ownFault(thrown))));

/** A typed failure as it is. Anything else is a fault of ours, which still ends in an outcome. */
export const failureOf = (cause: Cause.Cause<RunError>): Failure => {
  const error = Cause.squash(cause);
  return error instanceof RunError ? error.failure : ownFault(error);
};
