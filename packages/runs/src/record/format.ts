import { Mode, type Outcome, RunRequest } from "@pi-cli-subagent/core";
import { queuedOutcome } from "@pi-cli-subagent/core/internal";
import { type FileError, withFiles } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { FileSystem } from "effect/FileSystem";
import * as Schema from "effect/Schema";

/** Format 2 gave each job a record. In format 1, a review's subject and report were in its runs' folders. */
export const FORMAT = 2;
export const POLL_MS = 50;

/** What a run's folder holds. */
export const FILES = {
  request: "request.json",
  /** There once the run has left the queue. */
  start: "start.json",
  events: "events.jsonl",
  outcome: "outcome.json",
  /** There while a process answers for the run. */
  owner: "owner.json",
  /** Made by anyone who wants the run cancelled. */
  cancel: "cancel",
  session: "session",
  /** Room for the outcome. */
  reserve: "reserve",
} as const;

const Time = Schema.String.check(Schema.makeFilter((text) => Date.parse(text) >= 0, { expected: "a time" }));

export const Start = Schema.Struct({ at: Time });

export const StoredRequest = Schema.Struct({
  format: Schema.Literals([1, FORMAT]),
  createdAt: Time,
  mode: Mode,
  /** Its place among the runs of its group. */
  position: Schema.Int,
  /** The step of its job that it belongs to, such as `review` or `examine`. Earlier releases had one step. */
  step: Schema.optional(Schema.String),
  /** The repository that it is about, or its folder outside git. */
  repository: Schema.String,
  request: Schema.Struct({ ...RunRequest.fields, id: Schema.String, groupId: Schema.String }),
  /** Whatever the caller needs to pick the run up again, such as its worktree. */
  notes: Schema.Record(Schema.String, Schema.Unknown),
});
export type StoredRequest = typeof StoredRequest.Type;

/** `job.json`, in a folder that is named by the job's id, which is its runs' `groupId`. */
export const StoredJob = Schema.Struct({
  format: StoredRequest.fields.format,
  kind: Schema.String,
  createdAt: Time,
  repository: Schema.String,
  /** What a review is of. */
  subject: Schema.optional(Schema.Unknown),
  /** Whether examiners follow a review's reviewers. */
  crossCheck: Schema.optional(Schema.Boolean),
});
export type StoredJob = typeof StoredJob.Type;

export const queuedOf = ({ request, mode, createdAt }: StoredRequest): Outcome =>
  queuedOutcome(request, mode, Date.parse(createdAt));

/** A record cannot be read or written. */
export class RecordError extends Schema.TaggedError<RecordError>()("RecordError", {
  reason: Schema.Literals(["corrupt", "newer-format", "io"]),
  message: Schema.String,
  hint: Schema.NullOr(Schema.String),
}) {}

export const toRecordError = ({ message }: FileError): RecordError =>
  new RecordError({
    reason: "io",
    message,
    hint: "Check the free space and the permissions there, or set XDG_STATE_HOME to another folder.",
  });

/** `withFiles` for a record. */
export const inRecords = <A, E>(
  what: string,
  work: (files: FileSystem) => Effect.Effect<A, E>,
): Effect.Effect<A, RecordError> => Effect.mapError(withFiles(what, work), toRecordError);
