import { hasEnded, type Sandbox } from "@pi-cli-subagent/core";
import type { Attempt, ReviewOptions, ReviewSubject } from "@pi-cli-subagent/review";
import { oneLine } from "@pi-cli-subagent/system";
import type { Worktree } from "@pi-cli-subagent/worktree";
import * as Effect from "effect/Effect";
import { invalidCall } from "../call/invalid.ts";
import type { JobOf } from "../call/job.ts";
import { type Anchored, cwdWithin } from "../call/paths.ts";
import type { CallError } from "../result.ts";
import { findAttempt } from "../stored/attempts.ts";
import { resolveId } from "../stored/find.ts";

/** What a hook adds to a review's call. */
export interface ReviewExtras extends Pick<ReviewOptions, "start"> {
  /** The agent that made the change. It reviews only where the call names it. */
  readonly author?: string | undefined;
  /** Asked once the change is known. With `false` no agent starts, and the report has no runs. */
  readonly isWanted?: ((subject: ReviewSubject) => Effect.Effect<boolean>) | undefined;
  /** For all the steps together. */
  readonly deadlineMs?: number | null | undefined;
}

/** A review's call, with what the run that it names made. */
export type ReviewCall = Anchored<JobOf<"review">> &
  ReviewExtras &
  Pick<ReviewOptions, "attempt" | "pathspecs"> & {
    /** Follows the reviewers' task. */
    readonly notes?: string | undefined;
  };

/** What a worktree holds now, for review. Its files stay as they are, and it is locked only during the capture. */
export const captureAttempt = Effect.fnUntraced(function* (
  worktree: Worktree,
  about: Pick<Attempt, "id" | "tasks" | "since">,
): Effect.fn.Return<
  Attempt & { readonly isEmpty: boolean; readonly paths: ReadonlyArray<string> },
  CallError,
  Sandbox
> {
  const { captureChange } = yield* Effect.promise(() => import("@pi-cli-subagent/worktree/internal"));
  const { leftOut = [], ...captured } = yield* captureChange(worktree);
  const work = leftOut.flatMap(({ path, reason }) => (reason === "build-output" ? [] : path));
  const warning = `The agent also wrote files that its change leaves out, so they are not reviewed: ${oneLine(work.join(", "), 500)}`;
  return { ...captured, ...about, warnings: work.length === 0 ? [] : [warning] };
});

/** With `run`, the review moves to that run's repository, wherever the caller is, and hides what the run hid. */
export const withRunsAttempt = Effect.fnUntraced(function* (
  call: Anchored<JobOf<"review">>,
): Effect.fn.Return<ReviewCall, CallError, Sandbox> {
  if (call.run === undefined) return call;
  const { worktree, runs, latest } = yield* findAttempt(yield* resolveId(call.run, call.cwd));
  const { id } = latest.entry;
  if (!hasEnded(latest.outcome))
    return yield* invalidCall(`Run ${id} has not ended.`, `Wait for it: subagent wait ${id}`);
  const requests = runs.map(({ stored }) => stored.request);
  const { isEmpty, ...attempt } = yield* captureAttempt(worktree, { id, tasks: requests.map(({ task }) => task) });
  if (isEmpty)
    return yield* invalidCall(
      `Run ${id} changed no file, so there is nothing to review.`,
      `See why: subagent show ${id}`,
    );
  return {
    ...call,
    attempt,
    cwd: cwdWithin(worktree.origin, call.cwd),
    denyRead: [...new Set([...requests, call].flatMap(({ denyRead = [] }) => denyRead))],
    hideHome: call.hideHome ?? requests.findLast(({ hideHome }) => hideHome)?.hideHome,
  };
});
