import { setMaxListeners } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { oneLine } from "@pi-cli-subagent/core/internal";
import { Subagent, type SubagentOptions } from "@pi-cli-subagent/runtime";
import type { OwnProcess } from "@pi-cli-subagent/runtime/apps";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as ManagedRuntime from "effect/ManagedRuntime";
import * as Scope from "effect/Scope";
import { soundMessages } from "./framing.ts";
import type { Host } from "./host.ts";
import { makeServer } from "./server.ts";

/** Serves until standard input closes or a signal comes, then ends every run that is not in the background. */
export const serve = async ({ stdout, signalled }: OwnProcess, options: SubagentOptions): Promise<void> => {
  const runtime = ManagedRuntime.make(Subagent.layer(options));
  const scope = Scope.makeUnsafe("parallel");
  const closing = new AbortController();
  setMaxListeners(0, closing.signal, stdout);
  const pending = new Set<Promise<unknown>>();
  const host: Host = {
    env: options.env ?? process.env,
    cwd: process.cwd(),
    scope,
    closing: closing.signal,
    run: (effect) => {
      const result = runtime.runPromise(effect);
      const settled: Promise<unknown> = Promise.allSettled([result]).then(() => pending.delete(settled));
      pending.add(settled);
      return result;
    },
    log: (message) => void process.stderr.write(`subagent: ${oneLine(message, 500)}\n`),
  };

  const input = soundMessages((error) => {
    host.log(error.error.message);
    stdout.write(`${JSON.stringify(error)}\n`);
  });
  const hungUp = new Promise((resolve) => {
    process.stdin.once("end", resolve).once("close", resolve).on("error", resolve);
    stdout.once("error", resolve);
  });
  // The SDK answers nothing once its input has ended, and a call in flight should still get its outcome.
  process.stdin.pipe(input, { end: false });
  const handle = serveStdio(({ era }) => makeServer(host, era), {
    transport: new StdioServerTransport(input, stdout),
    onerror: ({ message }) => host.log(message),
  });
  if (process.stdin.isTTY) host.log("This is an MCP server, for a client to start. Ctrl-D ends it.");

  await Promise.race([hungUp, signalled]);
  process.stdin.unpipe(input);
  // The SDK takes a turn to hand on what it has read, and another to write the answers.
  await nextTurn();
  closing.abort();
  await Promise.all([Effect.runPromise(Scope.close(scope, Exit.void)), ...pending]);
  await nextTurn();
  await handle.close();
  await runtime.dispose();
};
