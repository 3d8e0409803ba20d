import { type Fields, objectAt } from "@pi-cli-subagent/system";
import * as Predicate from "effect/Predicate";
import type * as Schema from "effect/Schema";
import { stringsIn } from "../table.ts";

/** The part of JSON Schema that OpenAI's strict mode can hold a model to. */
export type Shape = { readonly notes: Schema.JsonObject } & (
  | { readonly kind: "scalar"; readonly type: string; readonly values?: ReadonlyArray<Scalar> }
  | { readonly kind: "array"; readonly items: Shape }
  | { readonly kind: "object"; readonly fields: ReadonlyArray<Field> }
  | { readonly kind: "union"; readonly options: ReadonlyArray<Shape> }
  | { readonly kind: "ref"; readonly to: string }
);

export interface Field {
  readonly name: string;
  readonly shape: Shape;
  readonly isOptional: boolean;
}

type Scalar = string | number | boolean | null;

/** These decide which properties or items there are, so leaving one out could forbid every right answer. */
const STRUCTURAL = [
  ...["allOf", "not", "if", "dependencies", "dependentRequired", "dependentSchemas"],
  ...["patternProperties", "minProperties", "maxProperties", "prefixItems"],
];
const NUMERIC = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"];
const BOUNDS: Fields = { number: NUMERIC, integer: NUMERIC, array: ["minItems", "maxItems"] };

/** `undefined` where strict mode cannot express the schema. Other constraints are dropped, and checked afterwards. */
export const shapeOf = (schema: unknown): Shape | undefined => {
  if (!Predicate.isObject(schema) || STRUCTURAL.some((keyword) => keyword in schema)) return undefined;
  const notes: Schema.JsonObject = typeof schema.description === "string" ? { description: schema.description } : {};
  const forms = ["$ref", "anyOf", "oneOf"].filter((keyword) => keyword in schema);
  if (forms.length > 0) {
    if (forms.length > 1 || ["properties", "required", "items"].some((keyword) => keyword in schema)) return undefined;
    if (typeof schema.$ref === "string") return { kind: "ref", to: schema.$ref, notes: {} };
    const options = schema.anyOf ?? schema.oneOf;
    return Array.isArray(options) ? unionOf(options.map(shapeOf), notes) : undefined;
  }
  const values = "const" in schema ? [schema.const] : schema.enum;
  if (Array.isArray(values)) return enumOf(values, notes);
  const types = stringsIn(schema.type ?? (schema.properties ? "object" : schema.items ? "array" : []));
  return unionOf(
    types.map((type) => typed(schema, type)),
    notes,
  );
};

const unionOf = (options: ReadonlyArray<Shape | undefined>, notes: Schema.JsonObject): Shape | undefined => {
  if (!options.every(Predicate.isNotUndefined)) return undefined;
  const [only] = options;
  if (options.length > 1) return { kind: "union", options, notes };
  return only?.kind === "ref" ? only : only && { ...only, notes: { ...only.notes, ...notes } };
};

export const typeOf = (value: unknown): string => (value === null ? "null" : typeof value);

const enumOf = (values: ReadonlyArray<unknown>, notes: Schema.JsonObject): Shape | undefined => {
  if (!values.every((value): value is Scalar => !Predicate.isObjectOrArray(value))) return undefined;
  const ofType = (type: string): Shape =>
    type === "null"
      ? { kind: "scalar", type, notes: {} }
      : { kind: "scalar", type, values: values.filter((value) => typeOf(value) === type), notes: {} };
  return unionOf([...new Set(values.map(typeOf))].map(ofType), notes);
};

const typed = (schema: Fields, type: string): Shape | undefined => {
  const notes = Object.fromEntries(
    stringsIn(BOUNDS[type]).flatMap((keyword) =>
      typeof schema[keyword] === "number" ? [[keyword, schema[keyword]]] : [],
    ),
  );
  if (type === "array") {
    const items = shapeOf(schema.items);
    return items && { kind: "array", items, notes };
  }
  if (type !== "object") return { kind: "scalar", type, notes };

  const properties = objectAt(schema.properties);
  const required = stringsIn(schema.required);
  const isOpen = schema.additionalProperties ?? Object.keys(properties).length === 0;
  if (isOpen || required.some((name) => !Object.hasOwn(properties, name))) return undefined;
  const fields = Object.entries(properties).map(([name, property]) => {
    const shape = shapeOf(property);
    return shape && { name, shape, isOptional: !required.includes(name) };
  });
  return fields.every(Predicate.isNotUndefined) ? { kind: "object", fields, notes } : undefined;
};
