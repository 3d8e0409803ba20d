import {
  formatHostRule,
  hostRules,
  matchesHost,
  PROXY_VARIABLES,
  pickVariables,
  proxiesIn,
} from "@pi-cli-subagent/system";
import type { Agent } from "../adapter/agent.ts";
import type { Allowed, Warning } from "../model/outcome.ts";
import type { Policy } from "../model/sandbox.ts";

/** Compares what the policy asks to open with what was opened, so that neither flag is ever ignored in silence. */
export const reportAllowed = (
  agent: string,
  { allowHosts = [], web = false }: Policy,
  opened: Partial<Allowed> = {},
): { readonly allowed: Allowed | undefined; readonly warnings: ReadonlyArray<Warning> } => {
  const allowed = { hosts: opened.hosts ?? [], web: opened.web ?? false };
  const left = allowHosts.filter((host) => !allowed.hosts.includes(host));
  const messages = [
    ...(left.length > 0 ? [`--allow-host has no effect on ${agent} here, for ${left.join(", ")}.`] : []),
    ...(web && !allowed.web ? [`--web has no effect on ${agent} here.`] : []),
  ];
  return {
    allowed: allowed.hosts.length > 0 || allowed.web ? allowed : undefined,
    warnings: messages.map((message) => ({ kind: "not-allowed", message })),
  };
};

/** Warns where one of the opened hosts is the user's own proxy, since that leads to every other host. */
export const openProxyWarnings = (
  { host, login }: Pick<Agent, "host" | "login">,
  opened: ReadonlyArray<string> = [],
): ReadonlyArray<Warning> => {
  const rules = hostRules(opened);
  const open = [pickVariables(host, PROXY_VARIABLES), { ...login.settings, ...login.credentials }]
    .flatMap(proxiesIn)
    .filter(
      ({ host, port }) =>
        // A whole loopback address is no rule that a user can give, but an agent's sandbox may open it.
        opened.includes(formatHostRule({ host, port: undefined, isWildcard: false })) ||
        rules.some((rule) => matchesHost(rule, host, port ?? rule.port ?? 0)),
    );
  const list = [...new Set(open.map(({ host }) => host))].join(", ");
  return list
    ? [{ kind: "weaker-guard", message: `Your proxy is on ${list}, so commands may reach any host through it.` }]
    : [];
};
