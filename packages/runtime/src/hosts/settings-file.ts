// A host's file of settings: read whole, edited in memory, and checked before anything is written.
import { lstatSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { isDeepStrictEqual } from "node:util";
import { InvalidRequest } from "@pi-cli-subagent/core";
import { attempt, type Fields, messageOf, objectAt, parseJson, unlessMissing } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Predicate from "effect/Predicate";
import { parseJsonFile } from "../files.ts";
import { editJson, type JsonPath } from "./edit-json.ts";

export interface SettingsFile {
  readonly path: string;
  /** With any byte order mark. Empty where there is no file. */
  readonly text: string;
  readonly values: Fields;
}

/** A `value` of `undefined` removes. */
export type Edit = readonly [path: JsonPath, value: unknown];

const BOM = /^\uFEFF/;
const MAX_BYTES = 64 * 1024 * 1024;
const toml = Effect.promise(() => import("@pi-cli-subagent/adapter-codex/internal"));
const isToml = (path: string): boolean => path.endsWith(".toml");

export const readSettingsText = (path: string): Effect.Effect<string, InvalidRequest> =>
  Effect.tryPromise({
    try: async () => {
      const stats = attempt(() => statSync(path));
      if (stats && !stats.isFile()) throw new Error("it is not a regular file");
      if (stats && stats.size > MAX_BYTES) throw new Error("it is over the limit of 64 MiB");
      if (!stats && attempt(() => lstatSync(path))) throw new Error("it is a link that leads nowhere");
      const bytes = await unlessMissing(readFile(path));
      const text = attempt(() => new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes));
      if (text === undefined) throw new Error("it is not saved as UTF-8");
      return text;
    },
    catch: (error) => new InvalidRequest({ message: `Cannot read ${path}: ${messageOf(error)}.`, hint: CORRECT_FILE }),
  });

const CORRECT_FILE = "Correct that file, and run this again.";

export const parseSettings = Effect.fnUntraced(function* (
  path: string,
  text: string,
): Effect.fn.Return<SettingsFile, InvalidRequest> {
  const body = text.replace(BOM, "");
  const parsed: Effect.Effect<unknown, { readonly message: string }> = isToml(path)
    ? Effect.flatMap(toml, ({ parseConfigFile }) => parseConfigFile(body, path))
    : Effect.suspend(() => {
        // Claude Code's own file can have many megabytes.
        const plain = parseJson(body);
        return plain === undefined ? parseJsonFile(body, path) : Effect.succeed(plain);
      });
  const values = yield* Effect.mapError(parsed, ({ message }) => new InvalidRequest({ message, hint: CORRECT_FILE }));
  if (values !== undefined && !Predicate.isObject(values))
    return yield* new InvalidRequest({ message: `${path} does not hold a JSON object.`, hint: CORRECT_FILE });
  return { path, text, values: objectAt(values) };
});

export const readSettings = (path: string): Effect.Effect<SettingsFile, InvalidRequest> =>
  Effect.flatMap(readSettingsText(path), (text) => parseSettings(path, text));

/** Fails where the file has a comment or a trailing comma, for which its host ignores all of it. */
export const requirePlainJson = ({ path, text }: SettingsFile, host: string): Effect.Effect<void, InvalidRequest> => {
  if (isToml(path) || text.trim() === "" || parseJson(text.replace(BOM, "")) !== undefined) return Effect.void;
  const message = `${host} cannot read ${path}, since it has a comment or a trailing comma.`;
  return Effect.fail(new InvalidRequest({ message, hint: CORRECT_FILE }));
};

/** Fails where something other than a table, or a list for an index, lies on the way to `path`. */
const requireRoom = ({ path: file, values }: SettingsFile, path: JsonPath): Effect.Effect<void, InvalidRequest> => {
  const depth = path.findIndex((key, index) => {
    const parent = valueAt(values, path.slice(0, index));
    return parent !== undefined && !(typeof key === "number" ? Array.isArray(parent) : Predicate.isObject(parent));
  });
  if (depth < 0) return Effect.void;
  const kind = typeof path[depth] === "number" ? "a list" : "an object";
  const message = `${file}: "${path.slice(0, depth).join(".")}" is not ${kind}.`;
  return Effect.fail(new InvalidRequest({ message, hint: CORRECT_FILE }));
};

/** The text after these edits. It is parsed again after each, and must differ in that one value alone. */
export const editedText = Effect.fnUntraced(function* (
  file: SettingsFile,
  edits: ReadonlyArray<Edit>,
): Effect.fn.Return<string, InvalidRequest> {
  let current = file;
  for (const [path, value] of edits) {
    yield* requireRoom(current, path);
    const body = current.text.replace(BOM, "");
    const text = isToml(file.path)
      ? (yield* toml).editToml(body, path.map(String), value)
      : editJson(body, path, value);
    const next = yield* Effect.option(parseSettings(file.path, (BOM.exec(file.text)?.[0] ?? "") + text));
    const expected = comparable(withValue(current.values, path, value));
    if (next._tag === "None" || !isDeepStrictEqual(comparable(next.value.values), expected)) {
      const message = `Cannot change "${path.join(".")}" in ${file.path} without changing something else.`;
      return yield* new InvalidRequest({ message, hint: "Take that entry out by hand, and run this again." });
    }
    current = next.value;
  }
  return current.text;
});

export const valueAt = (values: unknown, path: JsonPath): unknown =>
  path.reduce((parent, key) => Object(parent)[key], values);

const withValue = (old: unknown, [key, ...rest]: JsonPath, value: unknown): unknown => {
  if (key === undefined) return value;
  const changed = withValue(valueAt(old, [key]), rest, value);
  if (typeof key === "string") return { ...objectAt(old), [key]: changed };
  const list: ReadonlyArray<unknown> = Array.isArray(old) ? old : [];
  return [...list.slice(0, key), ...(changed === undefined ? [] : [changed]), ...list.slice(key + 1)];
};

/** Without prototypes, and without empty tables, which in TOML come and go with what they hold. */
const comparable = (value: unknown): unknown => {
  if (Array.isArray(value)) return value.map(comparable);
  if (!Predicate.isObject(value) || value instanceof Date) return value;
  const fields = Object.entries(value).map(([key, field]) => [key, comparable(field)]);
  const kept = fields.filter(([, field]) => field !== undefined);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
};
