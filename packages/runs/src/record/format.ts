import { Mode, type Outcome, RunRequest } from "@pi-cli-subagent/core";
import { messageOf, queuedOutcome } from "@pi-cli-subagent/core/internal";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";

export const FORMAT = 1;
export const POLL_MS = 50;
/** Ends the name of whatever is being made or removed. No reader opens it. */
export const DRAFT = ".draft";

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
  format: Schema.Literal(FORMAT),
  createdAt: Time,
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

export const queuedOf = ({ request, mode, createdAt }: StoredRequest): Outcome =>
  queuedOutcome(request, mode, Date.parse(createdAt));

/** A record cannot be read or written. */
export class RecordError extends Schema.TaggedError<RecordError>()("RecordError", {
  reason: Schema.Literals(["corrupt", "newer-format", "io"]),
  message: Schema.String,
  hint: Schema.NullOr(Schema.String),
}) {}

export const cannot =
  (what: string) =>
  (error: unknown): RecordError =>
    new RecordError({
      reason: "io",
      message: `Cannot ${what}: ${messageOf(error)}`,
      hint: "Check the free space and the permissions there, or set XDG_STATE_HOME to another folder.",
    });

export const onDisk = <A>(what: string, act: () => A): Effect.Effect<A, RecordError> =>
  Effect.try({ try: act, catch: cannot(what) });

/** File work cannot be called back, so an interruption waits for it. */
export const onDiskAsync = <A>(what: string, act: () => Promise<A>): Effect.Effect<A, RecordError> =>
  Effect.uninterruptible(Effect.tryPromise({ try: act, catch: cannot(what) }));
