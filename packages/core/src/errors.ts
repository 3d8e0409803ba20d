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

/** The message of anything that was thrown. */
export const messageOf = (thrown: unknown): string => (thrown instanceof Error ? thrown.message : String(thrown));
