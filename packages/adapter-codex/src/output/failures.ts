import type { AgentEvent, ExitStatus, Failure, Login } from "@pi-cli-subagent/core";
import { oneLine, parseJson } from "@pi-cli-subagent/core/internal";
import { tableOf, textOf } from "../table.ts";

// `codex exec` gives errors as text alone, so their kind is read from its wording.

export const UNAUTHORIZED = /\bstatus:? 401\b/;
const AUTH =
  /\bstatus:? 40[13]\b|^Missing environment variable|access token could not be refreshed|not logged in|(log|sign) ?in again|login is required/i;
const RATE_LIMIT = /\bstatus:? 429\b|usage limit|rate.limit|quota exceeded|out of credits|spend cap/i;
const RESET = /try again (at|in) ([^\n]{1,60}?)\.?(?:$|\. |\n)/i;
const REJECTED_FLAG =
  /^error: (unexpected argument|unrecognized subcommand|invalid value)|unknown feature (flag|key)|unknown configuration field .* for -c/im;
const BROKEN_SANDBOX = /\bbwrap: |bubblewrap is unavailable|sandbox-exec: |sandbox helper failed/;

/** Why a turn failed. */
export const turnFailure = (said: string, login: Login): Failure => {
  // For some statuses Codex passes on the provider's whole body.
  const message = textOf(tableOf(tableOf(parseJson(said)).error).message) ?? said;
  if (AUTH.test(message)) return { kind: "auth", message, hint: login.hint ?? null };
  if (RATE_LIMIT.test(message)) {
    const reset = RESET.exec(message);
    const hint = reset ? `The limit resets ${reset[1]} ${reset[2]}.` : "Try again later, or with another agent.";
    return { kind: "rate-limited", message, hint };
  }
  const isTooLong = message.includes("context window");
  return { kind: "agent-error", message, hint: isTooLong ? "Narrow the task, or attach less." : null };
};

export const sandboxFailure = (said: string): Failure => ({
  kind: "guard-unavailable",
  message: `Codex's sandbox cannot start here: ${said}`,
  hint:
    "On Linux it needs user namespaces. On Ubuntu 24.04, allow them with " +
    "`sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`; in Docker, with `--security-opt seccomp=unconfined`.",
});

/** Why Codex ended before its turn, where its standard error says. */
export const startFailure = ({ code, stderr }: ExitStatus, login: Login): Failure | undefined => {
  if (code === 0 || code === null) return undefined;
  if (REJECTED_FLAG.test(stderr)) {
    return {
      kind: "incompatible-version",
      message: `This version of Codex rejects an argument that a guard needs: ${stderr}`,
      hint: "Update Codex and pi-cli-subagent, then run `subagent verify codex`.",
    };
  }
  if (BROKEN_SANDBOX.test(stderr)) return sandboxFailure(stderr);
  if (stderr.includes("no rollout found")) {
    const message = `Codex does not have that conversation: ${stderr}`;
    return { kind: "agent-error", message, hint: "Use the same CODEX_HOME as before, or start a new run." };
  }
  if (AUTH.test(stderr)) return { kind: "auth", message: stderr, hint: login.hint ?? null };
  return /^Error\b.*\b(config|provider)/im.test(stderr)
    ? { kind: "agent-error", message: stderr, hint: "Mend Codex's configuration; `codex doctor` checks it." }
    : undefined;
};

/** Codex logs a patch or a command that it refuses, and leaves it out of its stream. */
export const refusals = (stderr: string): ReadonlyArray<AgentEvent> =>
  [...stderr.matchAll(/ ERROR codex_core::tools::router: error=(.*\breject.*)/gi)].map(([, logged = ""]) => {
    const reason = /Rejected\(\\"(.*)\\"\)/.exec(logged)?.[1] ?? logged;
    return { type: "notice", kind: "refused", message: `Codex refused a tool call: ${oneLine(reason, 300)}` };
  });
