import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { type Failure, FailureKind } from "./outcome.ts";

/** The call was wrong, and no agent started. */
export class InvalidRequest extends Schema.TaggedError<InvalidRequest>()("InvalidRequest", {
  message: Schema.String,
  hint: Schema.NullOr(Schema.String),
}) {
  get failure(): Failure {
    return { kind: "invalid-request", message: this.message, hint: this.hint };
  }
}

/** Why a run cannot go on. `dispatch` turns it into a failed outcome. */
export class RunError extends Schema.TaggedError<RunError>()("RunError", {
  kind: FailureKind,
  message: Schema.String,
  hint: Schema.NullOr(Schema.String),
}) {
  get failure(): Failure {
    return { kind: this.kind, message: this.message, hint: this.hint };
  }
}

/** Refuses a run, because one of its guards cannot be enforced. */
export const guardUnavailable = (message: string, hint: string | null): RunError =>
  new RunError({ kind: "guard-unavailable", message, hint });

/** Any of our typed errors. Inside, each cause has its own: `FileError`, `GitError`, `ApplyError` and so on. */
export interface Problem {
  readonly _tag: string;
  readonly message: string;
  readonly hint: string | null;
}

/** In an outcome, everything that the machine refused has the one released kind `spawn-failed`. */
export const toFailure = (error: Problem): Failure =>
  error instanceof RunError || error instanceof InvalidRequest
    ? error.failure
    : { kind: "spawn-failed", message: error.message, hint: error.hint };

const PUBLIC_TAGS = ["InvalidRequest", "RunError", "RecordError", "ApplyConflict"] as const;
type PublicError<E> = Extract<E, { readonly _tag: (typeof PUBLIC_TAGS)[number] }> | RunError;

/** For a public function: an error that is not exported becomes the `RunError` that callers know. */
export const withPublicErrors = <A, E extends Problem, R>(
  work: Effect.Effect<A, E, R>,
): Effect.Effect<A, PublicError<E>, R> =>
  Effect.mapError(work, (error) =>
    PUBLIC_TAGS.some((tag) => tag === error._tag) ? (error as PublicError<E>) : new RunError(toFailure(error)),
  );
