import type * as Schema from "effect/Schema";
import {
  contentText,
  dataFrame,
  halves,
  type Message,
  object,
  objects,
  string,
  totalInput,
  type Wire,
} from "./wire.ts";

const STATUSES: Readonly<Record<number, string>> = {
  400: "INVALID_ARGUMENT",
  401: "UNAUTHENTICATED",
  403: "PERMISSION_DENIED",
  404: "NOT_FOUND",
  429: "RESOURCE_EXHAUSTED",
  503: "UNAVAILABLE",
};

const candidate = (parts: ReadonlyArray<Schema.Json>) => ({ index: 0, content: { role: "model", parts } });

const last = ({ model, calls, usage }: Message, text: string | undefined): Schema.Json => {
  const input = totalInput(usage);
  const parts = [
    ...(text === undefined && calls.length > 0 ? [] : [{ text: text ?? "" }]),
    ...calls.map(({ name, input }) => ({ functionCall: { name, args: input } })),
  ];
  return {
    candidates: [{ ...candidate(parts), finishReason: "STOP" }],
    modelVersion: model,
    usageMetadata: {
      promptTokenCount: input,
      cachedContentTokenCount: usage.cacheReadTokens,
      candidatesTokenCount: usage.outputTokens,
      totalTokenCount: input + usage.outputTokens,
    },
  };
};

/** Google's Gemini API. */
export const gemini: Wire = {
  api: "gemini",
  path: /:(streamG|g)enerateContent$/,
  read: (body, path) => {
    const turns = objects(body.contents).filter(({ role }) => role !== "model");
    return {
      model: /\/models\/([^/]+):\w+$/.exec(path)?.[1],
      streaming: path.endsWith(":streamGenerateContent"),
      tools: objects(body.tools)
        .flatMap(({ functionDeclarations }) => objects(functionDeclarations))
        .map((tool) => ({ name: String(tool.name), parameters: object(tool.parametersJsonSchema ?? tool.parameters) })),
      toolResults: turns
        .flatMap(({ parts }) => objects(parts))
        .filter(({ functionResponse }) => functionResponse)
        .map(({ functionResponse }) => object(object(functionResponse).response))
        .map((response) => string(response.output) ?? string(response.error) ?? JSON.stringify(response)),
      said: turns.map(({ parts }) => contentText(parts)),
    };
  },
  whole: (message) => last(message, message.text),
  stream: (message) => ({
    start: halves(message.text).map((text) => dataFrame({ candidates: [candidate([{ text }])] })),
    finish: [dataFrame(last(message, undefined))],
    fail: ({ code = "INTERNAL", message }) => dataFrame({ error: { code: 500, message, status: code } }),
  }),
  error: (code, message) => ({ error: { code, message, status: STATUSES[code] ?? "INTERNAL" } }),
};
