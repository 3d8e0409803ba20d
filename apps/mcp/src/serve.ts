import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { printable } from "@pi-cli-subagent/core";
import { Subagent, type SubagentOptions } from "@pi-cli-subagent/runtime";
import type { OwnProcess } from "@pi-cli-subagent/runtime/apps";
import * as ManagedRuntime from "effect/ManagedRuntime";
import { makeServer } from "./server.ts";

/** Serves until standard input closes or a signal comes, then ends every run that is not in the background. */
export const serve = async ({ stdout, signalled }: OwnProcess, options: SubagentOptions): Promise<void> => {
  const runtime = ManagedRuntime.make(Subagent.layer(options));
  const hungUp = new Promise((resolve) => {
    process.stdin.once("end", resolve).once("close", resolve);
    stdout.once("error", resolve);
  });
  const handle = serveStdio(() => makeServer(runtime), {
    transport: new StdioServerTransport(process.stdin, stdout),
    onerror: ({ message }) => void process.stderr.write(`subagent: ${printable(message)}\n`),
  });
  await Promise.race([hungUp, signalled]);
  await runtime.dispose();
  await handle.close();
};
