import { Sandbox } from "@pi-cli-subagent/core";
import { type CheckedRun, findLogin, redactor, secretsOf } from "@pi-cli-subagent/core/internal";
import type { RecordError } from "@pi-cli-subagent/runs";
import type { Recorder, StoredJob, StoredRequest } from "@pi-cli-subagent/runs/internal";
import {
  cancelRequested,
  createJobRecord,
  createRecord,
  FORMAT,
  queuedOf,
  toRecordError,
} from "@pi-cli-subagent/runs/internal";
import { type FileError, removeFolder } from "@pi-cli-subagent/system";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import * as Scope from "effect/Scope";
import type { Notes } from "../stored/notes.ts";
import { type JobContext, timeNow } from "./context.ts";

/** A plugin's login may hang, and no deadline runs yet. */
const LOGIN_MS = 5000;

/** A run that is known to be a right call, with what its record keeps. */
export interface PlannedRun {
  readonly checked: CheckedRun;
  readonly notes: Notes;
  /** The folder of the run that it follows. */
  readonly parent?: string | undefined;
}

export type RecordedRun<Plan extends PlannedRun = PlannedRun> = Plan & {
  readonly stored: StoredRequest;
  /** A run that could not be recorded goes ahead, and says so. */
  readonly recorder: Result.Result<Recorder, FileError>;
};

/** What a job's record says of it. */
export type AboutJob = Omit<StoredJob, "format" | "createdAt">;

/**
 * Records the job, unless it is recorded already. From then on other processes can see that it goes on, wait for it
 * and cancel it, also between its steps. The record of a job that never has runs is removed again.
 */
export const recordJob = Effect.fnUntraced(
  function* (job: JobContext, about: AboutJob): Effect.fn.Return<Result.Result<void, FileError>, never, Scope.Scope> {
    if (job.recorded.job) return job.recorded.job;
    const stored = { ...about, format: FORMAT, createdAt: yield* timeNow } as const;
    job.recorded.job = yield* Effect.acquireRelease(Effect.result(createJobRecord(job.folder, stored)), () =>
      Deferred.isDoneUnsafe(job.queued) ? Effect.void : Effect.ignore(removeFolder(job.folder)),
    );
    yield* Effect.forkScoped(Effect.andThen(cancelRequested(job.folder), job.cancel));
    return job.recorded.job;
  },
  (effect, job) => Scope.provide(effect, job.scope),
);

/**
 * Records one step's runs, with no login in them, and tells the caller of them. `about.kind` names the step. A job
 * that has no record yet is recorded as this step, so one of another kind calls `recordJob` first.
 */
export const createRecords = Effect.fnUntraced(function* <Plan extends PlannedRun>(
  job: JobContext,
  about: Omit<AboutJob, "repository"> & { readonly repository?: string },
  planned: ReadonlyArray<Plan>,
): Effect.fn.Return<ReadonlyArray<RecordedRun<Plan>>, RecordError, Sandbox> {
  const plans = yield* Effect.forEach(planned, (plan) => withLogin(job, plan), { concurrency: "unbounded" });
  const redact = redactor([...job.secrets]);
  const { kind: step, repository = planned[0]?.checked.root ?? "" } = about;
  const jobRecord = yield* recordJob(job, { ...about, repository });
  const shared = { format: FORMAT, createdAt: yield* timeNow, repository, step } as const;

  const runs = yield* Effect.forEach(
    plans,
    Effect.fnUntraced(function* (plan) {
      const { checked, parent } = plan;
      const { setup, check, ...notes } = plan.notes;
      const { id = "", cwd, ...request } = checked.request;
      const stored: StoredRequest = {
        ...shared,
        mode: checked.mode,
        position: job.recorded.runs++,
        request: { ...redact(request), id, groupId: job.id, cwd },
        notes: { ...notes, ...redact({ setup, check }) },
      };
      const options = { parent, reserve: job.isBackground };
      const create = Scope.provide(createRecord(job.folders.runs, stored, options), job.scope);
      const recorder = yield* Effect.result(Effect.andThen(Effect.fromResult(jobRecord), create));
      // Without its record, nobody could collect the answer, apply the change or find the conversation.
      if (job.isBackground || notes.worktree || parent)
        yield* Effect.mapError(Effect.fromResult(recorder), toRecordError);
      return { ...plan, stored, recorder };
    }),
  );
  yield* Deferred.succeed(job.queued, undefined);
  yield* Effect.ignoreCause(
    Effect.suspend(
      () =>
        job.onQueued?.(
          runs.map(({ stored }) => queuedOf(stored)),
          step,
        ) ?? Effect.void,
    ),
  );
  return runs;
});

/** Looks a run's login up, and adds its values to the job's secrets, also when its CLI is missing or it is refused. */
const withLogin = Effect.fnUntraced(function* <Plan extends PlannedRun>(
  job: JobContext,
  plan: Plan,
): Effect.fn.Return<Plan, never, Sandbox> {
  const { adapter, request } = plan.checked;
  if (Result.isFailure(adapter)) return plan;
  const { host } = yield* Sandbox;
  const { loginEnv = [], env } = adapter.success;
  const login = yield* findLogin(host, adapter.success, request.login ?? "auto").pipe(
    Effect.timeout(Math.min(LOGIN_MS, request.timeoutMs ?? LOGIN_MS)),
    Effect.catchCause(() => Effect.undefined),
  );
  const secrets = login ? secretsOf(login) : loginEnv.flatMap((name) => env?.[name] || host.variable(name) || []);
  for (const secret of secrets) job.secrets.add(secret);
  return { ...plan, checked: { ...plan.checked, login } };
});
