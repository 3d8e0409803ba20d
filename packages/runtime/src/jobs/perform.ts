import { type Listener, type Outcome, RunError } from "@pi-cli-subagent/core";
import { CANCELLED, newId, windDown } from "@pi-cli-subagent/core/internal";
import { PluginHost } from "@pi-cli-subagent/plugin-host";
import { queuedOf, runGroup } from "@pi-cli-subagent/runs/internal";
import { refuseInsideSandbox } from "@pi-cli-subagent/sandbox-env/internal";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Result from "effect/Result";
import type * as Scope from "effect/Scope";
import { type Services, User } from "../layer.ts";
import { pruneDaily } from "../prune/daily.ts";
import { DEFAULTS } from "../settings/schema.ts";
import { enrol } from "./enrol.ts";
import { decodeJob, type Job, type JobResult } from "./job.ts";
import { planResume } from "./plan-resume.ts";
import { planImplement, planRun } from "./plan-task.ts";
import type { CallError, Plan } from "./planned.ts";

/** How long a call that has ended waits for the day's pruning. The next call carries on with the rest. */
const PRUNE_WAIT_MS = 1000;

export interface PerformOptions {
  /** Hears the runs once they have ids and records, before any starts. */
  readonly onQueued?: ((runs: ReadonlyArray<Outcome>) => Effect.Effect<void>) | undefined;
  readonly onEvent?: Listener | undefined;
  /** When this completes, every run is cancelled, and the result is returned as usual. */
  readonly cancel?: Effect.Effect<void> | undefined;
  /** The record is then the only way to the answer. */
  readonly isBackground?: boolean | undefined;
}

/** One call from start to end: check all of it, record it, run its agents, make its result. */
export const perform = (job: Job, options: PerformOptions = {}): Effect.Effect<JobResult, CallError, Services> =>
  windDown(options.cancel, (cancel) =>
    Effect.scoped(
      Effect.gen(function* () {
        const { onQueued, onEvent, isBackground = false } = options;
        const { members, finish } = yield* Effect.raceFirst(
          Effect.andThen(cancel, Effect.fail(new RunError(CANCELLED))),
          Effect.gen(function* () {
            const { runs, finish } = yield* plan(yield* decodeJob(job));
            return { members: yield* enrol(runs, isBackground), finish };
          }),
        );
        if (onQueued)
          yield* Effect.ignoreCause(Effect.suspend(() => onQueued(members.map(({ stored }) => queuedOf(stored)))));

        const pruning = yield* Effect.forkScoped(pruneDaily);
        const { concurrency = DEFAULTS.concurrency } = (yield* User).settings.values;
        const { observer } = yield* PluginHost;
        const outcomes = yield* runGroup(members, { concurrency, cancel, onEvent, observer });
        const folder = members[0] && Result.getOrUndefined(members[0].recorder)?.folder;
        const result = finish ? yield* finish(outcomes, folder) : { runs: outcomes };
        yield* Effect.raceAll([Fiber.await(pruning), Effect.sleep(PRUNE_WAIT_MS), cancel]);
        return result;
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
