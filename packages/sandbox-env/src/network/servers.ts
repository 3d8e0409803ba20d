import type { IncomingMessage, ServerResponse } from "node:http";
import { createServer, type Server } from "node:net";
import { attempt, describeRefusal, messageOf, oneLine } from "@pi-cli-subagent/system";
import { type AllowedTarget, type Dialer, PROXY_LIMITS, Refusal } from "./dial.ts";
import { forward, pipeBothWays, poolFor, withoutHeaders } from "./forward.ts";
import { http } from "./http.ts";
import { formatTarget, isModelPath, parseAuthority, type Rule, ruleFor, type Target, targetOf } from "./rules.ts";

/** What the servers of one run share. */
export interface ServerContext {
  readonly dialer: Dialer;
  readonly warn: (kind: string, message: string) => void;
}

/** A provider's address, with the key that its model's paths get in place of the placeholder. */
export interface KeyRoute {
  readonly target: AllowedTarget;
  readonly isSecure: boolean;
  /** The path of the base address, without a final slash. It is the user's own, so it may hold any character. */
  readonly base: string;
  /** They start from `base`. */
  readonly paths: ReadonlyArray<string>;
  readonly headers: ReadonlyArray<string>;
  readonly placeholder: string;
  readonly key: string;
}

const TEXT = { "content-type": "text/plain; charset=utf-8", connection: "close" };

/** Tells the outcome why a request failed, and gives the status and the text for the client. */
const reportFailure = (
  { warn }: ServerContext,
  error: unknown,
  target: Target | undefined,
): readonly [number, string] => {
  if (!target) return [400, "This is a proxy, which takes CONNECT and whole http:// addresses.\n"];
  const isRefusal = error instanceof Refusal;
  const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error);
  const message = isRefusal ? cause : `${formatTarget(target)} could not be reached: ${oneLine(cause, 200)}`;
  warn(isRefusal ? "host-refused" : "host-unreachable", message);
  return [isRefusal ? 403 : 502, `subagent: ${message}\n`];
};

const httpServer = (
  context: ServerContext,
  find: (incoming: IncomingMessage) => Target | undefined,
  serve: (target: Target, incoming: IncomingMessage, response: ServerResponse) => Promise<void>,
): Server => {
  const limits = { maxHeaderSize: PROXY_LIMITS.headerBytes, headersTimeout: PROXY_LIMITS.waitMs, requestTimeout: 0 };
  // The client decides when an idle connection ends.
  const server = http.createServer({ ...limits, keepAliveTimeout: 0 }, (incoming, response) => {
    const target = find(incoming);
    (target ? serve(target, incoming, response) : Promise.reject()).catch((error: unknown) => {
      if (response.headersSent || response.destroyed) return void response.destroy();
      const [status, text] = reportFailure(context, error, target);
      response.writeHead(status, "Not passed on", TEXT).end(text);
    });
  });
  // Some releases of Node drop the headers past a number in silence. Without its length, a body would be passed on as
  // the start of another request, which would get the next one's key. Their size is limited all the same.
  server.maxHeadersCount = 0;
  return server;
};

const allow = (rules: ReadonlyArray<Rule>, target: Target): AllowedTarget => {
  const rule = ruleFor(rules, target);
  if (rule) return { ...target, rule };
  throw new Refusal(describeRefusal(target.host, target.port));
};

/** The proxy that `HTTPS_PROXY` and `HTTP_PROXY` name inside a run. */
export const proxyServer = (context: ServerContext, rules: ReadonlyArray<Rule>): Server => {
  const { dialer } = context;
  const find = ({ url = "" }: IncomingMessage): Target | undefined =>
    /^http:\/\//i.test(url) ? attempt(() => targetOf(new URL(url))) : undefined;
  const server = httpServer(context, find, async (target, incoming, response) => {
    const { pathname, search } = new URL(incoming.url ?? "");
    const origin = { target: allow(rules, target), isSecure: false };
    await forward(dialer, origin, { path: pathname + search, headers: incoming.headers }, incoming, response);
  });
  return server.on("connect", ({ url = "" }: IncomingMessage, inner, head: Buffer) => {
    const target = parseAuthority(url);
    const open = async (): Promise<void> => {
      const outer = await (target ? dialer.tunnel(allow(rules, target)) : Promise.reject());
      inner.write("HTTP/1.1 200 OK\r\n\r\n");
      outer.write(head);
      pipeBothWays(inner, outer);
    };
    open().catch((error: unknown) => {
      if (inner.destroyed) return;
      const [status, text] = reportFailure(context, error, target);
      const answer = `HTTP/1.1 ${status} Not passed on\r\ncontent-length: ${Buffer.byteLength(text)}\r\n\r\n${text}`;
      inner.end(answer, () => inner.destroy());
    });
  });
};

/** Some servers take their host, path or method from these. */
const REROUTING = /^(forwarded|x-forwarded-.*|x-(original|rewrite)-.*|x-(http-)?(method|host).*)$/;

/** Stands at the provider's base address. Nothing in a request chooses the server that gets the key. */
export const keyServer = (context: ServerContext, route: KeyRoute): Server => {
  const { target, base, paths, placeholder, key } = route;
  const origin = { ...route, pool: poolFor(context.dialer, route) };
  const serve = async (_: Target, incoming: IncomingMessage, response: ServerResponse): Promise<void> => {
    const { method = "", url: path = "" } = incoming;
    // On this status a client goes from WebSocket to HTTP.
    if (incoming.headers.upgrade === "websocket") return void response.writeHead(426, TEXT).end();
    if (!["GET", "POST"].includes(method) || !path.startsWith(base) || !isModelPath(paths, path.slice(base.length))) {
      const asked = `${method} ${oneLine(path.replace(/\?.*/s, ""), 100)}`;
      throw new Refusal(`${asked} on ${target.host} was refused: the key is for the model's paths alone.`);
    }
    const headers = withoutHeaders(incoming.headers, REROUTING);
    for (const name of route.headers) {
      if (headers[name] === placeholder) headers[name] = key;
      else if (headers[name] === `Bearer ${placeholder}`) headers[name] = `Bearer ${key}`;
    }
    await forward(context.dialer, origin, { path, headers }, incoming, response);
  };
  return httpServer(context, () => target, serve);
};

/** Stands for one loopback port of this machine. */
export const portServer = (context: ServerContext, target: AllowedTarget): Server =>
  createServer({ allowHalfOpen: true }, (inner) => {
    context.dialer.direct(target).then(
      (outer) => pipeBothWays(inner, outer),
      (error: unknown) => {
        reportFailure(context, error, target);
        inner.destroy();
      },
    );
  });
