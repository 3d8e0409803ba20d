import type * as Schema from "effect/Schema";
import {
  dataFrame,
  freshId,
  halves,
  type Message,
  object,
  objects,
  string,
  textsFrom,
  totalInput,
  type Wire,
} from "./wire.ts";

const CODES: Readonly<Record<number, string>> = {
  401: "invalid_api_key",
  404: "model_not_found",
  429: "rate_limit_exceeded",
};

export const openAiError = (status: number, message: string): Schema.Json => ({
  error: { message, type: status < 500 ? "invalid_request_error" : "server_error", code: CODES[status] ?? null },
});

const partsOf = ({ model, calls, usage }: Message) => {
  const input = totalInput(usage);
  return {
    head: { id: freshId("chatcmpl"), created: 1, model },
    finish_reason: calls.length > 0 ? "tool_calls" : "stop",
    tool_calls: calls.map(({ name, input }, index) => ({
      index,
      id: freshId("call"),
      type: "function",
      function: { name, arguments: JSON.stringify(input) },
    })),
    usage: {
      prompt_tokens: input,
      prompt_tokens_details: { cached_tokens: usage.cacheReadTokens },
      completion_tokens: usage.outputTokens,
      total_tokens: input + usage.outputTokens,
    },
  };
};

/** OpenAI's chat completions, which most other providers speak too. */
export const chat: Wire = {
  api: "chat",
  path: /\/chat\/completions$/,
  read: (body) => ({
    model: string(body.model),
    streaming: body.stream === true,
    tools: objects(body.tools)
      .map((tool) => object(tool.function))
      .map(({ name, parameters }) => ({ name: String(name), parameters: object(parameters) })),
    toolResults: textsFrom(body.messages, "tool"),
    said: textsFrom(body.messages, "user"),
  }),
  whole: (reply) => {
    const { head, finish_reason, tool_calls, usage } = partsOf(reply);
    const message = { role: "assistant", content: reply.text ?? null, ...(tool_calls.length > 0 && { tool_calls }) };
    return { ...head, object: "chat.completion", choices: [{ index: 0, message, finish_reason }], usage };
  },
  stream: (reply) => {
    const { head, finish_reason, tool_calls, usage } = partsOf(reply);
    const chunk = (rest: object): string => dataFrame({ ...head, object: "chat.completion.chunk", ...rest });
    const delta = (delta: object, finish_reason: string | null = null): string =>
      chunk({ choices: [{ index: 0, delta, finish_reason }] });
    return {
      start: [
        delta({ role: "assistant" }),
        ...halves(reply.text).map((content) => delta({ content })),
        ...tool_calls.map((call) => delta({ tool_calls: [call] })),
      ],
      finish: [delta({}, finish_reason), chunk({ choices: [], usage }), "data: [DONE]\n\n"],
      fail: ({ code = "server_error", message }) => dataFrame({ error: { message, type: code, code } }),
    };
  },
  error: openAiError,
};
