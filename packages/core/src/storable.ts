import * as Effect from "effect/Effect";
import type { RunRequest } from "./request.ts";
import { findAgent, secretsOf } from "./run/host.ts";
import type { PreparedRun } from "./run/prepare.ts";
import { redactor } from "./run/redact.ts";
import { Sandbox } from "./sandbox.ts";

/** A run's request as it may be stored: without the agent's login, should someone have pasted that into the task. */
export const storableRequest = Effect.fnUntraced(function* ({
  adapter,
  request,
}: PreparedRun): Effect.fn.Return<RunRequest, never, Sandbox> {
  const sandbox = yield* Sandbox;
  return yield* Effect.fromResult(adapter).pipe(
    Effect.flatMap((found) => findAgent(sandbox, found, request.login ?? "auto")),
    Effect.map(({ login }) => redactor(secretsOf(login))(request)),
    Effect.timeout(1000),
    // The run is about to fail for the same reason, and will say so.
    Effect.catchCause(() => Effect.succeed(request)),
  );
});
