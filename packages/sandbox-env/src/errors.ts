import { RunError } from "@pi-cli-subagent/core";

export const cannotStart = (
  file: string,
  reason: string,
  hint: string | null = "Check that it runs by hand.",
): RunError => new RunError({ kind: "spawn-failed", message: `Cannot start ${file}: ${reason}.`, hint });
