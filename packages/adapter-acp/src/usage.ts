import type { PluginEvent } from "@pi-cli-subagent/plugin-host";
import type { Answer } from "./messages.ts";

/** Agents differ on whether input includes the cache, and output the thinking. The total tells which. */
export const usageOf = (usage: NonNullable<Answer["usage"]>): Extract<PluginEvent, { type: "usage" }>["usage"] => {
  const { inputTokens, outputTokens, totalTokens, thoughtTokens = 0, cachedReadTokens, cachedWriteTokens } = usage;
  const cached = (cachedReadTokens ?? 0) + (cachedWriteTokens ?? 0);
  const beyond = totalTokens === undefined ? cached + thoughtTokens : totalTokens - inputTokens - outputTokens;
  const isCacheApart = beyond === cached + thoughtTokens || beyond === cached || inputTokens < cached;
  const isThoughtApart = beyond - (isCacheApart ? cached : 0) >= thoughtTokens;
  return {
    inputTokens: isCacheApart ? inputTokens : inputTokens - cached,
    cacheReadTokens: cachedReadTokens,
    cacheWriteTokens: cachedWriteTokens,
    outputTokens: outputTokens + (isThoughtApart ? thoughtTokens : 0),
  };
};
