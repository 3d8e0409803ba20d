import type { AnyMessage, Stream } from "@agentclientprotocol/sdk";
import type { PluginChannel } from "@pi-cli-subagent/plugin-host";
import { z } from "zod";

const Id = z.union([z.string(), z.number()]);
const Envelope = z.looseObject({ jsonrpc: z.literal("2.0"), id: Id.optional(), method: z.string().optional() });

export interface Listeners {
  /** Reading waits for these, so a slow listener slows the agent and nothing piles up. */
  readonly onNotification: (method: string, params: unknown) => Promise<void>;
  readonly onStray: (line: string) => Promise<void>;
}

/**
 * The SDK's connection over the run's lines. It gets requests and the answers to its own. Everything else is kept from
 * it, because it prints what it cannot read on the host's console, and an agent may be newer than the SDK.
 */
export const transport = ({ lines, send }: PluginChannel, { onNotification, onStray }: Listeners): Stream => {
  const asked = new Set<unknown>();
  const messages = (async function* (): AsyncGenerator<AnyMessage> {
    for await (const line of lines) {
      const { data: message } = Envelope.safeParse(parse(line));
      if (message?.method !== undefined && message.id === undefined)
        await onNotification(message.method, message.params);
      else if (message && (message.method !== undefined || asked.delete(message.id))) yield message as AnyMessage;
      else await onStray(line);
    }
  })();
  return {
    readable: new ReadableStream(
      {
        async pull(controller) {
          const { done, value } = await messages.next();
          if (done) controller.close();
          else controller.enqueue(value);
        },
      },
      // No reading ahead: an update must not overtake the answer before it.
      { highWaterMark: 0 },
    ),
    writable: new WritableStream({
      write(message) {
        if ("method" in message && "id" in message) asked.add(message.id);
        send(`${JSON.stringify(message)}\n`);
      },
    }),
  };
};

const parse = (line: string): unknown => {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
};
