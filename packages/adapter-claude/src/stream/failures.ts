import type { AgentEvent, ExitStatus, Failure } from "@pi-cli-subagent/core";
import { INSTALL_SANDBOX } from "../launch/probe.ts";
import type { Result, Retry } from "./events.ts";

/** What earlier events said about a failure, which its result does not repeat. */
export interface Clues {
  /** The CLI's name for the last failed request. */
  error?: string | undefined;
  /** When a usage limit ends, in seconds since 1970. */
  resetsAt?: number | undefined;
}

const AUTH =
  /^(authentication_failed|oauth_org_not_allowed|cloud_credential_error|account_on_hold|verification_required)$/;
const LOGIN_AT_START = /^(org_(pin|verify|signin)|gateway_|provider_not_allowed|consumer_terms)/;

export const failureOf = (result: Result, clues: Clues, loginHint: string | null): Failure | null => {
  // `subtype: "success"` with `is_error` is how a failed request ends.
  if (!result.is_error && result.subtype === "success") return null;
  const { subtype, api_error_status: status } = result;
  const reason = result.startup_failure_reason ?? "";
  const errors = (result.errors ?? []).filter((error) => !error.startsWith("[ede_diagnostic]"));
  const message = errors.join("\n") || result.result || `Claude Code stopped before it had answered (${subtype}).`;
  const fail = (kind: Failure["kind"], hint: string | null): Failure => ({ kind, message, hint });

  if (subtype === "error_max_budget_usd") return fail("over-budget", "Raise --max-cost, or narrow the task.");
  if (subtype === "error_max_structured_output_retries") {
    return fail("invalid-output", "The last attempt is kept in `text`. Try again, or with a simpler schema.");
  }
  if (reason === "sandbox_required_unavailable") {
    // Its own advice is to turn the guard off.
    const cause = message.replace(/\s*Set sandbox\.failIfUnavailable=false[^.]*\./, "");
    return { kind: "guard-unavailable", message: cause, hint: INSTALL_SANDBOX };
  }
  if (reason === "cli_version_too_old" || reason === "sideload_flags_disabled") {
    return fail("incompatible-version", UPDATE);
  }
  if (reason === "resume_target_not_found") {
    return fail("agent-error", "Claude Code no longer has that conversation. Start a new run with the whole task.");
  }
  if (status === 401 || AUTH.test(clues.error ?? "") || LOGIN_AT_START.test(reason)) return fail("auth", loginHint);
  if (status === 429 || clues.error === "rate_limit" || clues.error === "billing_error") {
    const reset = new Date((clues.resetsAt ?? Number.NaN) * 1000).toJSON();
    return reset
      ? { kind: "rate-limited", message: `${message} (resets at ${reset})`, hint: `Try again after ${reset}.` }
      : fail("rate-limited", "Try again later, or with another login or agent.");
  }
  return fail("agent-error", clues.error === "model_not_found" ? "Check --model, or leave it out." : null);
};

/** The CLI would retry a rejected key for three minutes. One retry is its chance to refresh a token. */
export const retryEvent = (retry: Retry, loginHint: string | null): AgentEvent => {
  const { attempt, error_status: status, error } = retry;
  const cause = status ? `HTTP ${status}, ${error ?? "unknown"}` : "the connection failed or was cut";
  if ((status === 401 || AUTH.test(error ?? "")) && (attempt ?? 0) >= 2) {
    const message = `The provider rejected Claude Code's login (${status ? cause : error}).`;
    return { type: "abort", failure: { kind: "auth", message, hint: loginHint } };
  }
  return { type: "notice", kind: "retry", message: `A request to the model was tried again: ${cause}.` };
};

const UPDATE = "Update Claude Code with `claude update`, then check it with `subagent verify claude`.";

/** What the CLI says on standard error alone. */
export const exitEvents = ({ code, stderr }: ExitStatus, hasSpoken: boolean): AgentEvent[] => {
  const rejected = /^error: (unknown option|option '--(?!max-budget|model|effort)[^']*' argument).*/m.exec(stderr);
  if (rejected && code !== 0 && !hasSpoken) {
    const message = `This Claude Code rejects a flag that the run depends on: ${rejected[0]}`;
    return [{ type: "finished", failure: { kind: "incompatible-version", message, hint: UPDATE } }];
  }
  const ignored = /^Warning: (.*--effort.*)/m.exec(stderr)?.[1];
  return ignored ? [{ type: "notice", kind: "effort-ignored", message: ignored }] : [];
};
