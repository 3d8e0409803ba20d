import { constants } from "node:fs";
import { createServer } from "node:net";
import { type Host, type RunError, Sandbox } from "@pi-cli-subagent/core";
import { guardUnavailable } from "@pi-cli-subagent/core/internal";
import { kindOf, mayAccess } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { VENDORS } from "../vendors.ts";

/**
 * Fails when this process is a command in an agent's own sandbox, where another agent would wait for a network that
 * never comes. A marker alone proves nothing: a server or an approved command inherits it and is not confined.
 */
export const checkNotInsideSandbox = Effect.fnUntraced(function* (host: Host): Effect.fn.Return<void, RunError> {
  const marker = VENDORS.flatMap(({ sandboxMarkers = [] }) => sandboxMarkers).find(
    (name) => host.variable(name) !== undefined,
  );
  if (marker === undefined) return;
  const isHomeLocked = kindOf(host.home) !== undefined && !mayAccess(host.home, constants.W_OK);
  if (!isHomeLocked && (yield* canOpenSocket)) return;
  const symptom = isHomeLocked ? "the home folder is read-only" : "there is no network";
  return yield* guardUnavailable(
    `This is an agent's own sandboxed shell (${marker} is set, and ${symptom}), where no other agent can run.`,
    [
      "Call the MCP server's dispatch tool, which runs outside that sandbox. The user registers it in their own terminal:",
      ...VENDORS.flatMap(({ addMcpServer }) => (addMcpServer ? `  ${addMcpServer}` : [])),
    ].join("\n"),
  );
});

/** The check that `open` makes first, for callers that write to disk before they open an enclosure. */
export const refuseInsideSandbox: Effect.Effect<void, RunError, Sandbox> = Sandbox.use(({ host }) =>
  checkNotInsideSandbox(host),
);

/** An offline machine can still listen on loopback. A sandbox's filter forbids it. */
const canOpenSocket: Effect.Effect<boolean> = Effect.callback((resume) => {
  const server = createServer();
  server.once("error", ({ code }: NodeJS.ErrnoException) =>
    resume(Effect.succeed(code !== "EPERM" && code !== "EACCES")),
  );
  server.listen(0, "127.0.0.1", () => server.close(() => resume(Effect.succeed(true))));
});
