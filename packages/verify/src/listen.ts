import type { Server } from "node:http";
import { RunError } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";

/** Serves on a free loopback port until the scope closes, and gives that port. */
export const listen = (server: Server): Effect.Effect<number, RunError, Scope.Scope> =>
  Effect.acquireRelease(
    Effect.callback<number, RunError>((resume) => {
      server.on("error", ({ message }) => {
        const hint = "Allow this process to listen on 127.0.0.1.";
        resume(Effect.fail(new RunError({ kind: "spawn-failed", message: `Cannot open a port: ${message}`, hint })));
      });
      server.listen(0, "127.0.0.1", () => {
        const address = server.address();
        resume(Effect.succeed(typeof address === "object" && address ? address.port : 0));
      });
    }),
    () => Effect.callback<void>((resume) => void server.close(() => resume(Effect.void)).closeAllConnections()),
  );
