import type { JsonLine, Usage } from "@pi-cli-subagent/core";
import { type ApiUsage, isApiUsage, isModelUsage, type ModelUsage } from "./events.ts";

const UNKNOWN: Usage = {
  inputTokens: null,
  cacheReadTokens: null,
  cacheWriteTokens: null,
  outputTokens: null,
  costUsd: null,
};

const plus = (a: number | null, b: number | null | undefined): number | null => (b == null ? a : (a ?? 0) + b);

const add = (total: Usage, usage: ApiUsage): Usage => ({
  inputTokens: plus(total.inputTokens, usage.input_tokens),
  cacheReadTokens: plus(total.cacheReadTokens, usage.cache_read_input_tokens),
  cacheWriteTokens: plus(total.cacheWriteTokens, usage.cache_creation_input_tokens),
  outputTokens: plus(total.outputTokens, usage.output_tokens),
  costUsd: null,
});

/** Counts tokens as requests go by, for a run that is killed before its result. Only the result has a cost. */
export class UsageCounter {
  #before = UNKNOWN;
  #id: string | null | undefined;
  #current: ApiUsage = {};

  /** `undefined` for a request that is counted already: each of its blocks repeats the counts that it began with. */
  begin(id: string | null | undefined, usage: ApiUsage | null | undefined): Usage | undefined {
    if (!usage || id === this.#id) return undefined;
    this.#before = add(this.#before, this.#current);
    this.#id = id;
    this.#current = usage;
    return add(this.#before, usage);
  }

  /** The counts at the end of a request replace those from its start. */
  end(usage: ApiUsage): Usage {
    const known = this.#current;
    this.#current = {
      input_tokens: usage.input_tokens || known.input_tokens,
      cache_read_input_tokens: usage.cache_read_input_tokens || known.cache_read_input_tokens,
      cache_creation_input_tokens: usage.cache_creation_input_tokens || known.cache_creation_input_tokens,
      output_tokens: usage.output_tokens ?? known.output_tokens,
    };
    return add(this.#before, this.#current);
  }
}

/** `usage` can miss the last request, and `modelUsage` and `total_cost_usd` include the turns before a follow-up. */
export const finalUsage = (result: JsonLine, isResumed: boolean): Usage | undefined => {
  const { model_usage_since_last_result: thisTurn, modelUsage, usage, total_cost_usd: cost } = result;
  if (isModelUsage(thisTurn)) return sum(thisTurn);
  const costUsd = !isResumed && typeof cost === "number" && Number.isFinite(cost) && cost >= 0 ? cost : null;
  if (!isResumed && isModelUsage(modelUsage) && Object.keys(modelUsage).length > 0) {
    const total = sum(modelUsage);
    return { ...total, costUsd: costUsd ?? total.costUsd };
  }
  return isApiUsage(usage) ? { ...add(UNKNOWN, usage), costUsd } : undefined;
};

const sum = (byModel: ModelUsage): Usage => {
  const models = Object.values(byModel);
  // No model at all is the CLI saying that nothing was spent.
  const total = (key: keyof ModelUsage[string]): number | null =>
    models.reduce<number | null>((count, model) => plus(count, model[key]), models.length === 0 ? 0 : null);
  return {
    inputTokens: total("inputTokens"),
    cacheReadTokens: total("cacheReadInputTokens"),
    cacheWriteTokens: total("cacheCreationInputTokens"),
    outputTokens: total("outputTokens"),
    costUsd: total("costUSD"),
  };
};
