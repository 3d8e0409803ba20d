import { hasEnded, InvalidRequest, type Outcome, type Sandbox, type Warning } from "@pi-cli-subagent/core";
import { totalTokens } from "@pi-cli-subagent/core/internal";
import type {
  Applied,
  ApplyConflict,
  ApplyOptions,
  Change,
  ChangeOptions,
  ChangeStat,
} from "@pi-cli-subagent/worktree";
import * as Effect from "effect/Effect";
import type { CallError } from "../result.ts";
import { applyWarnings, lastFixIn } from "./apply-warnings.ts";
import { findAttempt, findAttempts, type StoredAttempt } from "./attempts.ts";
import { type Landing, landingOf, markApplied } from "./landing.ts";

const worktrees = Effect.promise(() => import("@pi-cli-subagent/worktree"));

export const diff = Effect.fnUntraced(function* (
  id: string,
  options?: ChangeOptions,
): Effect.fn.Return<Change, CallError, Sandbox> {
  const { worktree } = yield* findAttempt(id);
  return yield* (yield* worktrees).changeOf(worktree, options);
});

export const apply = Effect.fnUntraced(function* (
  id: string,
  options: ApplyOptions = {},
): Effect.fn.Return<Applied, CallError | ApplyConflict, Sandbox> {
  const attempt = yield* findAttempt(id);
  const { worktree, runs, latest } = attempt;
  const { title } = (runs.find(({ stored }) => stored.step !== "check") ?? latest).outcome;
  const { message = `${title}\n\nWritten by ${latest.outcome.agent}, in subagent run ${latest.entry.id}.` } = options;
  const applied = yield* (yield* worktrees).applyChange(worktree, { ...options, message });
  if (applied.empty) return applied;
  yield* Effect.forEach(runs, markApplied);
  const warnings = [...(yield* applyWarnings(attempt)), ...(applied.warnings ?? [])];
  return { ...applied, ...(warnings.length > 0 && { warnings }) };
});

/** Of a group it removes every worktree, or none while one of them is in use. */
export const discard = Effect.fnUntraced(function* (id: string): Effect.fn.Return<void, CallError, Sandbox> {
  const attempts = yield* findAttempts(id);
  // A fix needs its worktree between its runs too.
  const fixes = yield* Effect.forEach(attempts, ({ runs }) => lastFixIn(runs));
  const going =
    fixes.find((fix) => fix?.stop === null)?.groupId ??
    attempts.flatMap(({ runs }) => runs).find(({ outcome }) => !hasEnded(outcome))?.entry.id;
  if (going) {
    return yield* new InvalidRequest({
      message: `Nothing was discarded, because a worktree is in use by run ${going}.`,
      hint: `Wait for it with \`subagent wait ${going}\`, or stop it with \`subagent cancel ${going}\`.`,
    });
  }
  for (const { worktree } of attempts) yield* (yield* worktrees).discardWorktree(worktree);
});

/** One worktree's change, and what it took. */
export interface Attempt {
  /** The last run that worked on it, which has its check. */
  readonly run: Outcome;
  /** Of all its runs together, follow-ups included. `null` if any of them did not report it. */
  readonly tokens: number | null;
  readonly costUsd: number | null;
  readonly landing: Landing | null;
  /** `null` for one of a group that cannot be read now. `problem` then says why. */
  readonly change: ChangeStat | null;
  readonly problem: string | null;
  /** What `apply` would warn of. */
  readonly warnings: ReadonlyArray<Warning>;
}

export const diffStat = Effect.fnUntraced(function* (
  id: string,
  options?: ChangeOptions,
): Effect.fn.Return<ReadonlyArray<Attempt>, CallError, Sandbox> {
  const attempts = yield* findAttempts(id);
  const { statOf } = yield* Effect.promise(() => import("@pi-cli-subagent/worktree/internal"));
  const measure = Effect.fnUntraced(function* (attempt: StoredAttempt): Effect.fn.Return<Attempt, CallError, Sandbox> {
    const known = { run: attempt.latest.outcome, ...spentOn(attempt), landing: landingOf(attempt.latest) ?? null };
    const aboutRuns = yield* applyWarnings(attempt);
    return yield* Effect.matchEffect(statOf(attempt.worktree, options), {
      onSuccess: ({ warnings, ...change }) =>
        Effect.succeed({ ...known, change, problem: null, warnings: [...aboutRuns, ...warnings] }),
      onFailure: (error) =>
        attempts.length === 1
          ? Effect.fail(error)
          : Effect.succeed({ ...known, change: null, problem: error.message, warnings: aboutRuns }),
    });
  });
  return yield* Effect.forEach(attempts, measure, { concurrency: 4 });
});

const spentOn = ({ runs }: StoredAttempt): Pick<Attempt, "tokens" | "costUsd"> => {
  // A run that started no agent spent nothing.
  const usages = runs.flatMap(({ outcome }) => (outcome.containment === null ? [] : [outcome.usage]));
  const sum = (amounts: ReadonlyArray<number | null>): number | null =>
    amounts.reduce((total, amount) => (total === null || amount === null ? null : total + amount), 0);
  return { tokens: sum(usages.map(totalTokens)), costUsd: sum(usages.map(({ costUsd }) => costUsd)) };
};
