import type * as Schema from "effect/Schema";
import { expect, test } from "vitest";
import { strictFormat } from "../src/answer/strict.ts";

const STRING = { type: "string" };
const object = (properties: Schema.JsonObject, ...required: string[]) => ({ type: "object", properties, required });
const read = (schema: Schema.JsonObject, answer: unknown) => strictFormat(schema)?.read(JSON.stringify(answer));

test("every object is closed and requires everything, and what is optional may be null", () => {
  const schema = {
    ...object(
      { name: { ...STRING, pattern: "(?=a)", description: "A name." }, item: { $ref: "#/$defs/item" } },
      "name",
    ),
    $defs: { item: object({ level: { enum: [1, 2] }, count: { type: "integer", minimum: 0 } }, "count"), unused: {} },
  };
  const closed = (properties: Schema.JsonObject) => ({
    ...object(properties, ...Object.keys(properties)),
    additionalProperties: false,
  });
  const orNull = (option: Schema.JsonObject) => ({ anyOf: [option, { type: "null" }] });
  expect(strictFormat(schema)?.schema).toEqual({
    ...closed({ name: { ...STRING, description: "A name." }, item: orNull({ $ref: "#/$defs/item" }) }),
    $defs: {
      item: closed({ level: orNull({ type: "number", enum: [1, 2] }), count: { type: "integer", minimum: 0 } }),
    },
  });
});

test("a null stands for an absent property only where the schema has no null of its own", () => {
  const schema = object({ absent: STRING, nullable: { type: ["string", "null"] }, wrong: STRING }, "wrong");
  expect(read(schema, { absent: null, nullable: null, wrong: null })).toEqual({ nullable: null, wrong: null });
});

test("nulls are removed through arrays, recursion and the right option of a union", () => {
  const node = {
    oneOf: [
      object({ kind: { const: "leaf" }, note: { type: ["string", "null"] } }, "kind"),
      object(
        { kind: { const: "branch" }, note: STRING, children: { type: "array", items: { $ref: "#/$defs/node" } } },
        "kind",
      ),
    ],
  };
  const schema = { ...object({ tree: { $ref: "#/$defs/node" } }, "tree"), $defs: { node } };
  const children = [
    { kind: "leaf", note: null },
    { kind: "branch", note: null, children: null },
  ];
  expect(read(schema, { tree: { kind: "branch", note: null, children } })).toEqual({
    tree: { kind: "branch", children: [{ kind: "leaf", note: null }, { kind: "branch" }] },
  });
});

test("a reference that only leads to itself does not hang", () => {
  const schema = { ...object({ a: { $ref: "#/$defs/a" } }), $defs: { a: { anyOf: [{ $ref: "#/$defs/a" }, STRING] } } };
  expect(read(schema, { a: null })).toEqual({});
});

test("an answer that is no JSON is left to be read as text, and a very deep one does not throw", () => {
  const format = strictFormat(object({ a: STRING }));
  expect(format?.read("Here it is: {}")).toBeUndefined();
  expect(() => format?.read(`${"[".repeat(100_000)}${"]".repeat(100_000)}`)).not.toThrow();
});

const nested = (depth: number): Schema.JsonObject => (depth === 0 ? STRING : object({ a: nested(depth - 1) }));

test.each<[string, Schema.Json]>([
  ["any value", {}],
  ["a free-form object", { type: "object" }],
  ["a map", { type: "object", additionalProperties: STRING }],
  ["a tuple", { type: "array", items: [STRING, STRING] }],
  ["allOf", { allOf: [object({ a: STRING })] }],
  ["a choice of what is required", { ...object({ a: STRING, b: STRING }), oneOf: [{ required: ["a"] }] }],
  ["a required property with no schema", object({ a: STRING }, "b")],
  ["an object as a constant", { const: { a: 1 } }],
  ["eleven levels", nested(10)],
  ["1,001 values", { enum: Array.from({ length: 1001 }, (_, index) => index) }],
])("%s is left to the prompt", (_name, value) => {
  expect(strictFormat(object({ value }))).toBeUndefined();
});

test("ten levels are still strict", () => expect(strictFormat(nested(10))).toBeDefined());
