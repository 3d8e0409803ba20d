import { Sandbox } from "@pi-cli-subagent/core";
import { type CheckedRun, findLogin, redactor, secretsOf } from "@pi-cli-subagent/core/internal";
import type { RecordError } from "@pi-cli-subagent/runs";
import type { Recorder, StoredJob, StoredRequest } from "@pi-cli-subagent/runs/internal";
import { createJobRecord, createRecord, FORMAT, queuedOf, toRecordError } from "@pi-cli-subagent/runs/internal";
import { type FileError, removeFolder } from "@pi-cli-subagent/system";
import * as Clock from "effect/Clock";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import type * as Scope from "effect/Scope";
import type { Notes } from "../stored/notes.ts";
import type { JobContext } from "./context.ts";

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

/** Records the job and its runs, with no login in them, and tells the caller of the runs. */
export const createRecords = Effect.fnUntraced(function* <Plan extends PlannedRun>(
  job: JobContext,
  about: Pick<StoredJob, "kind" | "subject"> & { readonly repository?: string },
  planned: ReadonlyArray<Plan>,
): Effect.fn.Return<ReadonlyArray<RecordedRun<Plan>>, RecordError, Sandbox | Scope.Scope> {
  const plans = yield* Effect.forEach(planned, (plan) => withLogin(job, plan), { concurrency: "unbounded" });
  const redact = redactor([...job.secrets]);
  const { repository = planned[0]?.checked.root ?? "" } = about;
  const createdAt = new Date(yield* Clock.currentTimeMillis).toISOString();
  const shared = { format: FORMAT, createdAt, repository } as const;
  const jobRecord = yield* Effect.acquireRelease(
    Effect.result(createJobRecord(job.folder, { ...about, ...shared })),
    () => (Deferred.isDoneUnsafe(job.queued) ? Effect.void : Effect.ignore(removeFolder(job.folder))),
  );

  const runs = yield* Effect.forEach(
    plans,
    Effect.fnUntraced(function* (plan, position) {
      const { checked, parent } = plan;
      const { setup, check, ...notes } = plan.notes;
      const { id = "", cwd, ...request } = checked.request;
      const stored: StoredRequest = {
        ...shared,
        mode: checked.mode,
        position,
        request: { ...redact(request), id, groupId: job.id, cwd },
        notes: { ...notes, ...redact({ setup, check }) },
      };
      const create = createRecord(job.folders.runs, stored, { parent, reserve: job.isBackground });
      const recorder = yield* Effect.result(Effect.andThen(Effect.fromResult(jobRecord), create));
      // Without its record, nobody could collect the answer, apply the change or find the conversation.
      if (job.isBackground || notes.worktree || parent)
        yield* Effect.mapError(Effect.fromResult(recorder), toRecordError);
      return { ...plan, stored, recorder };
    }),
  );
  yield* Deferred.succeed(job.queued, undefined);
  yield* Effect.ignoreCause(
    Effect.suspend(() => job.onQueued?.(runs.map(({ stored }) => queuedOf(stored))) ?? Effect.void),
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
