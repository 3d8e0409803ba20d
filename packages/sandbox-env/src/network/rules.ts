import {
  addressKind,
  canonicalHost,
  formatHostRule,
  type HostRule,
  isLocalhost,
  matchesHost,
} from "@pi-cli-subagent/system";

/** Where a connection is to go. `host` is spelled by `canonicalHost`. */
export interface Target {
  readonly host: string;
  readonly port: number;
}

export interface Rule extends HostRule {
  /** Whether the agent's CLI needs it. Otherwise it comes from `--allow-host`. */
  readonly isProvider: boolean;
}

export const formatTarget = (target: Target): string => formatHostRule({ ...target, isWildcard: false });

export const targetOf = ({ protocol, hostname, port }: URL): Target | undefined => {
  const host = canonicalHost(hostname);
  const usual = { "http:": 80, "https:": 443 }[protocol];
  return host && usual && port !== "0" ? { host, port: Number(port || usual) } : undefined;
};

/** Reads the `host:port` of a CONNECT request. */
export const parseAuthority = (text: string): Target | undefined => {
  const [, name = "", digits] = /^(\[[^\]]+\]|[^:]+):(\d{1,5})$/.exec(text) ?? [];
  const [host, port] = [canonicalHost(name), Number(digits)];
  return host && port >= 1 && port <= 65535 ? { host, port } : undefined;
};

/** An exact rule comes before a wildcard, since it may lead to more. */
export const ruleFor = (rules: ReadonlyArray<Rule>, { host, port }: Target): Rule | undefined => {
  const matching = rules.filter((rule) => matchesHost(rule, host, port));
  return matching.find(({ isWildcard }) => !isWildcard) ?? matching[0];
};

/** `localhost`, or a name under it, is a rule only as a provider's base address. */
export const isLocal = ({ host }: Pick<Target, "host">): boolean =>
  isLocalhost(host) || addressKind(host) === "loopback";

/**
 * Whether a name that this rule allows may be connected to at this address. Whoever owns a name chooses its
 * addresses, so a name never leads to this machine or its link, and a wildcard never to a private network or to one of
 * `own`, the addresses of this machine.
 */
export const mayLeadTo = (
  { host, isWildcard }: Pick<HostRule, "host" | "isWildcard">,
  address: string,
  own: ReadonlyArray<string> = [],
): boolean => {
  const kind = addressKind(address);
  if (isLocalhost(host)) return kind === "loopback";
  if (!isWildcard) return kind === "public" || kind === "private";
  const spellings = own.flatMap((one) => [one, `::ffff:${one}`]).map(canonicalHost);
  return kind === "public" && !spellings.includes(canonicalHost(address));
};

/**
 * Whether a request's path is one of `paths`, or below one that ends with a slash. Servers differ in how they decode
 * and shorten a path, so one with an escape, a parameter, an empty segment or a segment of dots is never among them.
 */
export const isModelPath = (paths: ReadonlyArray<string>, url: string): boolean => {
  const [path = ""] = url.split("?");
  const isPlain = /^(\/[\w~:@.-]+)+$/.test(path) && !/\/\.+(\/|$)/.test(path);
  return isPlain && paths.some((allowed) => (allowed.endsWith("/") ? path.startsWith(allowed) : path === allowed));
};
