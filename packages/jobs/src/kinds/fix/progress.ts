import { type Outcome, RunError } from "@pi-cli-subagent/core";
import { CANCELLED, redactor } from "@pi-cli-subagent/core/internal";
import type { FixRound } from "@pi-cli-subagent/review";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { AgentChoice } from "../../call/agent-list.ts";
import type { JobOf } from "../../call/job.ts";
import type { Anchored } from "../../call/paths.ts";
import type { Services } from "../../call/user.ts";
import type { JobContext } from "../../context/context.ts";
import { type CallError, callFailure } from "../../result.ts";
import { type FixState, writeFix } from "../../stored/fix.ts";
import { type Ending, type Rules, withReproduced } from "./rules.ts";

/** A fix that is going on. */
export interface Fix {
  readonly job: JobContext;
  readonly call: Anchored<JobOf<"fix">>;
  readonly fixer: AgentChoice;
  /** A comma list. */
  readonly reviewers: string;
  readonly rules: Rules;
  readonly runs: Outcome[];
  state: FixState;
  /** True until a fixer has a run, unless the worktree came from an earlier call. */
  mayDropWorktree: boolean;
}

export const roundsOf = ({ state: { result } }: Fix): ReadonlyArray<FixRound> =>
  result.start ? [result.start, ...result.rounds] : [];

/** A round that knows nothing yet, so the findings from before it remain. */
export const newRound = (fix: Fix): FixRound => {
  const { tests = [], rules = [] } = roundsOf(fix).at(-1) ?? {};
  const unknown = {
    fix: null,
    tree: null,
    check: null,
    reproductions: [],
    review: null,
    unreviewed: [],
    failure: null,
  };
  return { number: roundsOf(fix).length, ...unknown, tests, rules, findings: fix.state.result.findings };
};

/** Takes one step of a round, unless it has failed, or the job is cancelled or has spent its budget. */
export const takeStep = (
  { job }: Fix,
  round: FixRound,
  step: Effect.Effect<FixRound, CallError, Services | Scope.Scope>,
): Effect.Effect<FixRound, CallError, Services> =>
  round.failure
    ? Effect.succeed(round)
    : Effect.suspend(() => (job.isCancelled() ? Effect.fail(new RunError(CANCELLED)) : job.budget.failIfSpent)).pipe(
        Effect.andThen(Effect.scoped(step)),
        // Once there are runs, the call gives a result whatever goes wrong.
        Effect.catchIf(
          () => Deferred.isDoneUnsafe(job.queued),
          (error) => Effect.succeed({ ...round, failure: callFailure(error) }),
        ),
      );

/** Changes the state, and stores it. If that fails, the fix goes on and says so. */
export const update = (
  fix: Fix,
  { result, ...fields }: Partial<Omit<FixState, "result">> & { readonly result?: Partial<FixState["result"]> },
): Effect.Effect<void> =>
  Effect.suspend(() => {
    fix.state = { ...fix.state, ...fields, result: { ...fix.state.result, ...result } };
    const { call, result: stored } = fix.state;
    return Effect.catch(
      writeFix(fix.job.folder, { ...fix.state, call: redactor([...fix.job.secrets])(call) }),
      (error) =>
        Effect.sync(() => {
          const warnings = [...new Set([...stored.warnings, `Its record may be behind. ${error.message}`])];
          fix.state = { ...fix.state, result: { ...stored, warnings } };
        }),
    );
  });

export const finishRound = Effect.fnUntraced(function* (fix: Fix, round: FixRound): Effect.fn.Return<void> {
  const { result, reproduced } = fix.state;
  const { findings } = round;
  yield* update(fix, {
    reproduced: withReproduced(reproduced, findings, result.failOn),
    result: { findings, ...(round.number === 0 ? { start: round } : { rounds: [...result.rounds, round] }) },
  });
  yield* Effect.ignoreCause(Effect.suspend(() => fix.job.onRound?.(round, result.failOn) ?? Effect.void));
});

export const storeEnding = (fix: Fix, result: Ending): Effect.Effect<void> => update(fix, { result });
