import * as Effect from "effect/Effect";
import type { Adapter } from "../adapter/adapter.ts";
import type { RunError } from "../model/errors.ts";
import type { EventBody } from "../model/events.ts";
import { LIMITS } from "../model/limits.ts";
import type { Usage } from "../model/outcome.ts";
import { totalTokens } from "../model/usage.ts";
import type { ActiveRun, SharedBudget } from "./active-run.ts";
import type { AgentOutput } from "./agent-output.ts";

/** Stops the agent when another run passes the budget, unless it has said its last word and can spend no more. */
export const stopWhenPassed = (budget: SharedBudget, output: AgentOutput): Effect.Effect<void> =>
  Effect.map(budget.whenPassed, (failure) => {
    if (!output.evidence.finished) output.stop(failure);
  });

/** Asks again and again for the usage of an agent whose output has none before the end. */
export const pollUsage = Effect.fnUntraced(function* (
  run: ActiveRun,
  output: AgentOutput,
  usageSoFar: Effect.Effect<Usage | undefined, RunError>,
): Effect.fn.Return<void, RunError> {
  while (true) {
    yield* Effect.sleep(LIMITS.usagePollMs);
    const usage = yield* usageSoFar;
    // An answer that was under way must not replace the final counts.
    if (output.evidence.finished) return;
    if (usage && (totalTokens(usage) ?? 0) > (totalTokens(run.outcome.usage) ?? 0)) {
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

/** For an agent that has finished, and so has spent something. */
export const uncounted = ({ budget, outcome }: ActiveRun): ReadonlyArray<EventBody> =>
  budget?.limitsTokens && totalTokens(outcome.usage) === null
    ? [weakerLimit("This agent reported no tokens, so --max-tokens did not count this run.")]
    : [];
