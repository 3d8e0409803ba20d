import type { Outcome } from "@pi-cli-subagent/core";
import { oneLine } from "@pi-cli-subagent/core/internal";
import { describeRun } from "@pi-cli-subagent/runtime/apps";
import stringWidth from "string-width";
import { clip, hang, type Look } from "./lines.ts";

export const MARKS = {
  succeeded: ["success", "✓"],
  failed: ["error", "✗"],
  cancelled: ["warning", "■"],
  running: ["accent", "…"],
  queued: ["muted", "·"],
} as const;

/** `✓ codex · gpt-5 · 12.3k in, 840 out · 31s`, broken between its parts where it does not fit. */
export const summary = (run: Outcome, { theme, width }: Look): string[] => {
  const { status, failure, warnings, workspace } = run;
  const [color, mark] = MARKS[status];
  const isCheckRed = workspace?.check && workspace.check.exitCode !== 0;
  const parts = [
    ...(status === "succeeded" ? [] : [theme.fg(color, oneLine(failure?.kind ?? status, 30))]),
    ...describeRun(run)
      .split(" · ")
      .filter((part) => part !== "" && part !== "0ms")
      .map((part) => theme.fg("muted", part)),
    ...(isCheckRed ? [theme.fg("error", "check failed")] : []),
    ...(warnings.length > 0
      ? [theme.fg("warning", `${warnings.length} warning${warnings.length > 1 ? "s" : ""}`)]
      : []),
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
