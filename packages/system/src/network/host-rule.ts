import * as Result from "effect/Result";
import { addressKind, canonicalHost, isLocalhost } from "./address.ts";

/** One entry of an allowlist of hosts: `name`, `*.name` or `name:port`. */
export interface HostRule {
  /** A name or an address, as `canonicalHost` spells it. */
  readonly host: string;
  /** It stands for every name below `host`, and not for `host` itself. */
  readonly isWildcard: boolean;
  /** Every port, where there is none. */
  readonly port: number | undefined;
}

export const formatHostRule = ({ host, isWildcard, port }: HostRule): string =>
  `${isWildcard ? "*." : ""}${host.includes(":") ? `[${host}]` : host}${port === undefined ? "" : `:${port}`}`;

const FORMS = "Give a name, *.name or name:port, such as registry.example.com.";

/** Fails with a sentence or two that say what to type. They never repeat the text, which may hold a password. */
export const parseHostRule = (typed: string): Result.Result<HostRule, string> => {
  if (/[/@]/.test(typed)) return Result.fail("Give the host alone, without a scheme, a login or a path.");
  const [, star, name = "", digits] = /^(\*\.)?(\[[^\]]*\]|[^:*]+)(?::(\d+))?$/.exec(typed) ?? [];
  const host = canonicalHost(name);
  if (host === undefined) return Result.fail(FORMS);
  const port = digits === undefined ? undefined : Number(digits);
  if (port !== undefined && (port < 1 || port > 65535)) return Result.fail("A port is a number from 1 to 65535.");
  const kind = addressKind(host);
  if (star && (kind || !host.includes("."))) {
    return Result.fail("A wildcard needs a name of two parts or more after it, such as *.example.com.");
  }
  if (isLocalhost(host) || (kind === "loopback" && (port === undefined || !/^(127\.|::1$)/.test(host)))) {
    return Result.fail("For a server on this machine, give its address and its port, such as 127.0.0.1:4873.");
  }
  if (kind === "link-local" || kind === "special") {
    return Result.fail("A link-local, multicast or reserved address cannot be opened.");
  }
  return Result.succeed({ host, isWildcard: star !== undefined, port });
};

/** The rules among `texts` that parse. A policy's all do. */
export const hostRules = (texts: ReadonlyArray<string> = []): ReadonlyArray<HostRule> =>
  texts.flatMap((text) => Result.getOrUndefined(parseHostRule(text)) ?? []);

/** `host` is spelled by `canonicalHost`. */
export const matchesHost = (rule: HostRule, host: string, port: number): boolean =>
  (rule.port ?? port) === port && (rule.isWildcard ? host.endsWith(`.${rule.host}`) : host === rule.host);

/** Says that a host was refused, with the flag that would open it. `host` is spelled by `canonicalHost`. */
export const describeRefusal = (host: string, port: number | undefined): string => {
  const whole = formatHostRule({ host, port, isWildcard: false });
  const isUsual = (port === 80 || port === 443) && Result.isSuccess(parseHostRule(host));
  const fix = Result.match(parseHostRule(whole), {
    onSuccess: () => `To open it: --allow-host ${isUsual ? host : whole}`,
    onFailure: (advice) => advice,
  });
  return `A connection to ${whole} was refused. ${fix}`;
};
