import { hasEnded } from "@pi-cli-subagent/core";
import { clip } from "@pi-cli-subagent/presentation/wrap";
import type { Progress } from "../progress.ts";
import { clean, hang, type Look } from "./lines.ts";
import { drawSummary } from "./summary.ts";

/** Each run's state and the last things it did. Several runs share the room. */
export const drawProgress = ({ runs, tails }: Progress, look: Look): string[] => {
  const shown = Math.ceil((look.expanded ? 20 : 4) / runs.length);
  return runs.flatMap((run) => [
    ...drawSummary(run, look),
    ...hang("  ", look.width, (room) =>
      (hasEnded(run) ? [] : (tails[run.id] ?? []))
        .slice(-shown)
        .map((line) => look.theme.fg("dim", clip(clean(line), room))),
    ),
  ]);
};

/** What stands above the editor during a dispatch by hand. */
export const drawPanel = (progress: Progress, hint: string, look: Look): string[] => {
  const { theme, width } = look;
  const rule = theme.fg("border", "─".repeat(width));
  const body = (room: number): string[] => [
    ...(progress.runs.length > 0 ? drawProgress(progress, { ...look, width: room }) : [clip("Starting…", room)]),
    theme.fg("muted", clip(hint, room)),
  ];
  return [rule, ...hang(" ", width, body)];
};
