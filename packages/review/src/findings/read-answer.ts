import { attempt, oneLine, words } from "@pi-cli-subagent/system";
import * as Predicate from "effect/Predicate";
import type { Json, JsonObject } from "effect/Schema";
import type { Answer } from "./answer.ts";
import { readLine, readSeverity } from "./read-values.ts";

type ReadFinding = Answer["findings"][number] & {
  /** Whether a part of it could not be read. Its detail then says which. */
  readonly isMalformed: boolean;
};

/** What models call each field, the likeliest first, in lower case and without separators. */
const KEYS = {
  findings: words("findings issues defects bugs problems comments"),
  summary: words("summary overallexplanation verdict overview"),
  file: words("file path filepath filename absolutefilepath relativepath location"),
  line: words("line lines linenumber linenumbers lineno startline linestart linerange range"),
  severity: words("severity priority level"),
  title: words("title summary issue problem message name"),
  detail: words(
    "detail details description body explanation message comment reason impact suggestion recommendation fix suggestedfix",
  ),
  place: words("location codelocation"),
};

const isObject = (value: Json | undefined): value is JsonObject => Predicate.isObject(value);

const valuesOf = (object: JsonObject, keys: ReadonlyArray<string>): Json[] => {
  const entries = Object.entries(object).map(
    ([key, value]) => [key.toLowerCase().replace(/[-_ ]/g, ""), value] as const,
  );
  return keys.flatMap((key) =>
    entries.flatMap(([name, value]) => (name === key && value !== null && value !== "" ? [value] : [])),
  );
};

const textOf = (value: Json | undefined): string =>
  value === undefined ? "" : typeof value === "string" ? value : JSON.stringify(value);

const looksLikeFinding = (value: Json): boolean =>
  isObject(value) && [KEYS.file, KEYS.severity].some((keys) => valuesOf(value, keys).length > 0);

/**
 * The findings in an answer, each still as it was written, or `undefined` when it has none. Only a key named
 * `findings` can say that the list is empty: a stray `[]` in a model's apology must not pass for a clean review.
 */
export const readAnswer = (
  value: Json,
): { readonly summary: string; readonly findings: ReadonlyArray<Json> } | undefined => {
  if (Array.isArray(value)) return value.some(looksLikeFinding) ? { summary: "", findings: value } : undefined;
  if (!isObject(value)) return undefined;
  const findings = valuesOf(value, KEYS.findings).flatMap(asList).flat();
  const [named] = valuesOf(value, ["findings"]);
  if (findings.length > 0 || (named !== undefined && asList(named).length > 0)) {
    return { summary: textOf(valuesOf(value, KEYS.summary)[0]), findings };
  }
  // One wrapper, as in `{ "review": { … } }`.
  const [only, ...others] = Object.values(value);
  return isObject(only) && others.length === 0 && "findings" in only ? readAnswer(only) : undefined;
};

/** One list, or none. Models also write a list as a JSON string, a lone finding without one, and lists by severity. */
const asList = (given: Json): ReadonlyArray<Json>[] => {
  const value = typeof given === "string" ? attempt((): Json => JSON.parse(given)) : given;
  if (Array.isArray(value)) return [value];
  if (!isObject(value)) return [];
  if (looksLikeFinding(value)) return [[value]];
  const groups = Object.entries(value);
  if (groups.length === 0 || !groups.every(([, group]) => Array.isArray(group))) return [];
  return [
    groups.flatMap(([severity, group]) =>
      [group].flat().map((item) => (isObject(item) ? { severity, ...item } : item)),
    ),
  ];
};

/** Never fails. A severity that cannot be read counts as critical, so that it cannot make a gate pass. */
export const readFinding = (given: Json): ReadFinding => {
  const finding = isObject(given) ? given : { title: textOf(given) };
  const places = [finding, ...valuesOf(finding, KEYS.place).filter(isObject)];
  const inPlaces = (keys: ReadonlyArray<string>): Json[] => places.flatMap((place) => valuesOf(place, keys));

  const file = inPlaces(KEYS.file)
    .flat()
    .find((value) => typeof value === "string");
  const [givenLine = null] = inPlaces(KEYS.line);
  const line = readLine(givenLine);
  const givenTitle = textOf(valuesOf(finding, KEYS.title)[0]);
  const details = [...new Set(valuesOf(finding, KEYS.detail).map(textOf))];
  const title = givenTitle || oneLine(details[0] ?? JSON.stringify(given), 200);

  const [priority] = valuesOf(finding, ["priority"]);
  const [givenSeverity = /^\[(\w+)\]/.exec(title)?.[1]] = valuesOf(finding, KEYS.severity);
  // Codex's own reviews count priorities from 0, the worst. Any other number may run either way.
  const severity = readSeverity(
    typeof priority === "number" && givenSeverity === priority ? `P${priority}` : givenSeverity,
  );

  const shown = (value: Json): string => oneLine(JSON.stringify(value), 60);
  const notes = [
    file === undefined && finding.file !== "" && "The reviewer named no file.",
    line === undefined && `The reviewer gave the line as ${shown(givenLine)}.`,
    severity === undefined &&
      `The reviewer gave ${givenSeverity === undefined ? "no severity" : `the severity as ${shown(givenSeverity)}`}, so it counts as critical.`,
  ].filter((note) => note !== false);
  const isOwnTitle = (text: string): boolean => text === title && text !== finding.detail;
  return {
    file: file ?? "",
    line: line ?? null,
    severity: severity ?? "critical",
    title,
    detail: [...details.filter((text) => !isOwnTitle(text)), notes.join(" ")].filter(Boolean).join("\n\n"),
    isMalformed: notes.length > 0,
  };
};
