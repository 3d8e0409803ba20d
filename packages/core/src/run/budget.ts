import { formatCost } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { Adapter } from "../adapter/adapter.ts";
import { RunError } from "../model/errors.ts";
import type { EventBody } from "../model/events.ts";
import { LIMITS } from "../model/limits.ts";
import type { Usage } from "../model/outcome.ts";
import type { RunRequest } from "../model/request.ts";
import { totalTokens } from "../model/usage.ts";
import type { ActiveRun, SharedBudget } from "./active-run.ts";
import type { AgentOutput } from "./agent-output.ts";

/** Fails if the job or the run has nothing left to spend on a turn. */
export const failIfSpent = (run: ActiveRun, { maxCostUsd }: RunRequest): Effect.Effect<void, RunError> => {
  const cost = run.outcome.usage.costUsd ?? 0;
  if (maxCostUsd === undefined || cost < maxCostUsd) return run.budget?.failIfSpent ?? Effect.void;
  const message = `The run has cost ${formatCost(cost)}, which leaves nothing of its limit for another turn.`;
  return Effect.fail(new RunError({ kind: "over-budget", message, hint: "Raise --max-cost, or narrow the task." }));
};

/** A CLI that limits its own cost knows nothing of the run's earlier turns. */
export const withCostLeft = ({ outcome }: ActiveRun, request: RunRequest): RunRequest =>
  request.maxCostUsd === undefined
    ? request
    : { ...request, maxCostUsd: request.maxCostUsd - (outcome.usage.costUsd ?? 0) };

/** Stops the agent when another run passes the budget, unless it has said its last word and can spend no more. */
export const stopWhenPassed = (budget: SharedBudget, output: AgentOutput): Effect.Effect<void> =>
  Effect.map(budget.whenPassed, (failure) => {
    if (!output.evidence.finished) output.stop(failure);
  });

/** Asks again and again for the usage of an agent whose output has none before the end. */
export const pollUsage = Effect.fnUntraced(function* (
  output: AgentOutput,
  usageSoFar: Effect.Effect<Usage | undefined, RunError>,
): Effect.fn.Return<void, RunError> {
  while (true) {
    yield* Effect.sleep(LIMITS.usagePollMs);
    const usage = yield* usageSoFar;
    // An answer that was under way must not replace the final counts.
    if (output.evidence.finished) return;
    if (usage && (totalTokens(usage) ?? 0) > (totalTokens(output.usage) ?? 0)) {
      yield* output.record([{ type: "usage", usage }]);
    }
  }
});

const weakerLimit = (message: string): EventBody => ({ type: "notice", kind: "weaker-limit", message });

/** What is known at the start that the budget cannot do for this agent. */
export const budgetGaps = (budget: SharedBudget | undefined, { supports }: Adapter): ReadonlyArray<EventBody> => [
  ...(budget?.limitsTokens && !supports.includes("tokens")
    ? [weakerLimit("This agent does not report tokens as it goes, so --max-tokens may not stop it before it ends.")]
    : []),
  ...(budget?.limitsCost && !supports.includes("cost")
    ? [weakerLimit("This agent is not known to report its cost, so the call's cost limit may not count it.")]
    : []),
];

/** What the counts lack after a turn. One that did not finish may have spent nothing. */
export const uncounted = (
  { budget }: ActiveRun,
  { usage, earlierUsage, evidence }: AgentOutput,
): ReadonlyArray<EventBody> => {
  const hasFinished = evidence.finished?.failure === null;
  const hasTokens = totalTokens(usage) !== null;
  const lacksCost = earlierUsage.costUsd !== null && usage.costUsd === null && (hasFinished || hasTokens);
  const message = "The agent reported no cost for a retry, so the run cost more than it shows.";
  return [
    ...(budget?.limitsTokens && hasFinished && !hasTokens
      ? [weakerLimit("This agent reported no tokens for a turn, so --max-tokens did not count it.")]
      : []),
    ...(lacksCost ? [{ type: "notice" as const, kind: "approximate-usage", message }] : []),
  ];
};
