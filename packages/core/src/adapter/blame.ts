import { messageOf } from "@pi-cli-subagent/system";
import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import { type Problem, RunError, toFailure } from "../model/errors.ts";
import type { Failure } from "../model/outcome.ts";

/** The failure for something that our own code threw. */
export const ownFault = (thrown: unknown): Failure => ({
  kind: "crashed",
  message: `subagent itself failed: ${messageOf(thrown)}`,
  hint: "This is a fault in subagent. Please report it.",
});

/** Whatever comes out of an adapter, other than a `RunError` or an interruption, is the adapter's fault. */
export const blameAdapter = (cause: Cause.Cause<RunError>): Cause.Cause<RunError> => {
  const thrown = Cause.squash(cause);
  if (thrown instanceof RunError || Cause.hasInterruptsOnly(cause)) return cause;
  const message = `The adapter failed: ${messageOf(thrown)}`;
  return Cause.fail(new RunError({ kind: "agent-error", message, hint: "Report this to its author." }));
};

export const callAdapter = <A>(call: () => Effect.Effect<A, RunError>): Effect.Effect<A, RunError> =>
  Effect.catchCause(Effect.suspend(call), (cause) => Effect.failCause(blameAdapter(cause)));

/** Keeps a defect of ours from being blamed on the adapter that called us. */
export const asOwnFault = <A, R>(work: Effect.Effect<A, RunError, R>): Effect.Effect<A, RunError, R> =>
  Effect.catchDefect(work, (thrown) => Effect.fail(new RunError(ownFault(thrown))));

/** A typed error as it is. Anything else is a fault of ours, which still ends in an outcome. */
export const causeToFailure = (cause: Cause.Cause<Problem>): Failure =>
  Cause.hasFails(cause) ? toFailure(Cause.squash(cause) as Problem) : ownFault(Cause.squash(cause));
