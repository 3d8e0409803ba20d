import * as Predicate from "effect/Predicate";
import * as Schema from "effect/Schema";
import { type Shape, typeOf } from "./shape.ts";

/** By `$ref`. */
export type Definitions = ReadonlyMap<string, Shape>;

/** A recursive schema can ask for any depth. Below this one an answer is left as it is. */
const DEEPEST = 200;

const isJson = Schema.is(Schema.Json);

/** Removes each `null` that stands for an absent property. Whatever does not fit is left for validation to name. */
export const restore = (answer: unknown, root: Shape, definitions: Definitions): Schema.Json | undefined => {
  const walk = (value: unknown, shape: Shape, depth: number): unknown => {
    if (!Predicate.isObjectOrArray(value) || depth > DEEPEST) return value;
    const options = optionsOf(shape, definitions);
    const chosen = options.length === 1 ? options[0] : options.find((option) => fits(value, option, definitions, 3));
    if (Array.isArray(value)) {
      return chosen?.kind === "array" ? value.map((item) => walk(item, chosen.items, depth + 1)) : value;
    }
    if (chosen?.kind !== "object") return value;
    const entries = Object.entries(value).flatMap(([name, item]) => {
      const field = chosen.fields.find((one) => one.name === name);
      if (!field) return [[name, item]];
      const isAbsent = item === null && field.isOptional && !isNullable(field.shape, definitions);
      return isAbsent ? [] : [[name, walk(item, field.shape, depth + 1)]];
    });
    return Object.fromEntries(entries);
  };
  const restored = walk(answer, root, 0);
  return isJson(restored) ? restored : undefined;
};

export const isNullable = (shape: Shape, definitions: Definitions): boolean => fits(null, shape, definitions, 1);

/** The shapes behind references and unions. */
export const optionsOf = (shape: Shape, definitions: Definitions, seen = new Set<string>()): ReadonlyArray<Shape> => {
  if (shape.kind === "union") return shape.options.flatMap((option) => optionsOf(option, definitions, seen));
  if (shape.kind !== "ref") return [shape];
  const target = seen.has(shape.to) ? undefined : definitions.get(shape.to);
  return target ? optionsOf(target, definitions, seen.add(shape.to)) : [];
};

/** Looks only `levels` deep: enough to tell the options of a union apart, and never exponential. */
const fits = (value: unknown, shape: Shape, definitions: Definitions, levels: number): boolean =>
  levels === 0 ||
  optionsOf(shape, definitions).some((option) => {
    if (option.kind === "scalar") {
      const type = option.type === "integer" ? "number" : option.type;
      return typeOf(value) === type && (option.values?.some((one) => one === value) ?? true);
    }
    if (option.kind === "array") {
      return Array.isArray(value) && value.every((item) => fits(item, option.items, definitions, levels - 1));
    }
    return (
      option.kind === "object" &&
      Predicate.isObject(value) &&
      Object.keys(value).every((key) => option.fields.some(({ name }) => name === key)) &&
      option.fields.every(
        ({ name, shape: field, isOptional }) =>
          (isOptional && (value[name] ?? null) === null) || fits(value[name], field, definitions, levels - 1),
      )
    );
  });
