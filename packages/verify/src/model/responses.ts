import type * as Schema from "effect/Schema";
import { openAiError } from "./chat.ts";
import {
  contentText,
  eventFrame,
  freshId,
  halves,
  type Message,
  type OfferedTool,
  object,
  objects,
  string,
  textsFrom,
  totalInput,
  type Wire,
} from "./wire.ts";

/** A tool whose calls and results are items of their own types. */
const TOOL_SEARCH = "tool_search";

/** A tool that has `tools` is a namespace. */
const flatten = (tools: Schema.Json | undefined, namespace?: string): ReadonlyArray<OfferedTool> =>
  objects(tools).flatMap((tool) =>
    tool.tools
      ? flatten(tool.tools, string(tool.name))
      : [{ name: String(tool.name ?? tool.type), namespace, parameters: object(tool.parameters) }],
  );

const textItem = (text: string): Schema.JsonObject => ({
  type: "message",
  id: freshId("msg"),
  role: "assistant",
  content: [{ type: "output_text", text, annotations: [] }],
});

const callItem = ({ name, namespace, input }: Message["calls"][number]): Schema.JsonObject => {
  if (name === TOOL_SEARCH) {
    const call = { id: freshId("tsc"), call_id: freshId("call"), status: "completed" };
    return { type: "tool_search_call", ...call, execution: "client", arguments: input };
  }
  const call = { call_id: freshId("call"), name, ...(namespace && { namespace }), status: "completed" };
  return typeof input === "string"
    ? { type: "custom_tool_call", id: freshId("ctc"), ...call, input }
    : { type: "function_call", id: freshId("fc"), ...call, arguments: JSON.stringify(input) };
};

const whole = (message: Message) => {
  const { cacheReadTokens, cacheWriteTokens, outputTokens } = message.usage;
  const input = totalInput(message.usage);
  return {
    id: freshId("resp"),
    object: "response",
    created_at: 1,
    status: "completed",
    model: message.model,
    output: [...(message.text === undefined ? [] : [textItem(message.text)]), ...message.calls.map(callItem)],
    usage: {
      input_tokens: input,
      input_tokens_details: { cached_tokens: cacheReadTokens, cache_write_tokens: cacheWriteTokens },
      output_tokens: outputTokens,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: input + outputTokens,
    },
  };
};

/** OpenAI's Responses API. */
export const responses: Wire = {
  api: "responses",
  path: /\/responses$/,
  read: (body) => {
    const items = objects(body.input);
    return {
      model: string(body.model),
      streaming: body.stream === true,
      tools: [body, ...items].flatMap(({ tools }) => flatten(tools)),
      toolResults: items.flatMap(({ type, output, tools }) => {
        if (type === "tool_search_output") return JSON.stringify(flatten(tools).map(({ name }) => name));
        return string(type)?.endsWith("_call_output") ? contentText(output) : [];
      }),
      said: [string(body.input) ?? "", ...textsFrom(items, "user")],
    };
  },
  whole,
  stream: (message) => {
    const response = whole(message);
    const opening = { ...response, status: "in_progress", output: [], usage: null };
    const items = response.output.flatMap((item, output_index) => [
      eventFrame("response.output_item.added", {
        output_index,
        item: { ...item, ...(item.content && { content: [] }) },
      }),
      ...halves(contentText(item.content)).map((delta) =>
        eventFrame("response.output_text.delta", { output_index, item_id: item.id, content_index: 0, delta }),
      ),
      eventFrame("response.output_item.done", { output_index, item }),
    ]);
    return {
      start: [eventFrame("response.created", { response: opening }), ...items],
      finish: [eventFrame("response.completed", { response })],
      fail: ({ code = "server_error", message }) =>
        eventFrame("response.failed", { response: { ...opening, status: "failed", error: { code, message } } }),
    };
  },
  error: openAiError,
};
