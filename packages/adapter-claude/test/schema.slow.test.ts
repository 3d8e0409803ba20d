import { claude } from "@pi-cli-subagent/adapter-claude";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Result from "effect/Result";
import type { JsonObject } from "effect/Schema";
import { expect, test } from "vitest";

const TEXT = { type: "string" };
const TUPLE = { type: "array", items: [TEXT, TEXT] };
const having = (properties: JsonObject, more: JsonObject = {}) => ({ type: "object", properties, ...more });

const ask = async (schema: JsonObject) => {
  const world = testWorld();
  const model = await scriptAgent(world, claude, [{ data: {} }]);
  const { outcome } = await world.run(claude, {}, { format: { schema, read: () => Result.succeed({}) } });
  expect(outcome.failure).toBeNull();
  expect(model.requests[0]?.prompt).toContain(JSON.stringify(schema));
  return model.requests[0]?.tools;
};

test.each<[string, JsonObject]>([
  ["a space in a top-level name", having({ "first name": TEXT })],
  ["a top-level name that is not ASCII", having({ größe: TEXT })],
  ["a top-level name of 65 characters", having({ ["a".repeat(65)]: TEXT })],
  ["a tuple", having({ a: { anyOf: [TUPLE] } })],
  ["a tuple in a definition", having({ a: { $ref: "#/$defs/pair" } }, { $defs: { pair: TUPLE } })],
  ["additionalItems without a tuple", having({ a: { type: "array", additionalItems: false } })],
  ["if alone", having({ a: { if: TEXT } })],
  ["else alone", having({ a: { else: TEXT } })],
  ["a property that a pattern also names", having({ a: TEXT }, { patternProperties: { "^a": TEXT } })],
])("a schema with %s is asked for in the prompt alone", async (_, schema) => {
  expect(await ask(schema)).not.toContain("StructuredOutput");
});

test("a schema that only looks like those is handed to the CLI", async () => {
  const schema = having({
    "a.b-c_d": having({ "first name": TEXT }),
    if: { enum: ['say "no"\n', { items: [] }] },
    items: { type: "array", items: { type: ["string", "number"], format: "unheard-of" } },
    additionalItems: { if: TEXT, else: { type: "number" } },
    map: { type: "object", patternProperties: { "^a": TEXT }, required: ["b"] },
  });
  expect(await ask(schema)).toContain("StructuredOutput");
});
