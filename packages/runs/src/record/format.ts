import { Mode, RunRequest } from "@pi-cli-subagent/core";
import { messageOf } from "@pi-cli-subagent/core/internal";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";

export const FORMAT = 1;

/** What a run's folder holds. */
export const FILES = {
  request: "request.json",
  events: "events.jsonl",
  outcome: "outcome.json",
  /** There while a process answers for the run. */
  owner: "owner.json",
  /** Made by anyone who wants the run cancelled. */
  cancel: "cancel",
  session: "session",
} as const;

export const StoredRequest = Schema.Struct({
  format: Schema.Literal(FORMAT),
  createdAt: Schema.String,
  mode: Mode,
  /** Its place among the runs of its group. */
  position: Schema.Int,
  /** The repository that it is about, or its folder outside git. */
  repository: Schema.String,
  request: Schema.Struct({ ...RunRequest.fields, id: Schema.String, groupId: Schema.String }),
  /** Whatever the caller needs to pick the run up again, such as its worktree. */
  notes: Schema.Record(Schema.String, Schema.Unknown),
});
export type StoredRequest = typeof StoredRequest.Type;

/** A record cannot be read or written. */
export class RecordError extends Schema.TaggedError<RecordError>()("RecordError", {
  reason: Schema.Literals(["corrupt", "newer-format", "io"]),
  message: Schema.String,
  hint: Schema.NullOr(Schema.String),
}) {}

export const onDisk = <A>(what: string, act: () => A): Effect.Effect<A, RecordError> =>
  Effect.try({
    try: act,
    catch: (error) =>
      new RecordError({
        reason: "io",
        message: `Cannot ${what}: ${messageOf(error)}`,
        hint: "Check the free space and the permissions there, or set XDG_STATE_HOME to another folder.",
      }),
  });
