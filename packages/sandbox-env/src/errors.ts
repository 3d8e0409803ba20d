import { RunError } from "@pi-cli-subagent/core";

export const guardUnavailable = (message: string, hint: string | null): RunError =>
  new RunError({ kind: "guard-unavailable", message, hint });

export const cannotStart = (
  file: string,
  reason: string,
  hint: string | null = "Check that it runs by hand.",
): RunError => new RunError({ kind: "spawn-failed", message: `Cannot start ${file}: ${reason}.`, hint });
