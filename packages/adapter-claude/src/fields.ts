import { type Fields, parseJson } from "@pi-cli-subagent/system";
import * as Predicate from "effect/Predicate";

// Readers of JSON that somebody else wrote. A field of another type counts as absent.

export const parseObject = (text: string | undefined): Fields | undefined => {
  const value = parseJson(text?.replace(/^\uFEFF/, ""));
  return Predicate.isObject(value) ? value : undefined;
};

export const textAt = (fields: Fields | undefined, key: string): string | undefined => {
  const value = fields?.[key];
  return typeof value === "string" && value.trim() ? value : undefined;
};

export const textsAt = (fields: Fields, key: string): ReadonlyArray<string> => {
  const value = fields[key];
  return Array.isArray(value) ? value.filter(Predicate.isString) : [];
};
