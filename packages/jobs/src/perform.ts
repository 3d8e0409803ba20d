import { refuseInsideSandbox } from "@pi-cli-subagent/sandbox-env/internal";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import { decodeJob, type Job } from "./call/job.ts";
import { type Anchored, anchorPaths } from "./call/paths.ts";
import type { Services } from "./call/user.ts";
import { type JobContext, limitTokens, type PerformOptions, type Program, withJob } from "./context/context.ts";
import type { ReviewExtras } from "./kinds/attempt.ts";
import { resume } from "./kinds/resume.ts";
import { run } from "./kinds/run.ts";
import { pruneDaily } from "./prune/daily.ts";
import type { CallError, TaggedResult } from "./result.ts";

/** How long a job that has ended waits for the day's pruning. The next job carries on with the rest. */
const PRUNE_WAIT_MS = 1000;

/** One call from start to end. */
export const perform = (input: Job, options: PerformOptions = {}): Effect.Effect<TaggedResult, CallError, Services> =>
  performWith(input, {}, options);

/** `perform`, with what only our own code may say about a review. */
export const performWith = (
  input: Job,
  extras: ReviewExtras,
  options: PerformOptions,
): Effect.Effect<TaggedResult, CallError, Services> =>
  withJob(
    options,
    Effect.fnUntraced(function* (job) {
      const call = anchorPaths(yield* decodeJob(input), job.user.home);
      yield* limitTokens(job, call);
      const pruning = yield* Effect.forkScoped(Effect.andThen(Deferred.await(job.queued), pruneDaily));
      const result = yield* programFor(job, { ...call, ...extras });
      if (result.runs.length > 0)
        yield* Effect.raceAll([Fiber.await(pruning), Effect.sleep(PRUNE_WAIT_MS), job.cancelled]);
      return result;
    }),
  );

/** Review and write mode load when they are called, which keeps a plain run's start short. */
const programFor = Effect.fnUntraced(function* (job: JobContext, call: Anchored<Job>): Program {
  if (call.kind === "run") return yield* run(job, call);
  if (call.kind === "resume") return yield* resume(job, call);
  // Inside an agent's shell the first write would fail, with no word of the way out.
  yield* refuseInsideSandbox;
  if (call.kind === "fix") return yield* (yield* Effect.promise(() => import("./kinds/fix.ts"))).fix(job, call);
  return yield* call.kind === "review"
    ? (yield* Effect.promise(() => import("./kinds/review.ts"))).review(job, call)
    : (yield* Effect.promise(() => import("./kinds/implement.ts"))).implement(job, call);
});
