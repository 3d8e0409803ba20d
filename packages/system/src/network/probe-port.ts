import { type AddressInfo, createServer } from "node:net";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";

export interface ProbePort {
  readonly port: number;
  readonly wasReached: () => boolean;
}

/** A loopback port for a probe to aim at, until the scope closes. It notes each connection, and drops it. */
export const openProbePort = Effect.fnUntraced(function* <E>(
  toError: (message: string) => E,
): Effect.fn.Return<ProbePort, E, Scope.Scope> {
  let wasReached = false;
  const server = createServer((socket) => {
    wasReached = true;
    socket.destroy();
  });
  yield* Effect.addFinalizer(() => Effect.sync(() => server.close()));
  const port = yield* Effect.callback<number, E>((resume) => {
    server.on("error", ({ message }) => resume(Effect.fail(toError(message))));
    server.listen(0, "127.0.0.1", () => resume(Effect.succeed((server.address() as AddressInfo).port)));
  });
  return { port, wasReached: () => wasReached };
});
