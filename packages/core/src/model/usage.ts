import type { Usage } from "./outcome.ts";

/** Input, cached and output tokens together, or `null` if the agent reported none of them. */
export const totalTokens = ({ inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens }: Usage): number | null =>
  [inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens].reduce(sumOfKnown);

const sumOfKnown = (a: number | null, b: number | null): number | null => (a === null ? b : a + (b ?? 0));
