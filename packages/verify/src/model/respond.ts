import type { ServerResponse } from "node:http";
import type * as Schema from "effect/Schema";
import type { Reply, Step, Tokens } from "./script.ts";
import { callFor } from "./tools.ts";
import type { Conversation, Message, Wire } from "./wire.ts";

const USAGE: Tokens = { inputTokens: 100, cacheReadTokens: 40, cacheWriteTokens: 0, outputTokens: 20 };

export const sendJson = (
  response: ServerResponse,
  status: number,
  value: Schema.Json,
  headers: Readonly<Record<string, string>> = {},
): void =>
  void response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(value));

/** Plays one step in one vendor's format. */
export const respond = (response: ServerResponse, wire: Wire, path: string, asked: Conversation, step: Step): void => {
  const reply = typeof step === "string" ? { text: step } : step;
  if ("status" in reply) {
    const { status, message = `Scripted error ${status}`, body = wire.error(status, message), headers } = reply;
    sendJson(response, status, body, headers);
    return;
  }
  const message = messageFor(reply, asked);
  const error = "streamError" in reply && { message: "Scripted stream error", ...reply.streamError };
  if (!asked.streaming) {
    if ("drop" in reply) response.destroy();
    else if (error) sendJson(response, 500, wire.error(500, error.message));
    else if (!("stall" in reply)) sendJson(response, 200, wire.whole(message), reply.headers);
    return;
  }
  const { contentType = "text/event-stream", start, finish, fail } = wire.stream(message, path);
  response.writeHead(200, { "content-type": contentType, ...reply.headers }).flushHeaders();
  for (const frame of start) response.write(frame);
  if ("stall" in reply) return;
  if ("drop" in reply) {
    // Unlike `destroy`, this delivers what was written. The body still lacks its last chunk.
    response.write("", () => response.socket?.end());
    return;
  }
  for (const frame of error ? [fail(error)] : finish) response.write(frame);
  response.end();
};

const messageFor = (reply: Reply, { model = "scripted", tools }: Conversation): Message => {
  const said = { model: reply.model ?? model, text: reply.text, usage: { ...USAGE, ...reply.usage } };
  if ("data" in reply) {
    const tool = tools.find(({ name }) => name === "StructuredOutput");
    return tool
      ? { ...said, calls: [{ name: tool.name, input: reply.data }] }
      : { ...said, text: JSON.stringify(reply.data), calls: [] };
  }
  const isAction = "shell" in reply || "read" in reply || "write" in reply || "tool" in reply;
  const actions = "actions" in reply ? reply.actions : isAction ? [reply] : [];
  return { ...said, calls: actions.map((action) => callFor(action, tools)) };
};
