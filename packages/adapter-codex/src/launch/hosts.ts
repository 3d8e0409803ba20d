import type { RunHost, Warning } from "@pi-cli-subagent/core";
import {
  addressKind,
  bypassesProxy,
  formatHostRule,
  type HostRule,
  hostRules,
  proxiesIn,
} from "@pi-cli-subagent/system";
import type { ProxyRules } from "./permissions.ts";

export interface OpenHosts {
  readonly proxy: ProxyRules;
  /** What was asked for, and what Codex opens with it. */
  readonly hosts: ReadonlyArray<string>;
  readonly warnings: ReadonlyArray<Warning>;
}

export const NO_HOSTS: OpenHosts = {
  proxy: { domains: [], usesUserProxy: false },
  hosts: [],
  warnings: [],
};

const anyPort = (rule: HostRule): string => formatHostRule({ ...rule, port: undefined });

const warnOf = (kind: string, hosts: ReadonlyArray<string>, say: (list: string) => string): ReadonlyArray<Warning> =>
  hosts.length === 0 ? [] : [{ kind, message: say([...new Set(hosts)].join(", ")) }];

/** The policy's hosts as Codex can open them, with a warning for each way in which that is more or less. */
export const openHosts = ({ policy: { allowHosts = [] }, commandEnv }: RunHost): OpenHosts => {
  const rules = hostRules(allowHosts);
  const domains = [...new Set(rules.map(anyPort))];
  const widened = domains.filter((domain) => !allowHosts.includes(domain));
  const names = rules.filter(({ host }) => addressKind(host) === undefined);

  // Codex connects to a loopback or private address directly. For the rest it ignores NO_PROXY.
  const proxies = proxiesIn(commandEnv);
  const remote = proxies.length === 0 ? [] : rules.filter(({ host }) => (addressKind(host) ?? "public") === "public");
  const exempt = remote.filter(({ host, port = 443 }) => bypassesProxy(commandEnv, { host, port }));
  const usesUserProxy = exempt.length < remote.length;
  return {
    proxy: { domains, usesUserProxy },
    hosts: [...allowHosts, ...widened],
    warnings: [
      ...warnOf(
        "weaker-guard",
        widened,
        (list) => `Codex cannot open one port alone, so every port of ${list} is open.`,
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
