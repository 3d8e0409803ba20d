import { DURATION_FORM, isLimit, parseDuration } from "@pi-cli-subagent/runtime/apps";
import { CLAUDE_CODE, CODEX } from "./clients.ts";
import type { Host } from "./host.ts";

/** The client's own timeout for a call, for a user who has changed it. */
const TIMEOUT_VARIABLE = "SUBAGENT_MCP_TIMEOUT";

const MINUTE = 60_000;

/** How long this client waits for one call, in milliseconds. The protocol has no way to ask. */
export const clientTimeout = (client: string | undefined, env: Host["env"]): number => {
  const stated = env[TIMEOUT_VARIABLE] ?? "";
  if (isLimit(stated)) return parseDuration(stated) ?? Number.POSITIVE_INFINITY;
  if (client === CODEX) return 5 * MINUTE;
  if (client !== CLAUDE_CODE) return MINUTE;
  // Claude Code's servers inherit its own setting. Without one it waits for more than a day.
  const own = Number(env.MCP_TOOL_TIMEOUT);
  return own > 0 ? own : 24 * 60 * MINUTE;
};

/** Whether we were told the client's timeout. Otherwise `clientTimeout` is its default, which the user may have changed. */
export const knowsTimeout = (client: string | undefined, env: Host["env"]): boolean =>
  client === CLAUDE_CODE || isLimit(env[TIMEOUT_VARIABLE] ?? "");

export const timeoutProblem = (env: Host["env"]): string | undefined => {
  const stated = env[TIMEOUT_VARIABLE];
  return stated && !isLimit(stated) ? `${TIMEOUT_VARIABLE} is ignored: it must be ${DURATION_FORM}.` : undefined;
};

/** When to answer, so that the answer arrives before the client gives up. */
export const answerDeadline = (timeoutMs: number): number =>
  timeoutMs - Math.min(Math.max(timeoutMs / 6, 2000), timeoutMs / 2, 20_000);

/**
 * Whether a `notifications/cancelled` came from the client's timer and not from its user. The SDKs say so in the
 * reason. Codex gives both the same reason, so there the sign is the moment: a timer fires at `knownMs`, or where
 * that is unknown, on a round number.
 */
export const isTimeout = (reason: unknown, elapsedMs: number, knownMs?: number): boolean => {
  if (typeof reason === "string" && /timed?[ _-]?out|deadline/i.test(reason)) return true;
  const nearest = elapsedMs < 45_000 ? MINUTE / 2 : Math.round(elapsedMs / MINUTE) * MINUTE;
  return Math.abs(elapsedMs - (knownMs ?? nearest)) <= 250;
};
