import { Ajv } from "ajv";
import * as Effect from "effect/Effect";
import { describe, expect, it } from "vitest";
import { answerFormat } from "../src/answer/format.ts";

const formatOf = (schema) => Effect.runPromise(answerFormat(schema));
const DRAFT_07 = "http://json-schema.org/draft-07/schema#";
const DRAFT_2020 = "https://json-schema.org/draft/2020-12/schema";
const INTEGER = { type: "integer" };
const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const nested = (levels) => (levels === 1 ? {} : { not: nested(levels - 1) });

it.each([
  ["an optional property", object({ a: INTEGER, b: INTEGER }, { required: ["a"] }), { a: 1 }, { a: 1, b: "" }, "/b"],
  ["an array at the root", { type: "array", items: INTEGER }, [1], [1, ""], "/1"],
  ["a choice at the root", { enum: ["yes", "no"] }, "no", "maybe", '["yes","no"]'],
  ["a closed object", object({}, { additionalProperties: false }), {}, { extra: 1 }, '"extra"'],
  ["a property named as a keyword", object({ $ref: INTEGER, format: INTEGER }), { $ref: 1 }, { format: "" }, "/format"],
  [
    "draft-07 definitions",
    object({ a: { $ref: "#/definitions/a~1b" } }, { $schema: DRAFT_07, definitions: { "a/b": INTEGER } }),
    { a: 1 },
    { a: "" },
    "/a",
  ],
  [
    "a 2020-12 anchor",
    object({ a: { $ref: "#n" } }, { $schema: DRAFT_2020, $defs: { n: { $anchor: "n", ...INTEGER } } }),
    { a: 1 },
    { a: "" },
    "/a",
  ],
  ["a recursive array", { type: "array", items: { $ref: "#" } }, [[[]]], [[1]], "/0/0"],
  ["a 2020-12 tuple", { type: "array", prefixItems: [INTEGER], items: { type: "string" } }, [1, ""], [1, 2], "/1"],
  ["a draft-07 tuple with no dialect named", { type: "array", items: [INTEGER] }, [1], [""], "/0"],
])("validates %s, and sends it as a draft-07 object that means the same", async (_, schema, good, bad, place) => {
  const format = await formatOf(schema);
  const onWire = (value) => (schema.type === "object" ? value : { value });
  const accepts = new Ajv({ strict: false }).compile(format.schema);
  expect([format.schema.type, accepts(onWire(good)), accepts(onWire(bad))]).toEqual(["object", true, false]);
  expect(format.read("", onWire(good)).success).toEqual(good);
  expect(format.read(JSON.stringify(good), undefined).success).toEqual(good);
  expect(format.read("", onWire(bad)).failure).toContain(place);
});

describe("an answer", () => {
  it.each(['{"a":1}', 'Here {it} is:\n```json\n{"a":1}\n```\nDone.', 'It is {"a":1}.'])(
    "is found in %j",
    async (text) => {
      expect((await formatOf(object({ a: INTEGER }))).read(text, undefined).success).toEqual({ a: 1 });
    },
  );

  it.each([
    ["", "is not JSON"],
    ['{"a":', "is not JSON"],
    [`${"[".repeat(513)}${"]".repeat(513)}`, "over 512 levels"],
  ])("that is no value is refused: %#", async (text, problem) => {
    expect((await formatOf({})).read(text, undefined).failure).toContain(problem);
  });

  it("cannot hold the run up through a pattern that never ends", async () => {
    const format = await formatOf({ type: "string", pattern: "^(a+)+$" });
    expect(format.read("", `${"a".repeat(64)}!`).failure).toContain("could not be validated");
  });
});

describe("a schema", () => {
  it.each([
    [[], "not a JSON object"],
    [{ type: "list" }, "type"],
    [{ pattern: "(" }, "regular expression"],
    [{ $ref: "#/$defs/missing" }, "missing"],
    [{ $ref: "other.json" }, "other.json"],
    [{ $schema: "http://json-schema.org/draft-04/schema#" }, "not a dialect"],
  ])("is refused: %j", async (schema, problem) => {
    await expect(formatOf(schema)).rejects.toThrow(problem);
  });

  it("may have 64 levels and 1 MiB, and no more", async () => {
    const sized = (bytes) => ({ title: "x".repeat(bytes - '{"title":""}'.length) });
    await Promise.all([formatOf(nested(64)), formatOf(sized(1024 * 1024))]);
    await expect(formatOf(nested(65))).rejects.toThrow("over 64 levels");
    await expect(formatOf(sized(1024 * 1024 + 1))).rejects.toThrow("over 1 MiB");
  });
});
