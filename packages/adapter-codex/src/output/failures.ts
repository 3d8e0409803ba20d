import type { AgentEvent, ExitStatus, Failure, Login } from "@pi-cli-subagent/core";
import { objectAt, oneLine, parseJson } from "@pi-cli-subagent/system";
import { nonEmptyString } from "../table.ts";

// `codex exec` gives errors as text alone, so their kind is read from its wording.

export const UNAUTHORIZED = /\bstatus:? 401\b/;
const AUTH =
  /\bstatus:? 401\b|^Missing environment variable|access token could not be refreshed|not logged in|(log|sign) ?in again|login is required/i;
const FORBIDDEN = /\bstatus:? 403\b/;
/** AWS and Google answer 403 for a bad credential. From OpenAI, a 403 means that the login was accepted. */
const BAD_CREDENTIAL = /\b(security token|bearer token|api.key|credentials?|signature|authenticat\w+)\b/i;
/** Refusals that another login of the same account does not mend, whatever their status. */
const OTHER_CAUSES: ReadonlyArray<readonly [pattern: RegExp, hint: string]> = [
  [
    /unsupported_country|country, region, or territory|restricted region/i,
    "The provider does not serve the region that the request came from. Check your VPN or proxy, or use another agent.",
  ],
  [
    /ip_not_authorized|IP (address )?(is )?not (authorized|allowed)/i,
    "The account takes requests from listed IP addresses only. Use an allowed network, or ask its administrator.",
  ],
  [
    /(not|n't) have access to (the )?model|must be verified to use/i,
    "This account cannot use that model. Choose another with --model, or ask its administrator.",
  ],
];
const NO_CREDIT = /\bstatus:? 402\b|quota exceeded|exceeded your current quota|out of credits|spend cap/i;
const RATE_LIMIT = /\bstatus:? 429\b|usage limit|rate.limit/i;
const RESET = /try again (at|in) ([^\n]{1,60}?)\.?(?:$|\. |\n)/i;
const REJECTED_FLAG =
  /^error: (unexpected argument|unrecognized subcommand|invalid value)|unknown feature (flag|key)|unknown configuration field .* for -c/im;
const BROKEN_SANDBOX = /\bbwrap: |bubblewrap is unavailable|sandbox-exec: |sandbox helper failed/;
/** What bubblewrap says where the machine forbids its namespaces, or what it does first in them. */
const NO_NAMESPACES = /namespace|[ug]id map|setgroups|loopback: |\bbwrap: .*(mount proc|slave|not permitted)/i;

/** Why a turn failed. */
export const turnFailure = (said: string, login: Login): Failure => {
  // For some statuses Codex passes on the provider's whole body.
  const message = nonEmptyString(objectAt(parseJson(said), "error").message) ?? said;
  const otherCause = OTHER_CAUSES.find(([pattern]) => pattern.test(said));
  if (otherCause) return { kind: "agent-error", message, hint: otherCause[1] };
  if (RATE_LIMIT.test(message) || NO_CREDIT.test(message)) {
    const reset = RESET.exec(message);
    const advice = NO_CREDIT.test(message)
      ? "Check the account's credit and spending limit, or use another agent."
      : "Try again later, or with another agent.";
    return { kind: "rate-limited", message, hint: reset ? `The limit resets ${reset[1]} ${reset[2]}.` : advice };
  }
  if (AUTH.test(message) || (FORBIDDEN.test(message) && BAD_CREDENTIAL.test(message))) {
    return { kind: "auth", message, hint: login.hint ?? null };
  }
  if (FORBIDDEN.test(message)) {
    const hint = "The provider or a proxy refused the request. Check the account's permissions, and your VPN or proxy.";
    return { kind: "agent-error", message, hint };
  }
  const isTooLong = message.includes("context window");
  return { kind: "agent-error", message, hint: isTooLong ? "Narrow the task, or attach less." : null };
};

export const sandboxFailure = (said: string): Failure => ({
  kind: "guard-unavailable",
  message: `Codex's sandbox cannot start here: ${said}`,
  hint: NO_NAMESPACES.test(said)
    ? "On Linux it needs user namespaces. On Ubuntu 24.04, allow them with " +
      "`sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`; in Docker, with `--security-opt seccomp=unconfined`."
    : "Mend what the message names, or update Codex. `codex sandbox -- true` tries its sandbox alone.",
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
  if (AUTH.test(stderr) || FORBIDDEN.test(stderr)) return turnFailure(stderr, login);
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
