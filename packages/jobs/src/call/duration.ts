const UNITS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const PART = /(\d+(?:\.\d+)?)(ms|s|m|h|d)/g;

export const DURATION_FORM = 'a duration such as "90s", "20m", "2h", "1h30m" or "30d", or "off"';

/** Milliseconds, `null` for "off", and `undefined` for what is no duration. */
export const parseDuration = (text: string): number | null | undefined => {
  const word = text.trim().toLowerCase();
  if (word === "off") return null;
  if (word === "" || word.replace(PART, "") !== "") return undefined;
  const ms = [...word.matchAll(PART)].reduce(
    (sum, [, count, unit = ""]) => sum + Number(count) * (UNITS[unit] ?? 0),
    0,
  );
  return Number.isSafeInteger(Math.ceil(ms)) ? Math.ceil(ms) : undefined;
};

/** A duration above zero, or "off". */
export const isLimit = (text: string): boolean => {
  const ms = parseDuration(text);
  return ms !== undefined && ms !== 0;
};
