import * as Predicate from "effect/Predicate";
import type { Json, JsonObject } from "effect/Schema";

/** The property that holds an answer whose schema is not an object, since the vendors take only objects. */
export const WRAPPER = "value";

const PLAIN = new Set(
  `type enum const title description default examples format required pattern minLength maxLength minimum maximum
   exclusiveMinimum exclusiveMaximum multipleOf minItems maxItems uniqueItems minProperties maxProperties`.split(/\s+/),
);
const ONE = new Set("items additionalItems additionalProperties propertyNames contains not if then else".split(" "));
const LIST = new Set(["allOf", "anyOf", "oneOf", "items"]);
const MAP = new Set(["properties", "patternProperties", "dependencies"]);

export const isObject = (value: Json | undefined): value is JsonObject => Predicate.isObject(value);

export interface Portable {
  readonly schema: JsonObject;
  readonly isWrapped: boolean;
}

/**
 * The schema as every CLI takes it: an object at the root, draft-07 keywords, and each `$ref` into its own `$defs`.
 * It may allow more than the original, against which the answer is validated.
 */
export const portable = (root: Json): Portable => {
  const names = new Map<Json, string>();
  const defs: Record<string, Json> = {};

  const hoist = (ref: string): JsonObject => {
    const target = resolve(root, ref);
    if (target === undefined) return {};
    let name = names.get(target);
    if (name === undefined) {
      name = ref.split(/\W/).at(-1) || "root";
      while (name in defs) name += `_${names.size}`;
      names.set(target, name);
      defs[name] = {};
      defs[name] = convert(target);
    }
    return { $ref: `#/$defs/${name}` };
  };

  const convert = (node: Json): Json => {
    if (!isObject(node)) return node;
    const entries = Object.entries(asDraft07(node)).flatMap(([key, value]): Array<[string, Json]> => {
      if (key === "$ref" && typeof value === "string") return Object.entries(hoist(value));
      if (LIST.has(key) && Array.isArray(value)) return [[key, value.map(convert)]];
      if (MAP.has(key) && isObject(value)) {
        return [[key, Object.fromEntries(Object.entries(value).map(([name, item]) => [name, convert(item)]))]];
      }
      return ONE.has(key) ? [[key, convert(value)]] : PLAIN.has(key) ? [[key, value]] : [];
    });
    return Object.fromEntries(entries);
  };

  const body = convert(root);
  const isPlainObject = isObject(body) && body.type === "object" && !["$ref", ...LIST].some((key) => key in body);
  const top = isPlainObject
    ? body
    : { type: "object", properties: { [WRAPPER]: body }, required: [WRAPPER], additionalProperties: false };
  return { schema: names.size > 0 ? { ...top, $defs: defs } : top, isWrapped: !isPlainObject };
};

const asDraft07 = ({ prefixItems, dependentRequired, dependentSchemas, ...node }: JsonObject): JsonObject => {
  const dependencies = Object.assign({}, dependentRequired, dependentSchemas);
  return {
    ...node,
    ...(prefixItems === undefined ? {} : { items: prefixItems, additionalItems: node.items ?? true }),
    ...(Object.keys(dependencies).length === 0 ? {} : { dependencies }),
  };
};

/** Follows a JSON pointer, an `$anchor` or an `$id` within the schema. */
const resolve = (root: Json, ref: string): Json | undefined => {
  const [address = "", fragment = ""] = ref.split("#");
  const base = address === "" ? root : find(root, ({ $id }) => typeof $id === "string" && $id.endsWith(address));
  if (fragment !== "" && !fragment.startsWith("/")) {
    return find(base, (node) => node.$anchor === fragment || node.$id === `#${fragment}`);
  }
  return fragment
    .split("/")
    .slice(1)
    .map((step) => decodeURIComponent(step).replaceAll("~1", "/").replaceAll("~0", "~"))
    .reduce<Json | undefined>(
      (node, step) => (Array.isArray(node) ? node[Number(step)] : isObject(node) ? node[step] : undefined),
      base,
    );
};

const find = (node: Json | undefined, matches: (node: JsonObject) => boolean): Json | undefined => {
  if (typeof node !== "object" || node === null) return undefined;
  if (isObject(node) && matches(node)) return node;
  for (const child of Object.values(node)) {
    const found = find(child, matches);
    if (found !== undefined) return found;
  }
  return undefined;
};
