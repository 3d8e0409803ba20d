import type { AnswerFormat, Failure, InvalidRequest, Mode, Outcome, RunError, RunRequest } from "@pi-cli-subagent/core";
import {
  conclude,
  executeRun,
  type PreparedRun,
  prepareRun,
  queuedOutcome,
  refreshPolicy,
} from "@pi-cli-subagent/core/internal";
import type { RecordError } from "@pi-cli-subagent/runs";
import type { MemberOptions } from "@pi-cli-subagent/runs/internal";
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
  readonly execute: (options: MemberOptions) => Effect.Effect<Outcome, never, Services>;
}

export interface Plan {
  readonly runs: ReadonlyArray<PlannedRun>;
  /** Makes the call's result. `folder` is its first record, where there is one. */
  readonly finish?: (
    outcomes: ReadonlyArray<Outcome>,
    folder: string | undefined,
  ) => Effect.Effect<JobResult, never, Services>;
}

/** The outcome of a run whose request was right when it was checked, and wrong when its turn came. */
const refused =
  (request: RunRequest, mode: Mode) =>
  ({ failure }: InvalidRequest): Effect.Effect<Outcome> =>
    Effect.map(Clock.currentTimeMillis, (now) => conclude(queuedOutcome(request, mode, now), failure, now));

export const planReadOnly = (
  request: RunRequest,
  format: AnswerFormat | undefined,
  notes: Notes,
): Effect.Effect<PlannedRun, InvalidRequest, Services> =>
  Effect.map(prepareRun(request, { format }), (prepared) => ({
    prepared,
    repository: prepared.policy.root,
    notes,
    execute: (options) =>
      (options.hasWaited ? refreshPolicy(prepared) : Effect.succeed(prepared)).pipe(
        Effect.flatMap((run) => executeRun(run, options)),
        Effect.catch(refused(prepared.request, "read-only")),
      ),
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
  return {
    prepared,
    repository: worktree.origin,
    notes,
    execute: (options) =>
      Effect.catch(
        implement(request, worktree, { ...options, format, setup, check }),
        refused(prepared.request, "write"),
      ),
  };
});

export const failureOf = (error: CallError): Failure =>
  error._tag === "RecordError"
    ? { kind: error.reason === "io" ? "spawn-failed" : "lost", message: error.message, hint: error.hint }
    : error.failure;
