import { canonicalHost, describeRefusal } from "@pi-cli-subagent/system";
import type { AgentEvent } from "../model/events.ts";

/** A command that tries many hosts must not fill the outcome. */
const MOST = 10;

/**
 * A notice for each host that an agent's own sandbox says it refused. `pattern` finds the host, then any port. Every
 * match holds `words`, which are many times quicker to look for.
 */
export const refusedHosts = (output: string, words: string, pattern: RegExp): ReadonlyArray<AgentEvent> => {
  if (!output.includes(words)) return [];
  const messages = [...output.matchAll(pattern)].flatMap(([, typed = "", port]) => {
    const host = canonicalHost(typed);
    return host === undefined ? [] : describeRefusal(host, port === undefined ? undefined : Number(port));
  });
  return [...new Set(messages)].slice(0, MOST).map((message) => ({ type: "notice", kind: "host-refused", message }));
};
