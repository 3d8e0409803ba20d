import type { JsonLine } from "@pi-cli-subagent/plugin-host";

/** Readers that never throw: a field of another type counts as absent. */
export const object = (value: unknown): JsonLine =>
  typeof value === "object" && value !== null && !Array.isArray(value) ? (value as JsonLine) : {};

export const text = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

export const count = (value: unknown): number | undefined =>
  typeof value === "number" && Number.isSafeInteger(value) && value >= 0 ? value : undefined;

/** Gemini's files may have comments. */
export const parseFile = (content = ""): JsonLine => {
  const bare = content.replace(/("(?:[^"\\]|\\.)*")|\/\/.*|\/\*[\s\S]*?\*\/|^\ufeff/g, "$1");
  try {
    return object(JSON.parse(bare));
  } catch {
    return {};
  }
};
