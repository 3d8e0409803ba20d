import { RunError } from "@pi-cli-subagent/core";
import type { FixRound } from "@pi-cli-subagent/review";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import type { JobOf } from "../call/job.ts";
import type { Anchored } from "../call/paths.ts";
import type { JobContext, Program, Step } from "../context/context.ts";
import { fixResult } from "../result.ts";
import { resultOf } from "../stored/fix.ts";
import { prepareFix } from "./fix/prepare.ts";
import { type Fix, finishRound, newRound, roundsOf, storeEnding } from "./fix/progress.ts";
import { reviewRound } from "./fix/review.ts";
import { type Ending, hasWork, whyStop } from "./fix/rules.ts";
import { dropUnusedWorktree, workInWorktree } from "./fix/work.ts";

/** Reviews, fixes, checks and reviews again in one worktree, until a stop rule holds. It never applies anything. */
export const fix = Effect.fnUntraced(function* (job: JobContext, call: Anchored<JobOf<"fix">>): Program {
  const { fix, given } = yield* prepareFix(job, call);
  const ending = yield* Effect.onExit(runRounds(fix, given), () => dropUnusedWorktree(fix));
  yield* storeEnding(fix, ending);
  return fixResult(resultOf(fix.state, fix.runs));
});

/** `given` holds the findings of a stored review, in place of a first one. */
const runRounds = Effect.fnUntraced(function* (fix: Fix, given: FixRound | undefined): Step<Ending> {
  let round = given ?? (yield* assess(fix));
  for (;;) {
    // A call that could start no run at all is an error, as for any job.
    if (round.failure && !Deferred.isDoneUnsafe(fix.job.queued)) return yield* new RunError(round.failure);
    yield* finishRound(fix, round);
    const ending = whyStop(roundsOf(fix), { ...fix.rules, reproduced: fix.state.reproduced });
    if (ending) return ending;
    round = yield* workInWorktree(fix, newRound(fix), round);
    // Asking again about the same files would let a finding go by chance, or on the fixer's word.
    if (round.fix?.isNew) round = yield* reviewRound(fix, round);
  }
});

/** Finds out where the change stands, without a fixer. */
const assess = Effect.fnUntraced(function* (fix: Fix): Step<FixRound> {
  if (fix.state.worktree) return yield* reviewRound(fix, yield* workInWorktree(fix, newRound(fix)));
  const round = yield* reviewRound(fix, newRound(fix));
  const hasTrials = fix.rules.check !== undefined || fix.state.reproduced.length > 0;
  // With findings to fix, the check can wait for the fixer. With none, it is all that could be wrong.
  return hasTrials && !hasWork(round, fix.rules.failOn) ? yield* workInWorktree(fix, round) : round;
});
