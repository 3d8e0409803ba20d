import { closeSync, openSync } from "node:fs";
import type { Server, Socket } from "node:net";
import type { RunError, Warning } from "@pi-cli-subagent/core";
import { guardUnavailable } from "@pi-cli-subagent/core/internal";
import { messageOf } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { type Endpoint, socketName } from "./bridge.ts";
import { type Dialer, PROXY_LIMITS } from "./dial.ts";
import type { NetworkPlan } from "./plan.ts";
import { keyServer, portServer, proxyServer, type ServerContext } from "./servers.ts";

const cannotListen = (error: unknown): RunError =>
  guardUnavailable(
    `The run's proxy cannot listen: ${messageOf(error)}`,
    "Set XDG_STATE_HOME to a folder on a local disk.",
  );

/** Serves each endpoint of the plan on a socket in `folder` until the scope closes. Gives the warnings so far. */
export const listen = Effect.fnUntraced(function* (
  { proxy, keys, ports }: NetworkPlan,
  dialer: Dialer,
  folder: string,
): Effect.fn.Return<() => ReadonlyArray<Warning>, RunError, Scope.Scope> {
  const warnings = new Map<string, Warning>();
  const warn: ServerContext["warn"] = (kind, typed) => {
    const message = warnings.size < PROXY_LIMITS.warnings ? typed : "More connections were refused, or failed.";
    if (!warnings.has(typed)) warnings.set(message, { kind, message });
  };
  const context = { dialer, warn };
  const servers: ReadonlyArray<readonly [Endpoint, Server]> = [
    [proxy, proxyServer(context, proxy.rules)],
    ...keys.map((route) => [route, keyServer(context, route)] as const),
    ...ports.map((endpoint) => [endpoint, portServer(context, endpoint.target)] as const),
  ];

  // A socket's path may have only 108 bytes, so the folder is named by a descriptor.
  const descriptor = yield* Effect.acquireRelease(
    Effect.try({ try: () => openSync(folder, "r"), catch: cannotListen }),
    (opened) => Effect.sync(() => closeSync(opened)),
  );
  const sockets = new Set<Socket>();
  yield* Effect.addFinalizer(() =>
    Effect.sync(() => {
      for (const [, server] of servers) server.close();
      for (const socket of sockets) socket.destroy();
      dialer.close();
    }),
  );
  const admit = (socket: Socket): void => {
    sockets.add(socket.on("error", () => {}).once("close", () => sockets.delete(socket)));
    if (sockets.size <= PROXY_LIMITS.connections) return;
    socket.destroy();
    warn("host-unreachable", `A connection was dropped: a run may have ${PROXY_LIMITS.connections} at once.`);
  };
  for (const [endpoint, server] of servers) {
    yield* Effect.callback<void, RunError>((resume) => {
      server.on("connection", admit).on("error", (error) => resume(Effect.fail(cannotListen(error))));
      // In a cluster's worker, the primary process would otherwise listen, and it has other descriptors.
      server.listen({ path: `/proc/self/fd/${descriptor}/${socketName(endpoint)}`, exclusive: true }, () =>
        resume(Effect.void),
      );
    });
  }
  return () => [...warnings.values()];
});
