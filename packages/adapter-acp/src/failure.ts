import { RequestError } from "@agentclientprotocol/sdk";
import type { PluginFailure } from "@pi-cli-subagent/plugin-host";

/** Ends the conversation with this failure. */
export class Refusal extends Error {
  readonly failure: PluginFailure;

  constructor(kind: PluginFailure["kind"], message: string, hint?: string) {
    super(message);
    this.failure = { kind, message, hint };
  }
}

const LOGIN_HINT = "Log in with the agent itself, then name its key in `loginEnv` or its file in `loginFiles`.";

export const NO_ANSWER = {
  kind: "missing-result",
  message: "The agent finished without an answer.",
  hint: "Resume the run and ask for the rest.",
} satisfies PluginFailure;

const AUTH_REQUIRED = -32000;
const INVALID_REQUEST = -32600;

/** `undefined` when the agent said nothing: its exit status then says more. */
export const failureFromError = (error: unknown, loginHint?: string): PluginFailure | undefined => {
  if (error instanceof Refusal) return error.failure;
  if (!(error instanceof RequestError)) return undefined;
  const { code, data } = error;
  const details = data === undefined || data === null ? "" : ` ${JSON.stringify(data).slice(0, 1000)}`;
  return failureFromText(`${error.message}${details}`, loginHint, code);
};

/** The protocol has no code for a provider's error, so most agents pass on only its words. */
export const failureFromText = (message: string, loginHint: string = LOGIN_HINT, code?: number): PluginFailure => {
  if (code === 429 || /\b429\b|rate.?limit|too many requests|quota/i.test(message)) {
    return { kind: "rate-limited", message, hint: "Wait, or choose another model." };
  }
  const saysAuth = /\b401\b|unauthori[sz]ed|unauthenticated|authentication|api.?key/i.test(message);
  if (code === AUTH_REQUIRED || code === 401 || code === 403 || saysAuth) {
    return { kind: "auth", message, hint: loginHint };
  }
  return { kind: code === INVALID_REQUEST ? "malformed-stream" : "agent-error", message };
};
