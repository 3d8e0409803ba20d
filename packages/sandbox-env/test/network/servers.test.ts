import { once } from "node:events";
import { readdirSync } from "node:fs";
import { type IncomingMessage, type RequestOptions, request, type ServerResponse } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { connect, type Socket } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import type { NetworkSpec, Variables } from "@pi-cli-subagent/core";
import { until } from "@pi-cli-subagent/test-fixtures/descendants";
import { loopbackServer, selfSigned } from "@pi-cli-subagent/test-fixtures/loopback";
import { seeded } from "@pi-cli-subagent/test-fixtures/random";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Result from "effect/Result";
import * as Scope from "effect/Scope";
import { expect, it, onTestFinished } from "vitest";
import { socketName } from "../../src/network/bridge.ts";
import { Dialer, PROXY_LIMITS, type Resolve } from "../../src/network/dial.ts";
import { listen } from "../../src/network/listen.ts";
import { planNetwork } from "../../src/network/plan.ts";
import { readUserProxies } from "../../src/network/user-proxy.ts";

const KEY = "made-up-key";
const keyAt = (baseUrl: string): NetworkSpec["keys"] => [
  { variable: "KEY", value: KEY, baseUrl, baseUrlVariable: "URL", paths: ["/models/"] },
];

interface Options extends Partial<NetworkSpec> {
  readonly allowHosts?: ReadonlyArray<string>;
  readonly env?: Variables;
  readonly resolve?: Resolve;
}

/** The host's side of a proxy. No name is really looked up. */
const startProxy = async ({ hosts = [], keys = [], allowHosts, env = {}, resolve }: Options) => {
  const folder = testWorld(null).tmp;
  const plan = Result.getOrThrow(planNetwork({ hosts, keys }, allowHosts));
  const unknown: Resolve = () => Promise.reject(new Error("no such name"));
  const dialer = new Dialer(env, Result.getOrThrow(readUserProxies(env)), resolve ?? unknown);
  const scope = Scope.makeUnsafe();
  const close = () => Effect.runPromise(Scope.close(scope, Exit.void));
  onTestFinished(close);
  const warnings = await Effect.runPromise(Scope.provide(listen(plan, dialer, folder), scope));
  const [proxy = "", key = ""] = [plan.proxy, ...plan.keys].map((endpoint) => join(folder, socketName(endpoint)));
  const headers = { authorization: `Bearer ${plan.loginEnv.KEY}` };
  return { proxy, key, headers, folder, close, warnings: () => warnings().map(({ message }) => message) };
};

const open = async (socketPath: string, path: string, options?: RequestOptions): Promise<IncomingMessage> =>
  (await once(request({ socketPath, path, agent: false, ...options }).end(), "response"))[0];

const ask = async (...args: Parameters<typeof open>): Promise<string> => {
  const response = await open(...args);
  return `${response.statusCode} ${await text(response)}`;
};

const send = (path: string, bytes: string): Socket => {
  const socket = connect(path).on("error", () => {});
  socket.write(bytes);
  return socket;
};

const tunnel = (path: string, host: string): Promise<string> =>
  text(send(path, `CONNECT ${host} HTTP/1.1\r\n\r\nGET / HTTP/1.0\r\n\r\n`));

it("opens the allowed hosts alone, and names the flag for each other", async () => {
  const [allowed, other] = [await loopbackServer(), await loopbackServer()];
  const { proxy, warnings } = await startProxy({ allowHosts: [allowed.host] });
  expect(await ask(proxy, `${allowed.url}/a?b`, { headers: { host: other.host } })).toBe("200 served");
  expect(allowed.requests).toMatchObject([{ url: "/a?b", headers: { host: allowed.host } }]);
  expect(await tunnel(proxy, allowed.host)).toMatch(/^HTTP\/1.1 200 OK.*served$/s);
  expect(await ask(proxy, other.url)).toMatch(`403 subagent: A connection to ${other.host} was refused`);
  for (const host of [other.host, "a.invalid:443", "a.invalid:22"]) expect(await tunnel(proxy, host)).toMatch(" 403 ");
  expect(other.requests).toEqual([]);
  expect(warnings().map((message) => message.split(": ")[1])).toEqual(
    [other.host, "a.invalid", "a.invalid:22"].map((host) => `--allow-host ${host}`),
  );
  for (let count = 0; count < 30; count++) await tunnel(proxy, `h${count}.invalid:443`);
  expect(warnings()).toHaveLength(PROXY_LIMITS.warnings + 1);
});

