import { crc32 } from "node:zlib";
import {
  contentText,
  eventFrame,
  type Frame,
  freshId,
  halves,
  type Message,
  object,
  objects,
  string,
  type Wire,
} from "./wire.ts";

const ERROR_TYPES: Readonly<Record<number, string>> = {
  400: "invalid_request_error",
  401: "authentication_error",
  403: "permission_error",
  404: "not_found_error",
  429: "rate_limit_error",
  529: "overloaded_error",
};

const BEDROCK_STREAM = /\/invoke-with-response-stream$/;

const whole = ({ model, text, calls, usage }: Message) => ({
  id: freshId("msg"),
  type: "message",
  role: "assistant",
  model,
  content: [
    ...(text === undefined ? [] : [{ type: "text", text }]),
    ...calls.map(({ name, input }) => ({ type: "tool_use", id: freshId("toolu"), name, input })),
  ],
  stop_reason: calls.length > 0 ? "tool_use" : "end_turn",
  stop_sequence: null,
  usage: {
    input_tokens: usage.inputTokens,
    cache_read_input_tokens: usage.cacheReadTokens,
    cache_creation_input_tokens: usage.cacheWriteTokens,
    output_tokens: usage.outputTokens,
  },
});

/** Anthropic's Messages API, also at the paths that Bedrock and Vertex give it. */
export const anthropic: Wire = {
  api: "anthropic",
  path: /(\/messages|:(streamR|r)awPredict|\/invoke(-with-response-stream)?)$/,
  read: (body, path) => {
    const turns = objects(body.messages).filter(({ role }) => role === "user");
    const inPath = /\/models?\/([^/]+)(?:\/invoke|:\w+$)/.exec(path)?.[1];
    return {
      model: string(body.model) ?? (inPath && decodeURIComponent(inPath)),
      streaming: body.stream === true || BEDROCK_STREAM.test(path),
      tools: objects(body.tools).map((tool) => ({ name: String(tool.name), parameters: object(tool.input_schema) })),
      toolResults: turns
        .flatMap(({ content }) => objects(content))
        .filter(({ type }) => type === "tool_result")
        .map(({ content }) => contentText(content)),
      said: turns.map(({ content }) => contentText(content)),
    };
  },
  whole,
  stream: (message, path) => {
    const isBedrock = BEDROCK_STREAM.test(path);
    const frame = isBedrock ? bedrockFrame : eventFrame;
    const { content, stop_reason, usage, ...rest } = whole(message);
    const blocks = content.flatMap((block, index) => [
      frame("content_block_start", {
        index,
        content_block: { ...block, ...("text" in block ? { text: "" } : { input: {} }) },
      }),
      ...("text" in block
        ? halves(block.text).map((text) => ({ type: "text_delta", text }))
        : [{ type: "input_json_delta", partial_json: JSON.stringify(block.input) }]
      ).map((delta) => frame("content_block_delta", { index, delta })),
      frame("content_block_stop", { index }),
    ]);
    // As in the real API, the first count of output tokens is a placeholder.
    const opening = { ...rest, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } };
    return {
      ...(isBedrock && { contentType: "application/vnd.amazon.eventstream" }),
      // A stream that breaks leaves its last block open.
      start: [frame("message_start", { message: opening }), ...blocks.slice(0, -1)],
      finish: [
        ...blocks.slice(-1),
        frame("message_delta", {
          delta: { stop_reason, stop_sequence: null },
          usage: { output_tokens: usage.output_tokens },
        }),
        frame("message_stop"),
      ],
      fail: ({ code = "overloaded_error", message }) => frame("error", { error: { type: code, message } }),
    };
  },
  error: (status, message) => ({ type: "error", error: { type: ERROR_TYPES[status] ?? "api_error", message } }),
};

const uint32 = (value: number): Buffer => {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
};

const withChecksum = (...parts: ReadonlyArray<Buffer>): Buffer => {
  const bytes = Buffer.concat(parts);
  return Buffer.concat([bytes, uint32(crc32(bytes))]);
};

/** One message of AWS's binary event stream: two lengths, headers (type 7 is a string), then the event in base64. */
const bedrockFrame = (type: string, rest: object = {}): Frame => {
  const headers = Buffer.concat(
    Object.entries({ ":message-type": "event", ":event-type": "chunk", ":content-type": "application/json" }).flatMap(
      ([name, value]) => [Buffer.of(name.length), Buffer.from(name), Buffer.of(7, 0, value.length), Buffer.from(value)],
    ),
  );
  const payload = Buffer.from(
    JSON.stringify({ bytes: Buffer.from(JSON.stringify({ type, ...rest })).toString("base64") }),
  );
  const prelude = withChecksum(uint32(16 + headers.length + payload.length), uint32(headers.length));
  return withChecksum(prelude, headers, payload);
};
