import * as Predicate from "effect/Predicate";

/** Parsed TOML or JSON that somebody else wrote. */
export type Table = { readonly [key: string]: unknown };

export const tableOf = (value: unknown): Table => (Predicate.isObject(value) ? value : {});

export const nonEmptyString = (value: unknown): string | undefined =>
  typeof value === "string" && value !== "" ? value : undefined;

/** Every string in a value, at any depth. */
export const stringsIn = (value: unknown): ReadonlyArray<string> =>
  typeof value === "string" ? [value] : Predicate.isObjectOrArray(value) ? Object.values(value).flatMap(stringsIn) : [];

/** As Codex lays one configuration over another: tables merge, and anything else replaces. */
export const merge = (under: Table, over: Table): Table => ({
  ...under,
  ...Object.fromEntries(
    Object.entries(over).map(([key, value]) => [
      key,
      Predicate.isObject(value) && Object.hasOwn(under, key) ? merge(tableOf(under[key]), value) : value,
    ]),
  ),
});
