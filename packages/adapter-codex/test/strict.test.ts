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
  ["a tuple of draft 2020-12", { type: "array", prefixItems: [STRING], items: STRING }],
  ["a key with a quote", object({ 'a "b"': STRING })],
  ["a key with a line break", object({ "a\nb": STRING })],
  [
    "a union of objects that start alike",
    { anyOf: [object({ a: STRING }, "a"), object({ a: STRING, b: STRING }, "a")] },
  ],
  ["a union told apart by values with quotes", { anyOf: ['"', '""'].map((a) => object({ a: { const: a } }, "a")) }],
  ["eleven levels", nested(10)],
  ["1,001 values", { enum: Array.from({ length: 1001 }, (_, index) => index) }],
])("%s is left to the prompt", (_name, value) => {
  expect(strictFormat(object({ value }))).toBeUndefined();
});

test.each<[string, string[]]>([
  ["a quote", ["plain", '5" disk']],
  ["a line break", ["plain", "two\nlines"]],
  ["a tab or a backslash", ["a\tb", "C:\\"]],
  ["251 long values", Array.from({ length: 251 }, (_, index) => String(index).padEnd(60, "x"))],
])("an enum with %s is sent as a string, and the rest stays strict", (_name, values) => {
  const schema = object({ value: { enum: values }, level: { enum: ["low"] } }, "value", "level");
  expect(strictFormat(schema)?.schema.properties).toEqual({ value: STRING, level: { ...STRING, enum: ["low"] } });
});

test("spaces, apostrophes and other scripts in keys and values are sent as they are", () => {
  const properties = { "first name": { ...STRING, enum: ["l'été", "名 前"] } };
  expect(strictFormat(object(properties, "first name"))?.schema.properties).toEqual(properties);
});

test("ten levels are still strict", () => expect(strictFormat(nested(10))).toBeDefined());
