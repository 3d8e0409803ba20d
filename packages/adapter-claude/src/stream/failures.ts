import type { AgentEvent, ExitStatus, Failure } from "@pi-cli-subagent/core";
import { INSTALL_SANDBOX } from "../launch/probe.ts";
import { UPDATE } from "../launch/version.ts";
import type { Result, Retry } from "./events.ts";

/** What earlier events said about a failure, which its result does not repeat. */
export interface FailureDetails {
  /** The CLI's name for the last failed request. */
  error?: string | undefined;
  /** When a usage limit ends, in seconds since 1970. */
  resetsAt?: number | undefined;
  /** How many times in a row the login was rejected. */
  rejections: number;
}

const AUTH =
  /^(authentication_failed|oauth_org_not_allowed|cloud_credential_error|account_on_hold|verification_required)$/;
const LOGIN_AT_START = /^(org_(pin|verify|signin)|gateway_|provider_not_allowed|consumer_terms)/;
/** Anthropic and gateways say this with HTTP 400 or 403, where only the words tell it from a bad request or login. */
const SPENDING_LIMIT =
  /usage limits?\b|extra usage|usage credits|spend(ing)? (limit|cap)|credit balance|budget has been exceeded/i;
/** Anthropic's whole answer to a request from a region or network that it does not serve. */
const NOT_SERVED = /Request not allowed/;

export const failureFromResult = (
  result: Result,
  details: FailureDetails,
  loginHint: string | null,
): Failure | null => {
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
    const hint = cause.includes("failed validation")
      ? "Mend that value in Claude Code's settings.json."
      : INSTALL_SANDBOX;
    return { kind: "guard-unavailable", message: cause, hint };
  }
  if (reason === "cli_version_too_old" || reason === "sideload_flags_disabled") {
    return fail("incompatible-version", UPDATE);
  }
  if (reason === "resume_target_not_found") {
    return fail("agent-error", "Claude Code no longer has that conversation. Start a new run with the whole task.");
  }
  if (status === 402 || ((status === 400 || status === 403) && SPENDING_LIMIT.test(message))) {
    return fail("rate-limited", "Raise the limit or add credit, wait until it resets, or use another login or agent.");
  }
  if (status === 403 && NOT_SERVED.test(message)) {
    return fail("agent-error", "Anthropic does not serve this region or network. Check your proxy or VPN.");
  }
  if (status === 401 || AUTH.test(details.error ?? "") || LOGIN_AT_START.test(reason)) return fail("auth", loginHint);
  if (status === 429 || details.error === "rate_limit" || details.error === "billing_error") {
    const reset = new Date((details.resetsAt ?? Number.NaN) * 1000).toJSON();
    return reset
      ? { kind: "rate-limited", message: `${message} (resets at ${reset})`, hint: `Try again after ${reset}.` }
      : fail("rate-limited", "Try again later, or with another login or agent.");
  }
  return fail("agent-error", details.error === "model_not_found" ? "Check --model, or leave it out." : null);
};

export const isRejection = ({ error_status: status, error }: Retry): boolean =>
  status === 401 || AUTH.test(error ?? "");

/** The CLI would retry a rejected key for three minutes. One retry is its chance to refresh a token. */
export const retryEvent = (retry: Retry, rejections: number, loginHint: string | null): AgentEvent => {
  const cause = [retry.error_status && `HTTP ${retry.error_status}`, retry.error !== "unknown" && retry.error]
    .filter(Boolean)
    .join(", ");
  if (rejections >= 2) {
    const message = `The provider rejected Claude Code's login (${cause}).`;
    return { type: "abort", failure: { kind: "auth", message, hint: loginHint } };
  }
  const message = `A request to the model was tried again: ${cause || "the connection failed or was cut"}.`;
  return { type: "notice", kind: "retry", message };
};

/** A CLI that rejects its arguments prints no event, and explains itself on standard error. */
export const rejectedFlag = ({ code, stderr }: ExitStatus): Failure | undefined => {
  const said = /^error: (unknown option|option '--(?!max-budget)[^']*' argument).*/m.exec(stderr)?.[0];
  if (code === 0 || said === undefined) return undefined;
  const message = `This Claude Code rejects a flag that the run depends on: ${said}`;
  return { kind: "incompatible-version", message, hint: UPDATE };
};
