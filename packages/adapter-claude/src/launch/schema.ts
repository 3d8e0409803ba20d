import { type Fields, objectAt } from "@pi-cli-subagent/system";
import * as Predicate from "effect/Predicate";
import type { JsonObject } from "effect/Schema";

/** Linux takes 128 KiB in one argument. */
const SCHEMA_BYTES = 120_000;
/** What Anthropic allows as the name of a tool's argument. Deeper properties may have any name. */
const ARGUMENT_NAME = /^[\w.-]{1,64}$/;

const ONE_OR_MORE = "items additionalProperties propertyNames contains not if then else allOf anyOf oneOf".split(" ");
const BY_NAME = ["properties", "patternProperties", "dependencies", "$defs"];

/**
 * The value for `--json-schema`, or `undefined` for a schema that the CLI or the API would reject.
 * Such a schema is only in the prompt. The answer is validated against it either way.
 */
export const schemaArgument = (schema: JsonObject): string | undefined => {
  const text = JSON.stringify(schema);
  const isTaken =
    Buffer.byteLength(text) <= SCHEMA_BYTES &&
    Object.keys(objectAt(schema, "properties")).every((name) => ARGUMENT_NAME.test(name)) &&
    !subschemas(schema).some(isRejected);
  return isTaken ? text : undefined;
};

const subschemas = (node: Fields): ReadonlyArray<Fields> => [
  node,
  ...[...ONE_OR_MORE.flatMap((key) => node[key]), ...BY_NAME.flatMap((key) => Object.values(objectAt(node, key)))]
    .filter(Predicate.isObject)
    .flatMap(subschemas),
];

const isRejected = (node: Fields): boolean =>
  // The CLI reads draft-07 and the API reads 2020-12, so no way of writing a tuple suits both.
  Array.isArray(node.items) ||
  // The CLI's validator is strict: it refuses a keyword that has no effect, and properties that a pattern also names.
  "additionalItems" in node ||
  "if" in node !== ("then" in node || "else" in node) ||
  ("properties" in node && "patternProperties" in node);
