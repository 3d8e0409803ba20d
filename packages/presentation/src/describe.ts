import { hasEnded, type Outcome, type RunEvent, type Usage } from "@pi-cli-subagent/core";
import { formatCost, formatDuration, oneLine } from "@pi-cli-subagent/system";

/** Some CLIs report `/bin/bash -c 'ls'` where the agent wrote `ls`. */
const SHELL_WRAPPER = /^\/(?:usr\/)?bin\/(?:ba|z)?sh -l?c (['"]?)(.*)\1$/s;

/** What the agent is doing, as one printable line; `undefined` when the event says nothing of that. */
export const describeEvent = (event: RunEvent): string | undefined => {
  if (event.type === "message") return oneLine(event.text, 200) || undefined;
  if (event.type === "notice") return oneLine(event.message, 200);
  if (event.type !== "tool" || event.status === "succeeded") return undefined;
  const what = `${event.kind === "command" ? "$" : event.name} ${event.input.slice(0, 1000).replace(SHELL_WRAPPER, "$2")}`;
  return oneLine(event.status === "started" ? what : `${event.status}: ${what}`, 200);
};

/** `codex · gpt-5 · 12.3k in, 840 out · $0.04 · 31s`, with only what is known. */
export const describeRun = ({ agent, model, usage, durationMs, status }: Outcome): string =>
  [
    agent,
    model.reported ?? model.requested,
    describeTokens(usage),
    describeCost(usage),
    status === "queued" ? null : formatDuration(durationMs),
  ]
    .flatMap((part) => (part ? [oneLine(part, 60)] : []))
    .join(" · ");

/** What became of a run that was asked to end. */
export const describeCancel = (run: Outcome): string => {
  if (run.status === "cancelled") return "cancelled";
  if (hasEnded(run)) return `had already ended: ${run.failure?.kind ?? run.status}`;
  const cause = run.warnings.find(({ kind }) => kind === "owner-stopped")?.message;
  return `was asked to end, and has not yet. ${cause ?? "Try again."}`;
};

const describeTokens = ({ inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens }: Usage): string => {
  const cached = (cacheReadTokens ?? 0) + (cacheWriteTokens ?? 0);
  const parts = [
    [inputTokens, "in"],
    [cached || null, "cached"],
    [outputTokens, "out"],
  ] as const;
  return parts.flatMap(([count, label]) => (count === null ? [] : [`${short(count)} ${label}`])).join(", ");
};

const describeCost = ({ costUsd }: Usage): string | null => (costUsd === null ? null : formatCost(costUsd));

const short = (count: number): string =>
  count < 1000 ? String(count) : count < 999_950 ? `${(count / 1000).toFixed(1)}k` : `${(count / 1e6).toFixed(2)}M`;
