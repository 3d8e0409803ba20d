import { runInNewContext } from "node:vm";
import { type AnswerFormat, InvalidRequest } from "@pi-cli-subagent/core";
import { attempt, messageOf } from "@pi-cli-subagent/system";
import type { ErrorObject, Options, ValidateFunction } from "ajv";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import type { Json, JsonObject } from "effect/Schema";
import { DOCUMENT_LIMITS, isDeeperThan } from "./depth.ts";
import { isObject, portable, WRAPPER } from "./portable.ts";

/** A `pattern` can take for ever on the wrong text, and would take the deadline's timer with it. */
const VALIDATION_MS = 5000;
const ANSWER_LEVELS = 512;
const OPTIONS: Options = { strict: false, validateFormats: false, logger: false, ownProperties: true };

const bad = (problem: string): InvalidRequest =>
  new InvalidRequest({
    message: `The schema is not usable: ${problem}`,
    hint: "Give a JSON Schema of draft-07, 2019-09 or 2020-12 with no reference outside itself, up to 1 MiB and 64 levels.",
  });

/** Checks a JSON Schema, and gives the format that makes `dispatch` ask for it and validate the answer. */
export const answerFormat = Effect.fnUntraced(function* (schema: Json): Effect.fn.Return<AnswerFormat, InvalidRequest> {
  if (!isObject(schema)) return yield* bad("it is not a JSON object.");
  if (isDeeperThan(schema, DOCUMENT_LIMITS.levels)) return yield* bad("it is over 64 levels deep.");
  if (Buffer.byteLength(JSON.stringify(schema)) > DOCUMENT_LIMITS.bytes) return yield* bad("it is over 1 MiB.");
  const { validate, wire } = yield* Effect.tryPromise({
    try: async () => ({ validate: await compile(schema), wire: portable(schema) }),
    catch: (error) => bad(messageOf(error)),
  });
  const read: AnswerFormat["read"] = (text, data) => {
    const answer = data === undefined ? findJson(text)[0] : data;
    if (answer === undefined) return Result.fail("The answer is not JSON.");
    if (isDeeperThan(answer, ANSWER_LEVELS)) return Result.fail(`The answer is over ${ANSWER_LEVELS} levels deep.`);
    const inner = wire.isWrapped && isObject(answer) && Object.keys(answer).length === 1 ? answer[WRAPPER] : undefined;
    return check(validate, inner === undefined ? answer : inner);
  };
  return { schema: wire.schema, read };
});

/**
 * Asks for a schema of our own, but takes whatever `interpret` can make sense of. It gets each value in the
 * answer that `parse` does not throw on, and gives the data or says what is missing.
 */
export const lenientFormat = (
  schema: JsonObject,
  parse: (text: string) => Json,
  interpret: (values: ReadonlyArray<Json>) => Result.Result<Json, string>,
): AnswerFormat => ({
  schema: portable(schema).schema,
  read: (text, data) =>
    interpret(
      (data === undefined ? findJson(text, parse) : [data]).filter((value) => !isDeeperThan(value, ANSWER_LEVELS)),
    ),
});

const compile = async ({ $schema, $async: _, ...schema }: JsonObject): Promise<ValidateFunction> => {
  const draft07 = async (): Promise<ValidateFunction> => new (await import("ajv")).Ajv(OPTIONS).compile(schema);
  const draft2020 = async (): Promise<ValidateFunction> =>
    new (await import("ajv/dist/2020.js")).Ajv2020(OPTIONS).compile(schema);
  // With no dialect named, a list in `items` is valid in draft-07 alone.
  if ($schema === undefined) return draft2020().catch((error) => draft07().catch(() => Promise.reject(error)));
  if (/draft-0[67]\//.test(String($schema))) return draft07();
  if (/draft\/2020-12\//.test(String($schema))) return draft2020();
  if (/draft\/2019-09\//.test(String($schema)))
    return new (await import("ajv/dist/2019.js")).Ajv2019(OPTIONS).compile(schema);
  throw new Error(`its $schema, ${JSON.stringify($schema)}, is not a dialect that we validate.`);
};

const check = (validate: ValidateFunction, value: Json): Result.Result<Json, string> => {
  try {
    if (runInNewContext("validate(value)", { validate, value }, { timeout: VALIDATION_MS }))
      return Result.succeed(value);
    return Result.fail(
      `The answer does not match the schema: ${(validate.errors ?? []).slice(0, 5).map(describe).join("; ")}.`,
    );
  } catch (error) {
    return Result.fail(`The answer could not be validated: ${messageOf(error)}`);
  }
};

const describe = ({ instancePath, message, params }: ErrorObject): string => {
  const detail = params.additionalProperty ?? params.allowedValues;
  return `${instancePath || "/"} ${message}${detail === undefined ? "" : ` (${JSON.stringify(detail)})`}`;
};

/** The JSON values in an answer, the likeliest first. Models often add a code fence, or a sentence before the value. */
const findJson = (text: string, parse: (text: string) => Json = JSON.parse): Json[] => {
  const fenced = text
    .split(/^[ \t]*(?:```|~~~).*$/m)
    .filter((_, index) => index % 2 === 1)
    .reverse();
  const between = (open: string, close: string): string => text.slice(text.indexOf(open), text.lastIndexOf(close) + 1);
  const bracketed = [between("{", "}"), between("[", "]")].sort((a, b) => b.length - a.length);
  const valuesIn = (candidate: string): Json[] => attempt(() => [parse(candidate)]) ?? [];
  const whole = valuesIn(text);
  return whole.length > 0 ? whole : [...fenced, ...bracketed].flatMap(valuesIn);
};
