import type { Usage } from "./outcome.ts";

/** Input, cached and output tokens together, or `null` if the agent reported none of them. */
export const totalTokens = ({ inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens }: Usage): number | null =>
  [inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens].reduce(sumOfKnown);

export const NO_USAGE: Usage = {
  inputTokens: null,
  cacheReadTokens: null,
  cacheWriteTokens: null,
  outputTokens: null,
  costUsd: null,
};

export const addUsage = (a: Usage, b: Usage): Usage => ({
  inputTokens: sumOfKnown(a.inputTokens, b.inputTokens),
  cacheReadTokens: sumOfKnown(a.cacheReadTokens, b.cacheReadTokens),
  cacheWriteTokens: sumOfKnown(a.cacheWriteTokens, b.cacheWriteTokens),
  outputTokens: sumOfKnown(a.outputTokens, b.outputTokens),
  costUsd: sumOfKnown(a.costUsd, b.costUsd),
});

const sumOfKnown = (a: number | null, b: number | null): number | null => (a === null ? b : a + (b ?? 0));
