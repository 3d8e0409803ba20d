import { type Listener, type Outcome, RunError, type Warning } from "@pi-cli-subagent/core";
import { CANCELLED, newId, storableRequest, warn, windDown } from "@pi-cli-subagent/core/internal";
import { PluginHost } from "@pi-cli-subagent/plugin-host";
import { createRecord, FORMAT, type Member, queuedOf, runGroup, type StoredRequest } from "@pi-cli-subagent/runs";
import { refuseInsideSandbox } from "@pi-cli-subagent/sandbox-env";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import type * as Scope from "effect/Scope";
import { type Services, User } from "../layer.ts";
import { pruneDaily } from "../prune.ts";
import { DEFAULTS } from "../settings/schema.ts";
import { decodeJob, type Job, type JobResult } from "./job.ts";
import { planResume } from "./plan-resume.ts";
import { planImplement, planRun } from "./plan-task.ts";
import type { CallError, Plan, PlannedRun } from "./planned.ts";

export interface PerformOptions {
  /** Hears the runs once they have ids and records, before any starts. */
  readonly onQueued?: ((runs: ReadonlyArray<Outcome>) => Effect.Effect<void>) | undefined;
  readonly onEvent?: Listener | undefined;
  /** When this completes, every run is cancelled, and the result is returned as usual. */
  readonly cancel?: Effect.Effect<void> | undefined;
  /** Refuses a run that cannot be recorded, since nobody could collect it. */
  readonly needsRecord?: boolean | undefined;
}

/** One call from start to end: check all of it, record it, run its agents, make its result. */
export const perform = (job: Job, options: PerformOptions = {}): Effect.Effect<JobResult, CallError, Services> =>
  windDown(options.cancel, (cancel) =>
    Effect.scoped(
      Effect.gen(function* () {
        const user = yield* User;
        const gaveUp = Effect.andThen(cancel, Effect.fail(new RunError(CANCELLED)));
        const { runs, finish } = yield* Effect.raceFirst(gaveUp, Effect.flatMap(decodeJob(job), plan));
        const createdAt = new Date(yield* Clock.currentTimeMillis).toISOString();
        const members = yield* Effect.forEach(runs, (run, position) => enrol(run, position, createdAt));
        // A change that no record names could never be applied.
        const isRecordNeeded = options.needsRecord || job.kind === "implement";
        for (const { recorder } of isRecordNeeded ? members : []) yield* Effect.fromResult(recorder);
        yield* Effect.ignoreCause(
          Effect.suspend(() => options.onQueued?.(members.map(({ stored }) => queuedOf(stored))) ?? Effect.void),
        );

        yield* Effect.forkScoped(pruneDaily);
        const concurrency = user.settings.values.concurrency ?? DEFAULTS.concurrency;
        const outcomes = yield* runGroup(members, { concurrency, cancel, onEvent: options.onEvent });
        const folder = members[0] && Result.getOrUndefined(members[0].recorder)?.folder;
        return finish ? yield* finish(outcomes, folder) : { runs: outcomes };
      }),
    ),
  );

const plan = (job: Job): Effect.Effect<Plan, CallError, Services | Scope.Scope> => {
  const groupId = newId();
  // Inside an agent's shell the first write would fail, with no word of the way out.
  switch (job.kind) {
    case "run":
      return planRun(job, groupId);
    case "implement":
      return Effect.andThen(refuseInsideSandbox, planImplement(job, groupId));
    case "resume":
      return planResume(job, groupId);
    case "review":
      return Effect.flatMap(
        Effect.andThen(
          refuseInsideSandbox,
          Effect.promise(() => import("./plan-review.ts")),
        ),
        ({ planReviewJob }) => planReviewJob(job, groupId),
      );
  }
};

/** Gives a planned run its record, and the plugins' observers. */
const enrol = Effect.fnUntraced(function* (
  run: PlannedRun,
  position: number,
  createdAt: string,
): Effect.fn.Return<Member<Services>, never, Services | Scope.Scope> {
  const { id = "", groupId = "", ...request } = yield* storableRequest(run.prepared);
  const stored: StoredRequest = {
    format: FORMAT,
    createdAt,
    mode: run.prepared.policy.mode,
    position,
    repository: run.repository,
    request: { ...request, id, groupId },
    notes: { ...run.notes },
  };
  const recorder = yield* Effect.result(createRecord((yield* User).runs, stored, run.parent));
  const notify = yield* (yield* PluginHost).observer;
  const execute: Member<Services>["execute"] = Effect.fnUntraced(function* (options) {
    const warnings: Warning[] = [];
    const observe: Listener = (event) => Effect.map(notify(event), (news) => void warnings.push(...news));
    const onEvent: Listener = (event) => Effect.andThen(observe(event), options.onEvent?.(event) ?? Effect.void);
    const outcome = yield* run.execute({ ...options, onEvent });
    return warnings.reduce(warn, outcome);
  });
  return { stored, recorder, execute };
});
