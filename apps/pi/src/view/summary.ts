import type { Outcome } from "@pi-cli-subagent/core";
import { count, viewOutcome } from "@pi-cli-subagent/presentation";
import { clip } from "@pi-cli-subagent/presentation/wrap";
import { oneLine } from "@pi-cli-subagent/system";
import stringWidth from "string-width";
import { hang, type Look, THEME_COLORS } from "./lines.ts";

/**
 * `✓ codex · gpt-5 · 12.3k in, 840 out · 31s`. Collapsed, it saves a line where it can, by counting cached tokens as
 * input and then by leaving out the cost, which Pi's footer has.
 */
export const drawSummary = (run: Outcome, look: Look): string[] => {
  const { inputTokens, cacheReadTokens, cacheWriteTokens } = run.usage;
  const cached = (cacheReadTokens ?? 0) + (cacheWriteTokens ?? 0);
  const input = cached > 0 ? (inputTokens ?? 0) + cached : inputTokens;
  const folded = { ...run.usage, inputTokens: input, cacheReadTokens: null, cacheWriteTokens: null };
  return (look.expanded ? [run.usage] : [run.usage, folded, { ...folded, costUsd: null }])
    .map((usage) => summaryLines({ ...run, usage }, look))
    .reduce((best, lines) => (lines.length < best.length ? lines : best));
};

/** The summary, with line breaks only between its parts. */
const summaryLines = (run: Outcome, { theme, width }: Look): string[] => {
  const { status, summary, warnings, change, check } = viewOutcome(run);
  const color = THEME_COLORS[status.color];
  const parts = [
    ...(run.status === "succeeded" ? [] : [theme.fg(color, oneLine(status.label, 30))]),
    ...summary.map((part) => theme.fg("muted", part)),
    ...(change?.files.length ? [theme.fg("muted", count(change.files.length, "file"))] : []),
    ...(change?.hasLeftOutWork ? [theme.fg("warning", "files left out")] : []),
    ...(check && check.result !== "passed" ? [theme.fg("error", "check failed")] : []),
    ...(warnings.length > 0 ? [theme.fg("warning", count(warnings.length, "warning"))] : []),
  ];
  return hang(`${theme.fg(color, status.mark)} `, width, (room) => {
    const lines: string[] = [];
    for (const part of parts) {
      const joined = `${lines.at(-1)}${theme.fg("dim", " · ")}${part}`;
      if (lines.length > 0 && stringWidth(joined) <= room) lines[lines.length - 1] = joined;
      else lines.push(clip(part, room));
    }
    return lines;
  });
};
