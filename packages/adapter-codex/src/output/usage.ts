import type { Usage } from "@pi-cli-subagent/core";
import { parseJson } from "@pi-cli-subagent/system";
import { isUsageRecord, type Tokens } from "./events.ts";

export const usageOf = (tokens: Tokens): Usage => {
  const { input_tokens: input = null, output_tokens: outputTokens = null } = tokens;
  const { cached_input_tokens: cacheReadTokens = null, cache_write_input_tokens: cacheWriteTokens = null } = tokens;
  const inputTokens = input === null ? null : Math.max(0, input - (cacheReadTokens ?? 0) - (cacheWriteTokens ?? 0));
  return { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens, costUsd: null };
};

/**
 * The turn's usage from lines of the session file. The stream has none for a turn that did not complete, and for a
 * follow-up only the total of the whole conversation. A record of an earlier thread gives `null`: this one has none.
 */
export const recordedUsage = (lines: ReadonlyArray<string>, threadId: string): Usage | null | undefined => {
  const record = lines
    .filter((line) => line.includes('"token_usage_record"'))
    .map(parseJson)
    .findLast(isUsageRecord);
  return record && (record.payload.thread_id === threadId ? usageOf(record.payload.turn_token_usage) : null);
};
