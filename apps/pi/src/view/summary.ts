import type { Outcome } from "@pi-cli-subagent/core";
import { describeRun } from "@pi-cli-subagent/presentation";
import { hasLeftOutWork } from "@pi-cli-subagent/runtime/apps";
import { oneLine } from "@pi-cli-subagent/system";
import stringWidth from "string-width";
import { count } from "./change.ts";
import { clip, hang, type Look } from "./lines.ts";

export const MARKS = {
  succeeded: ["success", "✓"],
  failed: ["error", "✗"],
  cancelled: ["warning", "■"],
  running: ["accent", "…"],
  queued: ["muted", "·"],
} as const;

/**
 * `✓ codex · gpt-5 · 12.3k in, 840 out · 31s`. Collapsed, it saves a line where it can, by counting cached tokens as
 * input and then by leaving out the cost, which Pi's footer has.
 */
export const summary = (run: Outcome, look: Look): string[] => {
  const { inputTokens, cacheReadTokens, cacheWriteTokens } = run.usage;
  const cached = (cacheReadTokens ?? 0) + (cacheWriteTokens ?? 0);
  const input = cached > 0 ? (inputTokens ?? 0) + cached : inputTokens;
  const folded = { ...run.usage, inputTokens: input, cacheReadTokens: null, cacheWriteTokens: null };
  return (look.expanded ? [run.usage] : [run.usage, folded, { ...folded, costUsd: null }])
    .map((usage) => flow({ ...run, usage }, look))
    .reduce((best, lines) => (lines.length < best.length ? lines : best));
};

/** Broken between its parts where it does not fit. */
const flow = (run: Outcome, { theme, width }: Look): string[] => {
  const { status, failure, warnings, workspace } = run;
  const [color, mark] = MARKS[status];
  const isCheckRed = workspace?.check && workspace.check.exitCode !== 0;
  const parts = [
    ...(status === "succeeded" ? [] : [theme.fg(color, oneLine(failure?.kind ?? status, 30))]),
    ...describeRun(run)
      .split(" · ")
      .filter((part) => part !== "" && part !== "0ms")
      .map((part) => theme.fg("muted", part)),
    ...(workspace?.files.length ? [theme.fg("muted", count(workspace.files.length, "file"))] : []),
    ...(workspace && hasLeftOutWork(workspace) ? [theme.fg("warning", "files left out")] : []),
    ...(isCheckRed ? [theme.fg("error", "check failed")] : []),
    ...(warnings.length > 0 ? [theme.fg("warning", count(warnings.length, "warning"))] : []),
  ];
  return hang(`${theme.fg(color, mark)} `, width, (room) => {
    const lines: string[] = [];
    for (const part of parts) {
      const joined = `${lines.at(-1)}${theme.fg("dim", " · ")}${part}`;
      if (lines.length > 0 && stringWidth(joined) <= room) lines[lines.length - 1] = joined;
      else lines.push(clip(part, room));
    }
    return lines;
  });
};
