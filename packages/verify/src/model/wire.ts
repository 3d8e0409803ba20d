import { randomBytes } from "node:crypto";
import * as Predicate from "effect/Predicate";
import type * as Schema from "effect/Schema";
import type { ModelApi, StreamError, Tokens } from "./script.ts";

/** One vendor's format: pure functions between its JSON and ours. */
export interface Wire {
  readonly api: ModelApi;
  /** The paths of its model calls, without the query. */
  readonly path: RegExp;
  readonly read: (body: Schema.JsonObject, path: string) => Conversation;
  readonly whole: (message: Message) => Schema.Json;
  readonly stream: (message: Message, path: string) => Frames;
  readonly error: (status: number, message: string) => Schema.Json;
}

export interface Conversation {
  readonly model: string | undefined;
  readonly streaming: boolean;
  readonly tools: ReadonlyArray<OfferedTool>;
  readonly toolResults: ReadonlyArray<string>;
  readonly said: ReadonlyArray<string>;
}

export interface OfferedTool {
  readonly name: string;
  readonly namespace?: string | undefined;
  /** Its JSON Schema. */
  readonly parameters: Schema.JsonObject;
}

export interface WireToolCall {
  readonly name: string;
  readonly namespace?: string | undefined;
  readonly input: Schema.Json;
}

export interface Message {
  readonly model: string;
  readonly text: string | undefined;
  readonly calls: ReadonlyArray<WireToolCall>;
  readonly usage: Tokens;
}

export type Frame = string | Uint8Array;

/** A stream is `start`, then `finish` or `fail`, or nothing more when it is dropped or stalls. */
interface Frames {
  readonly contentType?: string;
  readonly start: ReadonlyArray<Frame>;
  readonly finish: ReadonlyArray<Frame>;
  readonly fail: (error: Required<Pick<StreamError, "message">> & StreamError) => Frame;
}

export const freshId = (prefix: string): string => `${prefix}_${randomBytes(12).toString("hex")}`;

export const dataFrame = (value: unknown): string => `data: ${JSON.stringify(value)}\n\n`;

export const eventFrame = (type: string, rest: object = {}): string =>
  `event: ${type}\n${dataFrame({ type, ...rest })}`;

/** Two deltas show whether a reader joins them. */
export const halves = (text: string | undefined): ReadonlyArray<string> => {
  const characters = [...(text ?? "")];
  const middle = Math.ceil(characters.length / 2);
  return [characters.slice(0, middle).join(""), characters.slice(middle).join("")].filter(Boolean);
};

// Requests are read leniently: a CLI that adds or reshapes a field must still get its answer.
type Field = Schema.Json | undefined;

const isObject = (value: Field): value is Schema.JsonObject => Predicate.isObject(value);

export const object = (value: Field): Schema.JsonObject => (isObject(value) ? value : {});

export const objects = (value: Field): ReadonlyArray<Schema.JsonObject> =>
  Array.isArray(value) ? value.filter(isObject) : [];

export const string = (value: Field): string | undefined => (typeof value === "string" ? value : undefined);

/** Content is a string, or a list of parts of which some have `text`. */
export const contentText = (content: Field): string =>
  string(content) ??
  objects(content)
    .flatMap(({ text }) => string(text) ?? [])
    .join("\n");

/** The text of each message that has this role. */
export const textsFrom = (messages: Field, role: string): ReadonlyArray<string> =>
  objects(messages).flatMap((message) => (message.role === role ? contentText(message.content) : []));

/** OpenAI and Google count cached tokens as input. */
export const totalInput = (usage: Tokens): number => usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens;
