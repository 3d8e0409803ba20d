import { objectAt, parseJson } from "@pi-cli-subagent/system";
import * as Predicate from "effect/Predicate";
import type * as Schema from "effect/Schema";
import { type Definitions, isNullable, optionsOf, restore } from "./restore.ts";
import { type Field, type Shape, shapeOf } from "./shape.ts";

/** Past these, the provider refuses a strict schema. */
const LIMITS = { depth: 10, properties: 5000, values: 1000, characters: 120_000 };
/** An enum of more than this many values may not have more than this many characters. */
const LONG_ENUM = { values: 250, characters: 15_000 };

export interface StrictFormat {
  /** Every object is closed and requires all of its properties. An optional one may be `null` instead. */
  readonly schema: Schema.JsonObject;
  /** The answer without those `null`s, or `undefined` if it is not JSON. */
  readonly read: (text: string) => Schema.Json | undefined;
}

/** Codex sends a schema as it is, with `strict: true`. `undefined` leaves this one to the prompt. */
export const strictFormat = (schema: Schema.JsonObject): StrictFormat | undefined => {
  const root = shapeOf(schema);
  if (root?.kind !== "object") return undefined;
  const definitions = definitionsOf(root, schema);
  if (!definitions) return undefined;
  if ([...definitions.values()].flatMap(within).some((shape) => isRefused(shape, definitions))) return undefined;
  const named = [...definitions].filter(([ref]) => ref !== "#");
  const strict = {
    ...write(root, definitions),
    ...(named.length > 0 && {
      $defs: Object.fromEntries(named.map(([ref, shape]) => [nameOf(ref), write(shape, definitions)])),
    }),
  };
  if (isTooLarge([...definitions.values()]) || JSON.stringify(strict).length > LIMITS.characters) return undefined;
  return { schema: strict, read: (text) => restore(parseJson(text), root, definitions) };
};

const nameOf = (ref: string): string => ref.slice("#/$defs/".length);

const childrenOf = (shape: Shape): ReadonlyArray<Shape> => {
  if (shape.kind === "object") return shape.fields.map((field) => field.shape);
  return shape.kind === "array" ? [shape.items] : shape.kind === "union" ? shape.options : [];
};

const within = (shape: Shape): ReadonlyArray<Shape> => [shape, ...childrenOf(shape).flatMap(within)];

/** The definitions that are really used. */
const definitionsOf = (root: Shape, schema: Schema.JsonObject): Definitions | undefined => {
  const found = new Map([["#", root]]);
  // The loop also reaches the entries that it adds.
  for (const definition of found.values()) {
    for (const shape of within(definition)) {
      if (shape.kind !== "ref" || found.has(shape.to)) continue;
      const target = /^#\/\$defs\/[\w.-]+$/.test(shape.to) && shapeOf(objectAt(schema.$defs)[nameOf(shape.to)]);
      if (!target) return undefined;
      found.set(shape.to, target);
    }
  }
  return found;
};

const depthOf = (shape: Shape): number =>
  childrenOf(shape).reduce((deepest, child) => Math.max(deepest, depthOf(child)), 0) +
  (shape.kind === "object" || shape.kind === "array" ? 1 : 0);

const isTooLarge = (definitions: ReadonlyArray<Shape>): boolean => {
  const shapes = definitions.flatMap(within);
  return (
    definitions.some((shape) => depthOf(shape) > LIMITS.depth) ||
    shapes.flatMap((shape) => (shape.kind === "object" ? shape.fields : [])).length > LIMITS.properties ||
    shapes.flatMap((shape) => (shape.kind === "scalar" ? shape.values : [])).filter(Predicate.isNotUndefined).length >
      LIMITS.values
  );
};

/** The provider refuses a name or a value with a character that JSON escapes, such as a quote or a line break. */
const isPlain = (literal: unknown): boolean =>
  typeof literal !== "string" || JSON.stringify(literal) === `"${literal}"`;

/** The enum to send. One that the provider would refuse is left to the prompt and to our validation. */
const enumOf = (shape: Shape): ReadonlyArray<Schema.Json> | undefined => {
  if (shape.kind !== "scalar" || !shape.values?.every(isPlain)) return undefined;
  const { values } = shape;
  return values.length > LONG_ENUM.values && values.join("").length > LONG_ENUM.characters ? undefined : values;
};

const isRefused = (shape: Shape, definitions: Definitions): boolean => {
  if (shape.kind === "object") return !shape.fields.every(({ name }) => isPlain(name));
  if (shape.kind !== "union") return false;
  // The objects of a union must differ in their first key, or in the values that it can have.
  const firsts = optionsOf(shape, definitions).flatMap((option) =>
    option.kind === "object" ? option.fields.slice(0, 1) : [],
  );
  return firsts.some((one, index) => firsts.slice(0, index).some((other) => canStartAlike(one, other)));
};

const canStartAlike = (one: Field, other: Field): boolean => {
  if (one.name !== other.name) return false;
  const [ours, theirs] = [enumOf(one.shape), enumOf(other.shape)];
  return !ours || !theirs || (one.isOptional && other.isOptional) || ours.some((value) => theirs.includes(value));
};

const write = (shape: Shape, definitions: Definitions): Schema.JsonObject => {
  switch (shape.kind) {
    case "ref":
      return { $ref: shape.to };
    case "scalar": {
      const values = enumOf(shape);
      return { type: shape.type, ...(values && { enum: values }), ...shape.notes };
    }
    case "array":
      return { type: "array", items: write(shape.items, definitions), ...shape.notes };
    case "union":
      return { anyOf: shape.options.map((option) => write(option, definitions)), ...shape.notes };
    case "object": {
      const properties = shape.fields.map(({ name, shape: field, isOptional }) => {
        const written = write(field, definitions);
        return [name, isOptional && !isNullable(field, definitions) ? { anyOf: [written, { type: "null" }] } : written];
      });
      return {
        type: "object",
        properties: Object.fromEntries(properties),
        required: shape.fields.map(({ name }) => name),
        additionalProperties: false,
        ...shape.notes,
      };
    }
  }
};
