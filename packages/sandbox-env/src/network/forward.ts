import { once } from "node:events";
import type { Agent, IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";
import type { Socket } from "node:net";
import type { Duplex } from "node:stream";
import { pipeline } from "node:stream/promises";
import { type AllowedTarget, type Dialer, PROXY_LIMITS } from "./dial.ts";
import { http } from "./http.ts";
import { formatTarget } from "./rules.ts";

/** These are about one connection. `transfer-encoding` stays, so that a body is framed as it came. */
const HOP_BY_HOP = /^(connection|keep-alive|proxy-.*|te|trailer|upgrade|expect)$/;

export const withoutHeaders = (headers: IncomingHttpHeaders, names: RegExp): IncomingHttpHeaders =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !names.test(name)));

/** A server that requests are passed on to. */
export interface Origin {
  readonly target: AllowedTarget;
  readonly isSecure: boolean;
  /** Keeps connections for the next request. */
  readonly pool?: Agent | undefined;
}

const connect = async (dialer: Dialer, { target, isSecure }: Origin): Promise<Socket> => {
  if (isSecure) return dialer.secure(await dialer.tunnel(target), target);
  const proxy = dialer.proxyFor(target, false);
  return proxy ? dialer.toProxy(proxy, target) : dialer.direct(target);
};

/** An idle connection is dropped after this long, before a server would drop it under a new request. */
const IDLE_MS = 4000;

export const poolFor = (dialer: Dialer, origin: Origin, keepAlive = true): Agent =>
  Object.assign(new http.Agent({ keepAlive, timeout: IDLE_MS }), {
    createConnection: (_options: unknown, done: (error: Error | null, socket?: Socket) => void) =>
      void connect(dialer, origin).then((socket) => done(null, socket), done),
  });

/** Passes one request on and its answer back, as streams. A redirect is an answer like any other. */
export const forward = async (
  dialer: Dialer,
  origin: Origin,
  { path, headers }: { readonly path: string; readonly headers: IncomingHttpHeaders },
  incoming: IncomingMessage,
  response: ServerResponse,
): Promise<void> => {
  const { target, isSecure, pool = poolFor(dialer, origin, false) } = origin;
  const proxy = isSecure ? undefined : dialer.proxyFor(target, false);
  const host = formatTarget(target).replace(isSecure ? /:443$/ : /:80$/, "");
  const outgoing = http
    .request({
      agent: pool,
      method: incoming.method,
      path: proxy ? `http://${host}${path}` : path,
      headers: { ...withoutHeaders(headers, HOP_BY_HOP), ...proxy?.headers, host },
      maxHeaderSize: PROXY_LIMITS.headerBytes,
    })
    .on("error", () => {});
  response.once("close", () => outgoing.destroy());
  incoming.pipe(outgoing);
  const [answer]: IncomingMessage[] = await once(outgoing, "response");
  if (!answer) return;
  const { "transfer-encoding": _framing, ...answered } = withoutHeaders(answer.headers, HOP_BY_HOP);
  response.writeHead(answer.statusCode ?? 502, answered).flushHeaders();
  await pipeline(answer, response);
};

/** Joins two connections. Each direction ends by itself, and a fault ends both. */
export const pipeBothWays = (inner: Duplex, outer: Duplex): void => {
  for (const [from, to] of [
    [inner, outer],
    [outer, inner],
  ] as const) {
    from.allowHalfOpen = true;
    const close = (): void => void (from.readableEnded ? to.end(() => to.destroy()) : to.destroy());
    if (from.destroyed) close();
    else from.once("close", close).pipe(to);
  }
};
