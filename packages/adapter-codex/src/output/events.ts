import * as Schema from "effect/Schema";

// What `codex exec --json` prints, as far as we read it. Each guard is built once: one runs for every line.

const Count = Schema.optionalKey(Schema.NullOr(Schema.Finite));

/** `input_tokens` includes both kinds of cached token, and `output_tokens` the reasoning. */
export const Tokens = Schema.Struct({
  input_tokens: Count,
  cached_input_tokens: Count,
  cache_write_input_tokens: Count,
  output_tokens: Count,
});
export type Tokens = typeof Tokens.Type;

const Message = Schema.Struct({ message: Schema.String });

export const isThreadStarted = Schema.is(Schema.Struct({ thread_id: Schema.String }));
export const isTurnCompleted = Schema.is(Schema.Struct({ usage: Schema.optionalKey(Schema.NullOr(Tokens)) }));
export const isTurnFailed = Schema.is(Schema.Struct({ error: Message }));
/** Both the event and the item of type `error`. */
export const isError = Schema.is(Message);

export const isAgentMessage = Schema.is(Schema.Struct({ text: Schema.String }));

const Command = Schema.Struct({
  id: Schema.String,
  command: Schema.String,
  aggregated_output: Schema.optionalKey(Schema.String),
  status: Schema.String,
});
export type Command = typeof Command.Type;
export const isCommand = Schema.is(Command);

export const isFileChange = Schema.is(
  Schema.Struct({
    id: Schema.String,
    changes: Schema.Array(Schema.Struct({ path: Schema.String })),
    status: Schema.String,
  }),
);

/** A line of the session file, written after each answer from the model. */
export const isUsageRecord = Schema.is(
  Schema.Struct({
    type: Schema.Literal("token_usage_record"),
    payload: Schema.Struct({ thread_id: Schema.String, turn_token_usage: Tokens }),
  }),
);
