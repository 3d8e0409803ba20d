import { type Fields, objectAt } from "@pi-cli-subagent/system";
import * as Predicate from "effect/Predicate";

export const nonEmptyString = (value: unknown): string | undefined =>
  typeof value === "string" && value !== "" ? value : undefined;

/** Every string in a value, at any depth. */
export const stringsIn = (value: unknown): ReadonlyArray<string> =>
  typeof value === "string" ? [value] : Predicate.isObjectOrArray(value) ? Object.values(value).flatMap(stringsIn) : [];

/** As Codex lays one configuration over another: tables merge, and anything else replaces. */
export const merge = (under: Fields, over: Fields): Fields => ({
  ...under,
  ...Object.fromEntries(
    Object.entries(over).map(([key, value]) => [
      key,
      Predicate.isObject(value) && Object.hasOwn(under, key) ? merge(objectAt(under[key]), value) : value,
    ]),
  ),
});
