import type { AnswerFormat, Failure, InvalidRequest, Outcome, RunError, RunRequest } from "@pi-cli-subagent/core";
import {
  conclude,
  type ExecuteOptions,
  executeRun,
  type PreparedRun,
  prepareRun,
  queuedOutcome,
} from "@pi-cli-subagent/core/internal";
import type { RecordError } from "@pi-cli-subagent/runs";
import type { Worktree } from "@pi-cli-subagent/worktree";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import type { Services } from "../layer.ts";
import type { JobResult } from "./job.ts";
import type { Notes } from "./notes.ts";

/** Why a call started no run, or could not be answered. */
export type CallError = InvalidRequest | RunError | RecordError;

/** A run that is known to be a right call, and has not started. */
export interface PlannedRun {
  readonly prepared: Pick<PreparedRun, "request" | "adapter">;
  readonly repository: string;
  readonly notes: Notes;
  /** The folder of the run that it follows. */
  readonly parent?: string | undefined;
  readonly execute: (options: ExecuteOptions) => Effect.Effect<Outcome, never, Services>;
}

export interface Plan {
  readonly runs: ReadonlyArray<PlannedRun>;
  /** Makes the call's result. `folder` is its first record, where there is one. */
  readonly finish?: (
    outcomes: ReadonlyArray<Outcome>,
    folder: string | undefined,
  ) => Effect.Effect<JobResult, never, Services>;
}

export const planReadOnly = (
  request: RunRequest,
  format: AnswerFormat | undefined,
  notes: Notes,
): Effect.Effect<PlannedRun, InvalidRequest, Services> =>
  Effect.map(prepareRun(request, { format }), (prepared) => ({
    prepared,
    repository: prepared.policy.root,
    notes,
    execute: (options) => executeRun(prepared, options),
  }));

export const planWrite = Effect.fnUntraced(function* (
  request: RunRequest,
  format: AnswerFormat | undefined,
  notes: Notes & { readonly worktree: Worktree },
): Effect.fn.Return<PlannedRun, InvalidRequest, Services> {
  const { worktree, setup, check } = notes;
  const { implement } = yield* Effect.promise(() => import("@pi-cli-subagent/worktree"));
  // Once an agent has written the tree, only `implement` may look into it, under its lock.
  const checked = yield* request.resume
    ? prepareRun({ ...request, cwd: worktree.origin }, { format })
    : prepareRun({ ...request, cwd: worktree.cwd }, { format, worktree });
  const prepared = { adapter: checked.adapter, request: { ...checked.request, cwd: worktree.cwd } };
  const refused = ({ failure }: InvalidRequest): Effect.Effect<Outcome> =>
    Effect.map(Clock.currentTimeMillis, (now) => conclude(queuedOutcome(prepared.request, "write", now), failure, now));
  return {
    prepared,
    repository: worktree.origin,
    notes,
    execute: (options) => Effect.catch(implement(request, worktree, { ...options, format, setup, check }), refused),
  };
});

export const failureOf = (error: CallError): Failure =>
  error._tag === "RecordError"
    ? { kind: error.reason === "io" ? "spawn-failed" : "lost", message: error.message, hint: error.hint }
    : error.failure;
