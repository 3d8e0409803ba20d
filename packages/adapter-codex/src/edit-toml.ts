// Changes one value in a TOML text and leaves every other line as it was. `smol-toml` alone would drop the comments.

import { isDeepStrictEqual } from "node:util";
import { attempt, type Fields, objectAt } from "@pi-cli-subagent/system";
import * as Predicate from "effect/Predicate";
import { parseToml } from "./config.ts";
import { tomlString } from "./launch/toml.ts";

type Path = ReadonlyArray<string>;

/** A table's header, a key with its whole value, or a line that is blank or a comment. */
interface Statement {
  readonly text: string;
  readonly kind: "header" | "pair" | "filler";
  /** Of the table that it is in, or that it opens. */
  readonly table: Path;
  /** From the top of the file. */
  readonly path: Path;
}

const KEY = /^(?:[^="']|"(?:[^"\\]|\\.)*"|'[^']*')+=[ \t]*/;
const WIDTH = 100;

/**
 * Sets the value at `path`, or with `undefined` removes it. `text` must be valid. The caller checks the result, since
 * a table that is written inline cannot be added to.
 */
export const editToml = (text: string, path: Path, value: unknown): string => {
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const statements = split(text === "" || text.endsWith("\n") ? text : text + eol);
  const holder = statements.find((each) => each.kind === "pair" && startsWith(path, each.path));
  const lines = (written: string): string => written.replace(/\r?\n/g, eol);
  if (holder && (value !== undefined || holder.path.length < path.length)) {
    const changed = withValue(valueIn(holder), path.slice(holder.path.length), value);
    const line = lines(`${commentsIn(holder)}${KEY.exec(holder.text)?.[0]}${written(changed)}`) + endOf(holder);
    return join(statements.map((each) => (each === holder ? { text: line } : each)));
  }
  if (value === undefined) return join(without(statements, path));

  // The last line that makes the nearest table above `path`.
  for (let depth = path.length - 1; depth > 1; depth--) {
    const above = path.slice(0, depth);
    const last = statements.findLast(
      (each) => each.kind !== "filler" && startsWith(above, each.table) && startsWith(each.path, above),
    );
    if (!last) continue;
    const line = lines(pair(path.slice(last.table.length), value));
    return join(statements.flatMap((each) => (each === last ? [each, { text: line }] : each)));
  }
  const [table, fields] = Predicate.isObject(value)
    ? [path, value]
    : [path.slice(0, -1), { [path.at(-1) ?? ""]: value }];
  const body = Object.entries(fields).map(([key, field]) => pair([key], field));
  return join(statements) + lines(`${text ? "\n" : ""}[${dotted(table)}]\n${body.join("")}`);
};

/** A statement ends on the first line at which it can be parsed by itself. */
const split = (text: string): ReadonlyArray<Statement> => {
  const statements: Statement[] = [];
  let [pending, table]: [string, Path] = ["", []];
  for (const line of text.match(/[^\n]*\n/g) ?? []) {
    pending += line;
    const parsed = attempt(() => parseToml(pending));
    if (!parsed) continue;
    const kind = Object.keys(parsed).length === 0 ? "filler" : /^\s*\[/.test(pending) ? "header" : "pair";
    if (kind === "header") table = keysOf(parsed);
    const path = kind === "pair" ? [...table, ...keysOf(parseToml(`${KEY.exec(pending)?.[0]}0`))] : table;
    statements.push({ text: pending, kind, table, path });
    pending = "";
  }
  return statements;
};

/** Comments stay. The blank line above a table goes with it. */
const without = (statements: ReadonlyArray<Statement>, path: Path): ReadonlyArray<Statement> => {
  const goes = (each?: Statement): boolean =>
    each !== undefined && each.kind !== "filler" && startsWith(each.path, path);
  return statements.filter((each, index) => !goes(each) && !(each.text.trim() === "" && goes(statements[index + 1])));
};

const keysOf = (nested: Fields): Path => Object.keys(nested).flatMap((key) => [key, ...keysOf(objectAt(nested, key))]);

const valueIn = ({ text }: Statement): unknown => parseToml(text.replace(KEY, "value = ")).value;

/** What follows a value: any comment, and the line's end. */
const endOf = ({ text }: Statement): string => {
  const end = [...text.matchAll(/[ \t]*#|\r?\n$/g)].find(({ index }) => attempt(() => parseToml(text.slice(0, index))));
  return text.slice(end?.index);
};

/** The comments inside a value of several lines, which move above it when it is written again. */
const commentsIn = ({ text }: Statement): string => {
  const whole = parseToml(text);
  const isComment = (start: number, length: number): boolean =>
    isDeepStrictEqual(
      attempt(() => parseToml(text.slice(0, start) + text.slice(start + length))),
      whole,
    );
  const found = [...text.matchAll(/(?=(#[^\r\n]*)\r?\n.)/gs)]
    .filter(({ index, 1: rest = "" }) => isComment(index, rest.length))
    .map(({ index, 1: rest = "" }) => ({ rest, end: index + rest.length }));
  return found.flatMap(({ rest, end }, at) => (end === found[at - 1]?.end ? [] : `${rest}\n`)).join("");
};

const withValue = (old: unknown, [key, ...rest]: Path, value: unknown): unknown =>
  key === undefined ? value : { ...objectAt(old), [key]: withValue(objectAt(old)[key], rest, value) };

const startsWith = (path: Path, start: Path): boolean => start.every((key, index) => key === path[index]);
const join = (parts: ReadonlyArray<{ readonly text: string }>): string => parts.map(({ text }) => text).join("");
const dotted = (path: Path): string => path.map((key) => (/^[\w-]+$/.test(key) ? key : inline(key))).join(".");
const pair = (path: Path, value: unknown): string => `${dotted(path)} = ${written(value)}\n`;

/** A long list fills several lines. */
const written = (value: unknown): string => {
  if (!Array.isArray(value) || inline(value).length <= WIDTH) return inline(value);
  const rows: string[] = [];
  for (const item of value.map((each) => ` ${inline(each)},`)) {
    rows.push(`${`${rows.at(-1)}${item}`.length <= WIDTH && rows.length > 0 ? rows.pop() : " "}${item}`);
  }
  return `[\n${rows.join("\n")}\n]`;
};

const inline = (value: unknown): string => {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (!Predicate.isObject(value)) return typeof value === "string" ? tomlString(value) : String(value);
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{ ${fields.map(([key, field]) => `${dotted([key])} = ${inline(field)}`).join(", ")} }`;
};
