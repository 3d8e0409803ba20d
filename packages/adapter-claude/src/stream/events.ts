import * as Schema from "effect/Schema";

// Each schema names only the fields that we use, and demands only those without which the event means nothing.
const maybe = <S extends Schema.Top>(schema: S) => Schema.optional(Schema.NullOr(schema));
const Text = maybe(Schema.String);
const Count = maybe(Schema.Finite.check(Schema.isBetween({ minimum: 0, maximum: Number.MAX_SAFE_INTEGER })));
const Flag = maybe(Schema.Boolean);
const List = Schema.Array(Schema.Unknown);

const Init = Schema.Struct({
  session_id: Text,
  model: Text,
  claude_code_version: Text,
  permissionMode: Text,
  sandbox_enabled: Flag,
  tools: Schema.optionalKey(Schema.NullOr(Schema.Array(Schema.Unknown))),
});
export type Init = typeof Init.Type;

const Retry = Schema.Struct({ error_status: Count, error: Text });
export type Retry = typeof Retry.Type;

const ApiUsage = Schema.Struct({
  input_tokens: Count,
  cache_read_input_tokens: Count,
  cache_creation_input_tokens: Count,
  output_tokens: Count,
});
export type ApiUsage = typeof ApiUsage.Type;

const Header = { id: Text, model: Text, usage: maybe(ApiUsage) };

/** One for each content block. With `error`, it is the CLI's account of a failed request. */
const Assistant = Schema.Struct({ error: Text, message: Schema.Struct({ ...Header, content: List }) });
export type Assistant = typeof Assistant.Type;

const ToolUse = Schema.Struct({
  type: Schema.Literal("tool_use"),
  id: Schema.String,
  name: Schema.String,
  input: Schema.optional(Schema.Unknown),
});
export type ToolUse = typeof ToolUse.Type;

const User = Schema.Struct({
  message: Schema.Struct({ content: Schema.Union([Schema.String, List]) }),
  tool_result_meta: maybe(Schema.Array(Schema.Struct({ id: Text, non_execution_kind: Text }))),
});
export type User = typeof User.Type;

const ToolResult = Schema.Struct({
  type: Schema.Literal("tool_result"),
  tool_use_id: Schema.String,
  is_error: Flag,
  content: maybe(Schema.Union([Schema.String, List])),
});
export type ToolResult = typeof ToolResult.Type;

const ModelUsage = Schema.Record(
  Schema.String,
  Schema.Struct({
    inputTokens: Count,
    cacheReadInputTokens: Count,
    cacheCreationInputTokens: Count,
    outputTokens: Count,
    costUSD: Count,
  }),
);
export type ModelUsage = typeof ModelUsage.Type;

const Result = Schema.Struct({
  subtype: Schema.String,
  is_error: Schema.Boolean,
  result: Text,
  errors: maybe(Schema.Array(Schema.String)),
  structured_output: Schema.optional(Schema.Json),
  api_error_status: Count,
  startup_failure_reason: Text,
});
export type Result = typeof Result.Type;

const RateLimit = Schema.Struct({ rate_limit_info: Schema.Struct({ status: Schema.String, resetsAt: Count }) });

/** The answer to `get_settings`. An effort of `null` means that none is sent. */
const Applied = Schema.Struct({ applied: Schema.Struct({ effort: Schema.NullOr(Schema.String) }) });

export const isSettingsAnswer = Schema.is(Schema.Struct({ response: Schema.Struct({ response: Applied }) }));
export const isInit = Schema.is(Init);
export const isRetry = Schema.is(Retry);
export const isApiUsage = Schema.is(ApiUsage);
export const isAssistant = Schema.is(Assistant);
export const isMessageStart = Schema.is(Schema.Struct({ message: Schema.Struct(Header) }));
export const isTextBlock = Schema.is(Schema.Struct({ type: Schema.Literal("text"), text: Schema.String }));
export const isToolUse = Schema.is(ToolUse);
export const isUser = Schema.is(User);
export const isToolResult = Schema.is(ToolResult);
export const isModelUsage = Schema.is(ModelUsage);
export const isRateLimit = Schema.is(RateLimit);
export const decodeResult = Schema.decodeUnknownResult(Result);
