import { createServer } from "node:net";
import type { RunError, RunHost, Warning } from "@pi-cli-subagent/core";
import { guardUnavailable } from "@pi-cli-subagent/core/internal";
import { objectAt, oneLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import type * as Scope from "effect/Scope";
import { type Config, type Layer, MANAGED_CONFIG, REQUIREMENTS, readImposed } from "../config.ts";
import { checkImposedNetwork } from "./bypasses.ts";
import { profileOf, rules } from "./permissions.ts";
import { outputInSandbox } from "./probe.ts";

export interface Network {
  /** Whether commands may use ports of their own. Node's child processes need the same system calls. */
  readonly hasLoopback: boolean;
  readonly warnings: ReadonlyArray<Warning>;
}

/**
 * Codex allows loopback only together with its proxy, which is given no host to allow. Without the proxy's feature,
 * the same profile opens the whole network. So it is used only once a probe has shown that nothing outside is reached.
 */
export const chooseNetwork = Effect.fnUntraced(function* (
  host: RunHost,
  config: Config,
  imposed: ReadonlyArray<Layer>,
): Effect.fn.Return<Network> {
  // On macOS there is one loopback interface, so a command's own ports cannot be told from the user's.
  if (host.platform !== "linux") return { hasLoopback: false, warnings: [] };
  const files = [process.execPath, MANAGED_CONFIG, REQUIREMENTS];
  const proof = Effect.andThen(
    checkProxyIsOurs(config, imposed),
    host.remember(`loopback ${host.fenced}`, files, probeLoopback(host, config)),
  );
  const result = yield* Effect.result(proof);
  if (Result.isSuccess(result)) return { hasLoopback: true, warnings: [] };
  const message =
    "Codex's commands cannot listen on a loopback port, and Node cannot start child processes, so tests that do will fail. " +
    oneLine(result.failure.message, 600);
  return { hasLoopback: false, warnings: [{ kind: "no-loopback", message }] };
});

/** Codex fetches a workspace's settings as it starts, so they are read again once it has ended. */
export const confirmNetwork = (host: RunHost, config: Config, hasLoopback: boolean): Effect.Effect<void, RunError> =>
  Effect.flatMap(readImposed(host, config), (imposed) =>
    Effect.andThen(checkImposedNetwork(imposed), hasLoopback ? checkProxyIsOurs(config, imposed) : Effect.void),
  );

/** Tables merge, so a host that another layer allows would stay allowed, and no probe could try them all. */
const checkProxyIsOurs = (
  { values, managed }: Config,
  imposed: ReadonlyArray<Layer>,
): Effect.Effect<void, RunError> => {
  const isTaken = ({ values }: Layer): boolean =>
    "experimental_network" in values ||
    Object.keys(objectAt(values.features, "network_proxy")).some((key) => key !== "enabled");
  const isOverridden = ({ values }: Layer): boolean => (objectAt(values.features).network_proxy ?? true) !== true;
  const layer =
    [{ file: MANAGED_CONFIG, values: managed }, ...imposed].find((one) => isTaken(one) || isOverridden(one)) ??
    [{ file: "Your Codex configuration", values }].find(isTaken);
  if (layer === undefined) return Effect.void;
  return Effect.fail(
    guardUnavailable(`${layer.file} has settings for network_proxy, which could open the network.`, null),
  );
};

/** Tries the port in its argument directly, then through each proxy, and last a port of its own. */
const TRY_PORTS = `const net = require("node:net");
const outside = "127.0.0.1:" + process.argv[1];
const send = (address, text) => new Promise((done) => {
  const { hostname, port } = new URL(address);
  const socket = net.connect(port, hostname, () => socket.write(text)).setTimeout(5000, () => socket.destroy());
  socket.on("data", (data) => { done(String(data)); socket.destroy(); }).on("error", () => {}).on("close", done);
});
const own = net.createServer((socket) => socket.on("error", () => {}).end("own")).listen(0, "127.0.0.1", async () => {
  const proxies = Object.entries(process.env).filter(([name, value]) => /_proxy$/i.test(name) && /^http:..127\\./.test(value));
  for (const address of new Set(["http://" + outside, ...proxies.map(([, value]) => value)])) {
    for (const request of ["CONNECT " + outside, "GET http://" + outside + "/"]) {
      await send(address, request + " HTTP/1.1\\r\\nHost: " + outside + "\\r\\n\\r\\n");
    }
  }
  console.log(await send("http://127.0.0.1:" + own.address().port, ""));
  process.exit();
});`;

const probeLoopback = Effect.fnUntraced(function* (host: RunHost, config: Config) {
  const outside = yield* listenOutside;
  const profile = profileOf({ ...rules("write", [host.tmpDir]), ...rules("deny", [host.privateDir]) }, true);
  const command = [process.execPath, "-e", TRY_PORTS, String(outside.port)];
  // Where the network is open, the user's own proxy must not be taken for Codex's and sent requests.
  const output = yield* outputInSandbox(host, config, profile, command, NO_PROXIES);
  if (outside.wasReached()) return yield* guardUnavailable("With loopback on, a command reached a port outside.", null);
  if (output.trim() !== "own") return yield* guardUnavailable("A command could not reach a port of its own.", null);
  return "passed";
}, Effect.scoped);

const NO_PROXIES = Object.fromEntries(
  ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"].flatMap((name) => [name, name.toLowerCase()]).map((name) => [name, ""]),
);

interface Listener {
  readonly port: number;
  readonly wasReached: () => boolean;
}

const listenOutside: Effect.Effect<Listener, RunError, Scope.Scope> = Effect.gen(function* () {
  let wasReached = false;
  const server = createServer((socket) => {
    wasReached = true;
    socket.destroy();
  });
  yield* Effect.addFinalizer(() => Effect.sync(() => server.close()));
  const port = yield* Effect.callback<number, RunError>((resume) => {
    server.on("error", ({ message }) => resume(Effect.fail(guardUnavailable(`It cannot be probed: ${message}`, null))));
    server.listen(0, "127.0.0.1", () => resume(Effect.succeed(Number(objectAt(server.address()).port))));
  });
  return { port, wasReached: () => wasReached };
});
