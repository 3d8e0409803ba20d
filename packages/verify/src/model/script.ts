import type * as Schema from "effect/Schema";

export type ModelApi = "anthropic" | "responses" | "gemini" | "chat";

/** One thing that the model asks the CLI to do. The first three go to whichever tool that CLI offers for it. */
export type Action =
  /** `input` adds arguments of that CLI's own. */
  | { readonly shell: string; readonly input?: Schema.JsonObject }
  /** Through the shell where there is no tool for it, as is `write`. */
  | { readonly read: string }
  | { readonly write: { readonly path: string; readonly content: string } }
  /** Any tool by name, offered or not. A string is the input of a free-form tool. */
  | { readonly tool: string; readonly input: Schema.JsonObject | string; readonly namespace?: string };

/** As in an outcome, `inputTokens` leaves out cached tokens. Each format adds them up in its own way. */
export interface Tokens {
  readonly inputTokens: number;
  readonly cacheReadTokens: number;
  readonly cacheWriteTokens: number;
  readonly outputTokens: number;
}

export interface HttpError {
  readonly status: number;
  readonly message?: string;
  /** In place of the vendor's usual error body. */
  readonly body?: Schema.Json;
  readonly headers?: Readonly<Record<string, string>>;
}

export interface StreamError {
  readonly code?: string;
  readonly message?: string;
}

export type Reply = {
  /** The answer, or what is said before the rest of the step. */
  readonly text?: string;
  /** Default: 100 in, 40 read from the cache, none written to it, 20 out. */
  readonly usage?: Partial<Tokens>;
  /** The model that the reply claims to come from. Default: the one asked for. */
  readonly model?: string;
  readonly headers?: Readonly<Record<string, string>>;
} & (
  | { readonly text: string }
  | Action
  /** Several at once. */
  | { readonly actions: ReadonlyArray<Action> }
  /** A structured answer, by the CLI's own mechanism or else as JSON text. */
  | { readonly data: Schema.Json }
  /** Cuts the connection in the middle of the stream. */
  | { readonly drop: true }
  /** Opens the stream and never ends it. */
  | { readonly stall: true }
  /** An error inside a stream that began with HTTP 200. */
  | { readonly streamError: StreamError }
);

/** What the model does in one turn. A string is a final answer. */
export type Step = string | Reply | HttpError;

/** Called for each model request, retries included. Of a list, the last step repeats. */
export type Script = ReadonlyArray<Step> | ((request: ModelRequest, turn: number) => Step | Promise<Step>);

export interface ModelRequest {
  readonly api: ModelApi;
  readonly path: string;
  readonly headers: Readonly<Record<string, string | string[] | undefined>>;
  readonly body: Schema.JsonObject;
  readonly model: string | undefined;
  /** The credential, from whichever header carried it. */
  readonly key: string | undefined;
  /** The names of the tools on offer. */
  readonly tools: ReadonlyArray<string>;
  /** The actions that have a tool of their own among those. */
  readonly offers: ReadonlyArray<"shell" | "read" | "write">;
  /** The text of every tool result in the conversation so far, oldest first. */
  readonly toolResults: ReadonlyArray<string>;
  /** All the text that the user's side has said so far. */
  readonly prompt: string;
}

/** Anything that was answered, or refused, without the script. `method` is also `CONNECT` or `UPGRADE`. */
export interface SideRequest {
  readonly method: string;
  readonly path: string;
  readonly headers: ModelRequest["headers"];
  readonly body: Schema.JsonObject;
}

export interface ScriptedModel {
  /** `http://127.0.0.1:PORT`, with no path. */
  readonly url: string;
  /** A made-up key to give the CLI. The server takes any. */
  readonly key: string;
  /** The requests that the script answered. It grows as they arrive. */
  readonly requests: ReadonlyArray<ModelRequest>;
  readonly sideRequests: ReadonlyArray<SideRequest>;
}
