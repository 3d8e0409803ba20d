import type { Outcome, Usage } from "@pi-cli-subagent/core";
import { totalTokens } from "@pi-cli-subagent/core/internal";
import { formatCost, formatCount, formatDuration, oneLine } from "@pi-cli-subagent/system";

/** What a run used, as text. What is not known is `null`. */
export interface RunFacts {
  readonly model: string | null;
  /** All kinds together: `53,140`. */
  readonly tokens: string | null;
  readonly cost: string | null;
  readonly time: string | null;
}

export const runFacts = ({ model, usage, durationMs }: Outcome): RunFacts => {
  const tokens = totalTokens(usage);
  return {
    model: model.reported ?? model.requested,
    tokens: tokens === null ? null : formatCount(tokens),
    cost: usage.costUsd === null ? null : formatCost(usage.costUsd),
    time: durationMs > 0 ? formatDuration(durationMs) : null,
  };
};

/** `codex`, `gpt-5`, `12.3k in, 840 out`, `$0.04`, `31s`, with only what is known. */
export const summaryParts = (run: Outcome): string[] => {
  const { model, cost, time } = runFacts(run);
  const opened = [...(run.allowed?.web ? ["web search"] : []), ...(run.allowed?.hosts ?? [])];
  const allowed = opened.length > 0 ? `allowed ${opened.join(", ")}` : null;
  const parts = [run.agent, model, allowed, describeTokens(run.usage), cost, run.status === "queued" ? null : time];
  return parts.flatMap((part) => (part && oneLine(part, 60)) || []);
};

/** `succeeded · codex · gpt-5 · 31s`. */
export const describeRun = (run: Outcome): string => [run.status, ...summaryParts(run)].join(" · ");

const describeTokens = ({ inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens }: Usage): string => {
  const cached = (cacheReadTokens ?? 0) + (cacheWriteTokens ?? 0);
  const parts = [
    [inputTokens, "in"],
    [cached || null, "cached"],
    [outputTokens, "out"],
  ] as const;
  return parts.flatMap(([amount, label]) => (amount === null ? [] : [`${abbreviate(amount)} ${label}`])).join(", ");
};

export const abbreviate = (amount: number): string =>
  amount < 1000
    ? String(amount)
    : amount < 999_950
      ? `${(amount / 1000).toFixed(1)}k`
      : `${(amount / 1e6).toFixed(2)}M`;
