import { type Host, RunError } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";

/** Before `exec` these still count, and beat the permission profile or another guard. */
const LOOSENS =
  /^(-s.*|--(sandbox|yolo|full-auto|approve-for-me|dangerously-bypass-approvals-and-sandbox|add-dir|search|enable|remote|cloud|worktree)(=.*)?|(-c|--config=)?sandbox_mode\s*=.*)$/s;

export const checkPreset = ({ commandArgs = [] }: Host): Effect.Effect<void, RunError> => {
  const found = commandArgs.find((arg) => LOOSENS.test(arg));
  return found === undefined
    ? Effect.void
    : Effect.fail(
        new RunError({
          kind: "guard-unavailable",
          message: `This agent's command has ${JSON.stringify(found)}, which can undo a guard.`,
          hint: "Remove it from `command` in your settings.",
        }),
      );
};
