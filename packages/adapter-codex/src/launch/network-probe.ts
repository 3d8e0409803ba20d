import type { RunError, RunHost } from "@pi-cli-subagent/core";
import { guardUnavailable } from "@pi-cli-subagent/core/internal";
import { openProbePort, PROXY_VARIABLES } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { Config } from "../config.ts";
import { profileOf, rules } from "./permissions.ts";
import { outputInSandbox } from "./probe.ts";

/** Tries its first argument directly, then the others through each proxy, and last a port of its own. */
const TRY_PORTS = `const net = require("node:net");
const [direct, ...proxied] = process.argv.slice(1);
const send = (address, text) => new Promise((done) => {
  const { hostname, port } = new URL(address);
  const socket = net.connect(port, hostname, () => socket.write(text)).setTimeout(5000, () => socket.destroy());
  socket.on("data", (data) => { done(String(data)); socket.destroy(); }).on("error", () => {}).on("close", done);
});
const own = net.createServer((socket) => socket.on("error", () => {}).end("own")).listen(0, "127.0.0.1", async () => {
  await send("http://" + direct, "");
  const proxies = Object.entries(process.env).filter(([name, value]) => /_proxy$/i.test(name) && /^http:..127\\./.test(value));
  for (const address of new Set(proxies.map(([, value]) => value))) {
    for (const host of proxied) {
      for (const request of ["CONNECT " + host, "GET http://" + host + "/"]) {
        await send(address, request + " HTTP/1.1\\r\\nHost: " + host + "\\r\\n\\r\\n");
      }
    }
  }
  console.log(await send("http://127.0.0.1:" + own.address().port, ""));
  process.exit();
});`;

/** Shows that a command reaches a port of its own, and none outside. `withHost` allows one, which it must reach too. */
export const probeNetwork = Effect.fnUntraced(function* (
  host: RunHost,
  config: Config,
  withHost: boolean,
): Effect.fn.Return<string, RunError, Scope.Scope> {
  const outside = yield* listenOutside;
  const allowed = withHost ? yield* listenOutside : undefined;
  const filesystem = { ...rules("write", [host.tmpDir]), ...rules("deny", [host.privateDir]) };
  const profile = profileOf(filesystem, { domains: allowed ? ["127.0.0.1"] : [], usesUserProxy: false });
  const direct = `127.0.0.1:${outside.port}`;
  // To Codex, another port is the same host, and another name for it is not.
  const proxied = allowed ? [`127.0.0.1:${allowed.port}`, `localhost:${outside.port}`] : [direct];
  const command = [process.execPath, "-e", TRY_PORTS, direct, ...proxied];
  // Where the network is open, the user's own proxy must not be taken for Codex's and sent requests.
  const output = yield* outputInSandbox(host, config, profile, command, NO_PROXIES);
  if (outside.wasReached()) return yield* guardUnavailable("With loopback on, a command reached a port outside.", null);
  if (output.trim() !== "own") return yield* guardUnavailable("A command could not reach a port of its own.", null);
  if (allowed?.wasReached() === false)
    return yield* guardUnavailable("A command could not reach an allowed host.", null);
  return "passed";
}, Effect.scoped);

const NO_PROXIES = Object.fromEntries(PROXY_VARIABLES.map((name) => [name, ""]));

const listenOutside = openProbePort((message) => guardUnavailable(`It cannot be probed: ${message}`, null));
