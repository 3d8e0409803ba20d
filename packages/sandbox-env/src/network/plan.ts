import { randomBytes } from "node:crypto";
import type { NetworkSpec, Variables } from "@pi-cli-subagent/core";
import { addressKind, attempt, formatHostRule, hostRules, parseHostRule } from "@pi-cli-subagent/system";
import * as Result from "effect/Result";
import type { Endpoint } from "./bridge.ts";
import type { AllowedTarget } from "./dial.ts";
import { isLocal, type Rule, type Target, targetOf } from "./rules.ts";
import type { KeyRoute } from "./servers.ts";

/** What a run finds on its own loopback interface, and the variables that lead there. */
export interface NetworkPlan {
  readonly proxy: Endpoint & { readonly rules: ReadonlyArray<Rule> };
  readonly keys: ReadonlyArray<Endpoint & KeyRoute>;
  /** Ports of this machine, each under its own number. */
  readonly ports: ReadonlyArray<Endpoint & { readonly target: AllowedTarget }>;
  readonly proxyEnv: Variables;
  readonly loginEnv: Variables;
  readonly allowed: ReadonlyArray<string>;
}

/** Above the ports that Linux hands out by itself, so that a command's own servers do not meet ours. */
const FIRST_PORT = 61_080;

/** A process without capabilities cannot listen below this. */
export const LOWEST_PORT = 1024;

const NO_PROXY = "localhost,.localhost,127.0.0.1,::1,0.0.0.0";

const providerRule = (target: Target): Rule => ({ ...target, isWildcard: false, isProvider: true });

/** An entry of `hosts` is a rule, or a base address. Fails with what to type. */
const parseProvider = (text: string): Result.Result<Rule, string> => {
  const address = /^localhost:\d+$/i.test(text) ? `http://${text}` : text;
  if (!address.includes("://")) return Result.map(parseHostRule(text), (rule) => ({ ...rule, isProvider: true }));
  const target = attempt(() => targetOf(new URL(address)));
  if (!target) return Result.fail("A base address starts with http:// or https://.");
  const isClosed = ["link-local", "special"].includes(addressKind(target.host) ?? "");
  return isClosed
    ? Result.fail("A link-local or reserved address cannot be opened.")
    : Result.succeed(providerRule(target));
};

const listenAddress = ({ host }: Rule): string => (/^(127\.|::1$)/.test(host) ? host : "127.0.0.1");

/** Fails with the entry that is wrong, and what to type. */
export const planNetwork = (
  spec: NetworkSpec,
  allowHosts: ReadonlyArray<string> | undefined,
): Result.Result<NetworkPlan, readonly [entry: string, advice: string]> =>
  Result.gen(function* () {
    const read = (text: string) => Result.mapError(parseProvider(text), (advice) => [text, advice] as const);
    const opened = hostRules(allowHosts).filter((rule) => !isLocal(rule) || Number(rule.port) >= LOWEST_PORT);
    const rules = [
      ...(yield* Result.all(spec.hosts.map(read))),
      ...opened.map((rule) => ({ ...rule, isProvider: false })),
    ];
    const local = rules.filter(isLocal).map((rule) => {
      const port = Number(rule.port);
      return { address: listenAddress(rule), port, target: { host: rule.host, port, rule } };
    });
    const ports = local.filter((endpoint, index) =>
      local.slice(0, index).every(({ address, port }) => address !== endpoint.address || port !== endpoint.port),
    );
    let last = FIRST_PORT - 1;
    const nextEndpoint = (): Endpoint => {
      do last++;
      while (ports.some(({ port }) => port === last));
      return { address: "127.0.0.1", port: last };
    };

    const proxy = { ...nextEndpoint(), rules };
    const keys: Array<Endpoint & KeyRoute> = [];
    const loginEnv: Record<string, string> = {};
    for (const { variable, value, baseUrl, baseUrlVariable, paths, headers = ["authorization"] } of spec.keys) {
      const rule = yield* read(baseUrl.includes("://") ? baseUrl : `://${baseUrl}`);
      const { protocol, pathname } = new URL(baseUrl);
      const base = pathname.replace(/\/+$/, "");
      const route = {
        ...nextEndpoint(),
        target: { host: rule.host, port: Number(rule.port), rule },
        isSecure: protocol === "https:",
        base,
        paths,
        headers: headers.map((name) => name.toLowerCase()),
        placeholder: loginEnv[variable] ?? `placeholder-${randomBytes(12).toString("hex")}`,
        key: value.trim(),
      };
      keys.push(route);
      loginEnv[variable] = route.placeholder;
      loginEnv[baseUrlVariable] = `http://${route.address}:${route.port}${base}`;
    }

    const address = `http://${proxy.address}:${proxy.port}`;
    const upper = { HTTP_PROXY: address, HTTPS_PROXY: address, ALL_PROXY: address, NO_PROXY };
    const proxyEnv = {
      ...upper,
      ...Object.fromEntries(Object.entries(upper).map(([name, value]) => [name.toLowerCase(), value])),
      // Node's own clients ignore a proxy without it. Some releases then print a warning, so it is set only where needed.
      ...(rules.every(isLocal) ? {} : { NODE_USE_ENV_PROXY: "1" }),
    };
    return { proxy, keys, ports, proxyEnv, loginEnv, allowed: opened.map(formatHostRule) };
  });
