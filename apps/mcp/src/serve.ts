import { setMaxListeners } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import type { SubagentOptions } from "@pi-cli-subagent/runtime";
import { type OwnProcess, openHostSession } from "@pi-cli-subagent/runtime/apps";
import { oneLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { validMessages } from "./framing.ts";
import type { Host } from "./host.ts";
import { makeServer } from "./server.ts";

/** Serves until standard input closes or a signal comes, then ends every run that is not in the background. */
export const serve = Effect.fnUntraced(function* (
  { stdout, stopped }: OwnProcess,
  options: SubagentOptions,
): Effect.fn.Return<number> {
  setMaxListeners(0, stdout);
  const host: Host = {
    env: options.env ?? process.env,
    cwd: process.cwd(),
    session: openHostSession(options),
    log: (message) => void process.stderr.write(`subagent: ${oneLine(message, 500)}\n`),
  };

  const input = validMessages((error) => {
    host.log(error.error.message);
    stdout.write(`${JSON.stringify(error)}\n`);
  });
  const hungUp = new Promise((resolve) => {
    process.stdin.once("end", resolve).once("close", resolve).on("error", resolve);
  });
  // The SDK answers nothing once its input has ended, and a call in flight should still get its outcome.
  process.stdin.pipe(input, { end: false });
  const handle = serveStdio(({ era }) => makeServer(host, era), {
    transport: new StdioServerTransport(input, stdout),
    onerror: ({ message }) => host.log(message),
  });
  if (process.stdin.isTTY) host.log("This is an MCP server, for a client to start. Ctrl-D ends it.");

  yield* Effect.race(
    Effect.promise(() => hungUp),
    stopped,
  );
  process.stdin.unpipe(input);
  // The SDK takes a turn to hand on what it has read, and another to write the answers.
  yield* Effect.promise(async () => {
    await nextTurn();
    await host.session.close();
    await nextTurn();
    await handle.close();
  });
  return 0;
});
