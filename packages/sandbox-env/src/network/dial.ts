import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { connect, isIP, type LookupFunction, type Socket } from "node:net";
import { networkInterfaces } from "node:os";
import type { SecureContext } from "node:tls";
import type { Variables } from "@pi-cli-subagent/core";
import { addressKind, attempt, textOf } from "@pi-cli-subagent/system";
import { http } from "./http.ts";
import { formatTarget, mayLeadTo, type Rule, type Target } from "./rules.ts";
import type { ChooseProxy, UserProxy } from "./user-proxy.ts";

export const PROXY_LIMITS = { connections: 256, headerBytes: 65_536, waitMs: 30_000, warnings: 20 } as const;

/** The proxy will not do it. The message is for the client, and for the outcome. */
export class Refusal extends Error {}

export type Resolve = (name: string) => Promise<ReadonlyArray<LookupAddress>>;

/** A target that a rule allows. */
export interface AllowedTarget extends Target {
  readonly rule: Rule;
}

const AUTHORITY_FILES = ["NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE"];

/** Makes one run's outgoing connections, and ends them all at once. */
export class Dialer {
  readonly proxyFor: ChooseProxy;
  readonly #env: Variables;
  readonly #resolve: Resolve;
  readonly #sockets = new Set<Socket>();
  #trust: SecureContext | undefined;
  #lookups = 0;
  #isClosed = false;

  constructor(env: Variables, proxyFor: ChooseProxy, resolve: Resolve = (name) => lookup(name, { all: true })) {
    this.proxyFor = proxyFor;
    this.#env = env;
    this.#resolve = resolve;
  }

  /** A stream of bytes to the target, through the user's proxy where that applies. */
  async tunnel(target: AllowedTarget): Promise<Socket> {
    const proxy = this.proxyFor(target, true);
    if (!proxy) return this.direct(target);
    const socket = await this.toProxy(proxy, target);
    const path = formatTarget(target);
    const headers = { host: path, ...proxy.headers };
    const asked = http.request({ method: "CONNECT", path, headers, createConnection: () => socket });
    asked.on("error", () => {}).end();
    const [{ statusCode }, , head] = await this.#inTime(socket, once(asked, "connect"));
    if (statusCode === 200) {
      socket.unshift(head);
      return socket;
    }
    socket.destroy();
    throw new Error(`your proxy answered ${statusCode}`);
  }

  /** A name is looked up once, and only the addresses that pass the check are tried. */
  direct(target: AllowedTarget): Promise<Socket> {
    return this.#connect(target, (_name, _options, done) => {
      this.#resolve(target.host)
        .then((found) => permittedAddresses(target, found))
        .then(
          (addresses) => done(null, addresses),
          (error) => done(error, []),
        );
    });
  }

  /** That proxy looks the name up itself. A name from `--allow-host` is checked first, if it resolves here too. */
  async toProxy(proxy: UserProxy, target: AllowedTarget): Promise<Socket> {
    if (!isIP(target.host) && (target.rule.isWildcard || !target.rule.isProvider)) {
      this.#checkRoom();
      this.#lookups++;
      const found = await this.#resolve(target.host).catch(() => []);
      this.#lookups--;
      for (const address of found) permittedAddresses(target, [address]);
    }
    const socket = await this.#connect(proxy);
    return proxy.isSecure ? this.secure(socket, proxy) : socket;
  }

  /** Starts TLS, and trusts the authorities that the agent's CLI would. */
  async secure(socket: Socket, { host }: Target): Promise<Socket> {
    const tls = process.getBuiltinModule("node:tls");
    if (this.#trust === undefined) {
      const own = AUTHORITY_FILES.flatMap((name) => (this.#env[name] && textOf(this.#env[name])) || []);
      this.#trust = tls.createSecureContext(own.length > 0 ? { ca: [...tls.rootCertificates, ...own] } : {});
    }
    const options = { socket, host, secureContext: this.#trust, rejectUnauthorized: true };
    const secured = tls.connect(isIP(host) ? options : { ...options, servername: host }).on("error", () => {});
    await this.#inTime(secured, once(secured, "secureConnect"));
    return secured;
  }

  close(): void {
    this.#isClosed = true;
    for (const socket of this.#sockets) socket.destroy(new Error("the run has ended"));
  }

  /** One connection can hold any number of requests, so those that wait for a lookup count too. */
  #checkRoom(): void {
    if (this.#isClosed) throw new Error("the run has ended");
    if (this.#sockets.size + this.#lookups >= PROXY_LIMITS.connections) {
      throw new Error(`a run may have ${PROXY_LIMITS.connections} connections at once`);
    }
  }

  async #connect({ host, port }: Target, lookup?: LookupFunction): Promise<Socket> {
    this.#checkRoom();
    const socket = connect({ host, port, lookup, autoSelectFamily: true, noDelay: true });
    this.#sockets.add(socket.on("error", () => {}).once("close", () => this.#sockets.delete(socket)));
    await this.#inTime(socket, once(socket, "connect"));
    return socket;
  }

  #inTime<A>(socket: Socket, step: Promise<A>): Promise<A> {
    const timer = setTimeout(() => socket.destroy(new Error("it did not answer")), PROXY_LIMITS.waitMs).unref();
    return step.finally(() => clearTimeout(timer));
  }
}

const permittedAddresses = ({ host, rule }: AllowedTarget, found: ReadonlyArray<LookupAddress>): LookupAddress[] => {
  const own = Object.values(attempt(networkInterfaces) ?? {}).flatMap((all = []) => all.map(({ address }) => address));
  const addresses = found.filter(({ address }) => mayLeadTo(rule, address, own));
  if (addresses.length > 0) return addresses;
  // A public address is refused only as one of this machine's.
  const kind = (addressKind(found[0]?.address ?? "") ?? "special").replace("public", "private");
  const fix = kind === "private" ? `A wildcard never opens one, and --allow-host ${host} does.` : "No name opens one.";
  const local = kind === "loopback" && rule.isProvider ? " For a provider on this machine, write it as localhost." : "";
  throw new Refusal(`${host} was refused: it leads to a ${kind} address. ${fix}${local}`);
};
