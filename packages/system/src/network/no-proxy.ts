import { addressKind, isInRange } from "./address.ts";
import { hostRules } from "./host-rule.ts";

interface Target {
  readonly host: string;
  readonly port: number;
}

/** An entry of `NO_PROXY` is `*`, a range of addresses, or a host with all names below it and perhaps a port. */
const isExempt = (entry: string, { host, port }: Target): boolean => {
  if (entry === "*" || entry === host) return true;
  if (entry.includes("/")) return isInRange(entry, host);
  const [, name, digits] = /^(?:\*?\.)?\[?(.+?)\]?\.?(?::(\d+))?$/.exec(entry) ?? [];
  return Number(digits ?? port) === port && (host === name || host.endsWith(`.${name}`));
};

/** Whether the user's `NO_PROXY` says to connect to this target directly. */
export const bypassesProxy = (env: Readonly<Record<string, string>>, target: Target): boolean =>
  ((env.no_proxy || env.NO_PROXY)?.toLowerCase().match(/[^\s,]+/g) ?? []).some((entry) => isExempt(entry, target));

/**
 * An agent's sandbox tells commands to reach loopback and private addresses directly, which leads nowhere outside it.
 * Gives the variables that send an allowed one through its proxy instead, or none where no such address is allowed.
 */
export const noProxyVariables = (allowHosts: ReadonlyArray<string> | undefined): Readonly<Record<string, string>> => {
  const hosts = hostRules(allowHosts).map(({ host }) => host);
  if (hosts.every((host) => (addressKind(host) ?? "public") === "public")) return {};
  const direct = ["localhost", "127.0.0.1", "::1"].filter((host) => !hosts.includes(host)).join(",");
  const names = ["NO_PROXY", "no_proxy", "NPM_CONFIG_NOPROXY", "npm_config_noproxy", "BUNDLE_NO_PROXY"];
  return Object.fromEntries(names.map((name) => [name, direct]));
};