it("refuses a name that leads to this machine, and connects to the address that it checked", async () => {
  const server = await loopbackServer();
  const { port } = new URL(server.url);
  const asked: string[] = [];
  const resolve: Resolve = async (name) => (asked.push(name) ? [{ address: "127.0.0.1", family: 4 }] : []);
  const options = { hosts: [`localhost:${port}`], allowHosts: ["a.invalid", "*.b.invalid"], resolve };
  const { proxy } = await startProxy(options);
  expect(await ask(proxy, `http://a.invalid:${port}/`)).toMatch(/^403 .*leads to a loopback address/);
  expect(await tunnel(proxy, `x.b.invalid:${port}`)).toMatch(/ 403 .*leads to a loopback address/s);
  expect(server.requests).toEqual([]);
  expect(await tunnel(proxy, `localhost:${port}`)).toMatch(/served$/);
  expect(asked).toEqual(["a.invalid", "x.b.invalid", "localhost"]);

  const upstream = await loopbackServer();
  const behind = await startProxy({ ...options, env: { HTTP_PROXY: upstream.url } });
  expect(await ask(behind.proxy, "http://a.invalid/")).toMatch(/^403 /);
  expect(upstream.requests).toEqual([]);
});

it("gives the key to the model's paths alone, in its own header, and follows no redirect", async () => {
  const other = await loopbackServer();
  const provider = await loopbackServer(({ url }, response) =>
    url?.endsWith("moved") ? response.writeHead(307, { location: other.url }).end() : response.end("served"),
  );
  const { proxy, key, headers } = await startProxy({ keys: keyAt(`${provider.url}/v1/`), allowHosts: [other.host] });
  const more = { origin: headers.authorization, host: other.host, "x-original-url": "/keys" };
  expect(await ask(key, "/v1/models/m", { headers: { ...headers, ...more } })).toBe("200 served");
  expect(provider.requests[0]?.headers).toEqual({
    authorization: `Bearer ${KEY}`,
    origin: headers.authorization,
    host: provider.host,
    connection: "keep-alive",
  });
  expect(await ask(key, "/v1/models/moved", { headers })).toBe("307 ");
  for (const path of ["/v1/keys", "/models/m", "/v1/models/../keys", `${other.url}/v1/models/m`]) {
    expect(await ask(key, path, { headers })).toMatch(/^403 .*model's paths alone/);
  }
  expect(await ask(key, "/v1/models/m", { headers, method: "TRACE" })).toMatch(/^403 /);
  expect(await ask(proxy, `${provider.url}/v1/models/m`, { headers })).toMatch(/^403 /);
  expect([provider.requests.length, other.requests.length]).toEqual([2, 0]);
  await ask(proxy, `${other.url}/v1/models/m`, { headers });
  expect(other.requests[0]?.headers).toMatchObject(headers);
});

it("reaches a provider through the user's proxy, and trusts their authority but no other", async () => {
  const { file, ...identity } = selfSigned(testWorld(null), "api.invalid");
  const provider = createTlsServer(identity, ({ headers }, response) => response.end(JSON.stringify(headers)));
  const upstream = await loopbackServer();
  const connects: unknown[] = [];
  upstream.server.on("connect", ({ url, headers }, socket) => {
    connects.push([url, headers["proxy-authorization"]]);
    socket.write(`HTTP/1.1 ${url === "denied.invalid:443" ? 407 : 200} Answered\r\n\r\n`);
    provider.emit("connection", socket);
  });
  const login = `Basic ${btoa("ada:made-up")}`;
  const env = { HTTPS_PROXY: `http://ada:made-up@${upstream.host}` };
  const trusting = { ...env, NODE_EXTRA_CA_CERTS: file };
  const allowHosts = ["plain.invalid", "denied.invalid"];
  const { proxy, key, headers } = await startProxy({ keys: keyAt("https://api.invalid"), allowHosts, env: trusting });
  const seen = JSON.stringify({ authorization: `Bearer ${KEY}`, host: "api.invalid", connection: "keep-alive" });
  for (const _ of [1, 2]) expect(await ask(key, "/models/m", { headers })).toBe(`200 ${seen}`);
  expect(connects).toEqual([["api.invalid:443", login]]);
  expect(await ask(proxy, "http://plain.invalid/a")).toBe("200 served");
  expect(upstream.requests).toMatchObject([
    { url: "http://plain.invalid/a", headers: { "proxy-authorization": login } },
  ]);
  expect(await tunnel(proxy, "denied.invalid:443")).toMatch(/ 502 .*your proxy answered 407/s);

  for (const [base, ownEnv, problem] of [
    ["https://api.invalid", env, /self.signed/],
    ["https://other.invalid", trusting, /altnames/],
  ] as const) {
    const wary = await startProxy({ keys: keyAt(base), env: ownEnv });
    expect(await ask(wary.key, "/models/m", { headers: wary.headers })).toMatch(/^502 /);
    expect(wary.warnings()).toEqual([expect.stringMatching(problem)]);
  }
});

it("never lets a body pass for a request of its own, however it is framed", async () => {
  const provider = await loopbackServer((incoming, response) => incoming.resume().on("end", () => response.end()));
  const { key, headers } = await startProxy({ keys: keyAt(provider.url) });
  const body = "GET /keys HTTP/1.1\r\nrest: ";
  const framings = [
    `content-length: ${body.length}\r\n\r\n${body}`,
    `transfer-encoding: chunked\r\n\r\n${body.length.toString(16)}\r\n${body}\r\n0\r\n\r\n`,
  ];
  const others = ["", "a: b\r\n".repeat(3000), "transfer-encoding: \r\n", "connection: upgrade\r\nupgrade: a\r\n"];
  for (const rest of others.flatMap((other) => framings.map((framing) => other + framing))) {
    const [answer] = await once(send(key, `GET /models/m HTTP/1.1\r\nhost: a\r\n${rest}`), "data");
    await ask(key, "/models/m", { headers });
    const strays = provider.requests.filter(({ url }) => url !== "/models/m");
    expect(strays.map(({ url, headers }) => [url, headers.authorization])).toEqual([]);
    // Node's own limit on their number refuses them in new releases, and drops the last ones in older releases.
    expect(String(answer)).not.toMatch(/^HTTP\/1.1 431/);
  }
});

it("goes through a user's proxy that speaks TLS", async () => {
  const { file, ...identity } = selfSigned(testWorld(null), "api.invalid,IP:127.0.0.1");
  const provider = createTlsServer(identity, (_, response) => response.end("provider"));
  const upstream = createTlsServer(identity, ({ url }, response) => response.end(url)).on("connect", (_, socket) => {
    socket.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n");
    provider.emit("connection", socket);
  });
  await once(upstream.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void upstream.close());
  const env = { HTTPS_PROXY: `https://127.0.0.1:${Object(upstream.address()).port}`, NODE_EXTRA_CA_CERTS: file };
  const { proxy, key } = await startProxy({ keys: keyAt("https://api.invalid"), allowHosts: ["plain.invalid"], env });
  expect(await ask(key, "/models/m")).toBe("200 provider");
  expect(await ask(proxy, "http://plain.invalid/a")).toBe("200 http://plain.invalid/a");
});

it("looks up only so many names at once, however many requests one connection holds", async () => {
  let pending = 0;
  const resolve: Resolve = () => new Promise(() => pending++);
  const env = { HTTP_PROXY: (await loopbackServer()).url };
  const { proxy, warnings } = await startProxy({ allowHosts: ["a.invalid"], env, resolve });
  send(proxy, "GET http://a.invalid/ HTTP/1.1\r\nhost: a\r\n\r\n".repeat(1000));
  await until(() => warnings().length > 0 || pending === 1000);
  expect(pending).toBe(PROXY_LIMITS.connections);
});

it("takes the path of a base address as the user wrote it", async () => {
  const provider = await loopbackServer();
  for (const base of ["/my%20team/id=1+2", "/https://api.invalid"]) {
    const { key } = await startProxy({ keys: keyAt(provider.url + base) });
    expect(await ask(key, `${base}/models/m`)).toBe("200 served");
    for (const rest of ["x/models/m", "/models/%2e%2e/keys", "/../models/m", "?/models/m"]) {
      expect(await ask(key, base + rest)).toMatch(/^403 /);
    }
  }
});

it("reaches a provider at a name under localhost", async () => {
  const provider = await loopbackServer();
  const resolve: Resolve = async () => [{ address: "127.0.0.1", family: 4 }];
  const at = (name: string) => startProxy({ keys: keyAt(provider.url.replace("127.0.0.1", name)), resolve });
  expect(await ask((await at("gateway.localhost")).key, "/models/m")).toBe("200 served");
  expect(await ask((await at("gateway.invalid")).key, "/models/m")).toMatch(/^403 .*write it as localhost/);
});

it("streams both ways, and passes on a break in either", async () => {
  const answers: ServerResponse[] = [];
  const provider = await loopbackServer((incoming, response) => answers.push(incoming.pipe(response)));
  const { key } = await startProxy({ keys: keyAt(provider.url) });
  const start = async () => {
    const outgoing = request({ socketPath: key, path: "/models/m", method: "POST", agent: false }).on(
      "error",
      () => {},
    );
    outgoing.write("first");
    const [response] = await once(outgoing, "response");
    expect(String(await once(response, "data"))).toBe("first");
    return { outgoing, response };
  };
  const dropped = await start();
  answers[0]?.destroy();
  await expect(text(dropped.response)).rejects.toThrow(/aborted/);
  (await start()).outgoing.destroy();
  await until(() => answers[1]?.destroyed === true);
});

it("outlasts malformed requests and too many connections, and leaves nothing when it closes", async () => {
  const server = await loopbackServer(({ url }, response) => url === "/hold" || response.end("served"));
  const { proxy, key, folder, close, warnings } = await startProxy({
    keys: keyAt(server.url),
    allowHosts: [server.host],
  });
  const { below, pick } = seeded(2);
  const whole = [`CONNECT ${server.host}`, `GET ${server.url}/`, "POST /models/m"].map(
    (start) => `${start} HTTP/1.1\r\nhost: a\r\ntransfer-encoding: chunked\r\n\r\n1\r\na\r\n0\r\n\r\n`,
  );
  const noise = ["\0", "\r\n", " ", ":", "%", "[", "\xff", "a".repeat(70_000), "upgrade: websocket\r\n", ""];
  for (let round = 0; round < 200; round++) {
    const [sample, at] = [pick(whole), below(90)];
    const socket = send(pick([proxy, key]), sample.slice(0, at) + pick(noise) + sample.slice(at + below(3)));
    await new Promise((resolve) =>
      (below(2) ? socket.end().resume() : socket.end(() => socket.destroy())).on("close", resolve),
    );
  }

  const hold = () => send(proxy, `GET ${server.url}/hold HTTP/1.1\r\nhost: a\r\n\r\n`).resume();
  const held = Array.from({ length: 100 }, hold);
  await until(() => server.requests.filter(({ url }) => url === "/hold").length === 100);
  expect(await ask(proxy, server.url)).toBe("200 served");
  held.push(...Array.from({ length: PROXY_LIMITS.connections }, hold));
  await until(() => held.filter(({ closed }) => closed).length >= 100);
  expect(warnings().join()).toMatch(/256 at once|More connections/);

  await close();
  await until(() => held.every(({ closed }) => closed) && server.requests.every(({ socket }) => socket.closed));
  expect(readdirSync(folder)).toEqual([]);
});
