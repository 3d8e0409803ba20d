import * as Predicate from "effect/Predicate";
import type { Json } from "effect/Schema";
import { Severity } from "./answer.ts";

const SEVERITY_WORDS: Record<Severity, RegExp> = {
  critical: /\b(critical|crit|blocker|blocking|fatal|severe|urgent|highest|very high|p0)\b/,
  high: /\b(high|major|error|important|serious|p1)\b/,
  medium: /\b(medium|med|moderate|warning|warn|normal|p2)\b/,
  low: /\b(low|lowest|minor|trivial|nit|nitpick|info|informational|note|suggestion|style|p3|p4)\b/,
};

/** The worst severity that the value names, as in "High", "P1", "major" or "medium-high". */
export const readSeverity = (value: Json | undefined): Severity | undefined => {
  if (typeof value !== "string") return undefined;
  const text = value.toLowerCase().replace(/[-_]/g, " ").replace("non blocking", "low");
  if (/\b(not|non)\b/.test(text)) return undefined;
  return Severity.literals.find((severity) => SEVERITY_WORDS[severity].test(text));
};

const NO_LINE = /^(|null|none|n\/?a|-|-1|unknown|all|(whole |entire )?file)$/i;
/** As in "12", "L12-L14", "~12", "lines 12, 15" and "a.js:12:5". */
const FIRST_LINE = /^(?:(?:around |near |at |[~[(#])?(?:lines?|ln?)?[ .:]*|[^:#]+(?::L?|#L))(\d{1,9})(?![\da-km-z])/i;

/** The first line that the value names, `null` when it says that there is none, and `undefined` when it cannot be read. */
export const readLine = (value: Json | undefined): number | null | undefined => {
  if (value === null) return null;
  if (typeof value === "number") return value < 1 ? null : value < 1e9 ? Math.floor(value) : undefined;
  if (typeof value === "string") {
    const [, digits] = FIRST_LINE.exec(value.trim()) ?? [];
    return digits !== undefined ? readLine(Number(digits)) : NO_LINE.test(value.trim()) ? null : undefined;
  }
  if (Array.isArray(value)) return readLine(value[0] ?? null);
  if (!Predicate.isObject(value)) return undefined;
  return readLine(Object.entries(value).find(([key]) => /^(start|from|begin|first|line$)/i.test(key))?.[1] as Json);
};
