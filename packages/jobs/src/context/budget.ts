import { type Failure, RunError, type RunRequest, type Usage } from "@pi-cli-subagent/core";
import { type SharedBudget, totalTokens } from "@pi-cli-subagent/core/internal";
import { formatCost, formatCount, formatDuration, timeLimit } from "@pi-cli-subagent/system";
import * as Clock from "effect/Clock";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";

/** `null` is no limit. */
export interface JobLimits {
  readonly maxTokens?: number | null | undefined;
  readonly maxCostUsd?: number | null | undefined;
  /** Counted from when it is set. */
  readonly timeoutMs?: number | null | undefined;
}

/**
 * What all the runs of one job may use together. Past the tokens or the cost, its agents are stopped, and a check,
 * which spends neither, goes on. At the deadline every step is stopped. No run starts once a limit is reached.
 */
export class Budget {
  #maxTokens = Number.POSITIVE_INFINITY;
  #maxCostUsd = Number.POSITIVE_INFINITY;
  #deadline: { readonly at: number; readonly failure: Failure } | undefined;
  readonly #usageByRun = new Map<string, Usage>();
  readonly #passed = Deferred.makeUnsafe<Failure>();

  /** Sets the limits that are given, and keeps the others. Call it before the runs that they are to bind. */
  limit({ maxTokens, maxCostUsd, timeoutMs }: JobLimits): Effect.Effect<void> {
    return Effect.map(Clock.currentTimeMillis, (now) => {
      if (maxTokens !== undefined) this.#maxTokens = maxTokens ?? Number.POSITIVE_INFINITY;
      if (maxCostUsd !== undefined) this.#maxCostUsd = maxCostUsd ?? Number.POSITIVE_INFINITY;
      if (timeoutMs !== undefined)
        this.#deadline = timeoutMs === null ? undefined : { at: now + timeoutMs, failure: pastDeadline(timeoutMs) };
    });
  }

  /** Why no step may start, if a limit is reached. Its kind is `over-budget`, or `timeout` for the deadline. */
  readonly spent: Effect.Effect<Failure | undefined> = Effect.map(Clock.currentTimeMillis, (now) =>
    this.#deadline && now >= this.#deadline.at ? this.#deadline.failure : this.#failure((used, max) => used >= max),
  );

  readonly failIfSpent: Effect.Effect<void, RunError> = Effect.flatMap(this.spent, (failure) =>
    failure ? Effect.fail(new RunError(failure)) : Effect.void,
  );

  /** Completes at the deadline. `executeRuns` heeds it; race any other long step against it. */
  readonly expired: Effect.Effect<Failure> = Effect.flatMap(Clock.currentTimeMillis, (now) =>
    this.#deadline ? Effect.as(timeLimit(Math.max(0, this.#deadline.at - now)), this.#deadline.failure) : Effect.never,
  );

  /** Whether a failure comes from a limit of the whole job, or of cost or tokens, and not from an agent's silence. */
  caused({ kind, message }: Failure): boolean {
    return kind === "over-budget" || message === this.#deadline?.failure.message;
  }

  /** Claude Code tells its cost only at the end, so it must be given what is left as a limit of its own. */
  capCost(request: RunRequest): RunRequest {
    const left = this.#maxCostUsd - this.#sum(({ costUsd }) => costUsd);
    return left < (request.maxCostUsd ?? Number.POSITIVE_INFINITY) ? { ...request, maxCostUsd: left } : request;
  }

  shareFor(runId: string): SharedBudget {
    return {
      limitsTokens: Number.isFinite(this.#maxTokens),
      limitsCost: Number.isFinite(this.#maxCostUsd),
      failIfSpent: this.failIfSpent,
      whenPassed: Deferred.await(this.#passed),
      spend: (usage) => {
        this.#usageByRun.set(runId, usage);
        const failure = this.#failure((used, max) => used > max);
        if (failure) Deferred.doneUnsafe(this.#passed, Effect.succeed(failure));
        return failure;
      },
    };
  }

  #sum(amountOf: (usage: Usage) => number | null): number {
    return [...this.#usageByRun.values()].reduce((sum, usage) => sum + Math.max(0, amountOf(usage) ?? 0), 0);
  }

  #failure(isOver: (used: number, max: number) => boolean): Failure | undefined {
    const [tokens, cost] = [this.#sum(totalTokens), this.#sum(({ costUsd }) => costUsd)];
    if (isOver(tokens, this.#maxTokens))
      return overBudget(`used ${formatCount(tokens)} tokens`, formatCount(this.#maxTokens), "--max-tokens");
    if (isOver(cost, this.#maxCostUsd))
      return overBudget(`cost ${formatCost(cost)}`, formatCost(this.#maxCostUsd), "--max-cost");
    return undefined;
  }
}

const overBudget = (used: string, limit: string, flag: string): Failure => ({
  kind: "over-budget",
  message: `The call has ${used}, and its limit is ${limit}.`,
  hint: `Raise ${flag}, or narrow the task.`,
});

const pastDeadline = (timeoutMs: number): Failure => ({
  kind: "timeout",
  message: `The call passed its overall deadline of ${formatDuration(timeoutMs)}.`,
  hint: "Raise --timeout, or set it to off.",
});
