import type { RunHost, Variables, Warning } from "@pi-cli-subagent/core";
import {
  addressKind,
  bypassesProxy,
  canonicalHost,
  formatHostRule,
  type HostRule,
  hostRules,
} from "@pi-cli-subagent/system";
import type { ProxyRules } from "./permissions.ts";

export interface OpenHosts {
  readonly proxy: ProxyRules;
  /** What was asked for, and what Codex opens with it. */
  readonly hosts: ReadonlyArray<string>;
  /** False where commands can reach the user's own proxy, and through it any host. */
  readonly isClosed: boolean;
  readonly warnings: ReadonlyArray<Warning>;
}

export const NO_HOSTS: OpenHosts = {
  proxy: { domains: [], usesUserProxy: false },
  hosts: [],
  isClosed: true,
  warnings: [],
};

const anyPort = (rule: HostRule): string => formatHostRule({ ...rule, port: undefined });

const warnOf = (kind: string, hosts: ReadonlyArray<string>, say: (list: string) => string): ReadonlyArray<Warning> =>
  hosts.length === 0 ? [] : [{ kind, message: say([...new Set(hosts)].join(", ")) }];

/** The hosts of the proxies that the user's variables name. */
const userProxies = (env: Variables): ReadonlyArray<string> =>
  Object.entries(env).flatMap(([name, address]) => {
    const typed = /^(https?|all)_proxy$/i.test(name) && /^(?:.*(?:\/\/|@))?(\[[^\]]*\]|[^:/]+)/s.exec(address)?.[1];
    const host = typed && canonicalHost(typed);
    return host === "localhost" ? ["127.0.0.1", "::1"] : host || [];
  });

/** The policy's hosts as Codex can open them, with a warning for each way in which that is more or less. */
export const openHosts = ({ policy: { allowHosts = [] }, commandEnv }: RunHost): OpenHosts => {
  const rules = hostRules(allowHosts);
  const domains = [...new Set(rules.map(anyPort))];
  const widened = domains.filter((domain) => !allowHosts.includes(domain));
  const names = rules.filter(({ host }) => addressKind(host) === undefined);

  // Codex connects to a loopback or private address directly. For the rest it ignores NO_PROXY.
  const proxies = userProxies(commandEnv);
  const remote = proxies.length === 0 ? [] : rules.filter(({ host }) => (addressKind(host) ?? "public") === "public");
  const exempt = remote.filter(({ host, port = 443 }) => bypassesProxy(commandEnv, { host, port }));
  const usesUserProxy = exempt.length < remote.length;
  const exposed = proxies.filter((proxy) =>
    rules.some(({ host, isWildcard }) => (isWildcard ? proxy.endsWith(`.${host}`) : proxy === host)),
  );
  return {
    proxy: { domains, usesUserProxy },
    hosts: [...allowHosts, ...widened],
    isClosed: exposed.length === 0,
    warnings: [
      ...warnOf(
        "weaker-guard",
        widened,
        (list) => `Codex cannot open one port alone, so every port of ${list} is open.`,
      ),
      ...warnOf(
        "weaker-guard",
        exposed,
        (list) => `Your proxy is on ${list}, so commands may reach any host through it.`,
      ),
      ...warnOf(
        "weaker-guard",
        names.map(anyPort),
        (list) =>
          `Codex does not check where a name leads, so the owner of ${list} can point it at this machine or your network.`,
      ),
      ...warnOf(
        "host-unreachable",
        usesUserProxy ? exempt.map(anyPort) : [],
        (list) =>
          `Codex sends ${list} through your proxy, in spite of NO_PROXY, because another allowed host needs it.`,
      ),
    ],
  };
};
