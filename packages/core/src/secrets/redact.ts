import * as Predicate from "effect/Predicate";

/** A shorter value is no secret, and replacing it would ruin ordinary text. */
const SHORTEST = 6;
/** Fields whose values are our own vocabulary, which a secret such as "message" must not damage. */
const VOCABULARY = new Set(["type", "kind", "status", "containment", "guards"]);

export type Redact = <A extends object>(value: A) => A;

/** Each secret as it is, and as JSON or a URL would spell it. Longest first. */
export const spellingsOf = (secrets: ReadonlyArray<string>): ReadonlyArray<string> => {
  const spellings = secrets
    .map((secret) => secret.trim())
    .filter((secret) => secret.length >= SHORTEST)
    .flatMap((secret) => [
      secret,
      JSON.stringify(secret).slice(1, -1),
      encodeURIComponent(Buffer.from(secret).toString()),
    ]);
  return [...new Set(spellings)].sort((a, b) => b.length - a.length);
};

/** Replaces each secret in every string of a value. */
export const redactor = (secrets: ReadonlyArray<string>): Redact => {
  const needles = spellingsOf(secrets);
  if (needles.length === 0) return (value) => value;

  const inText = (text: string): string =>
    needles.reduce((rest, needle) => (rest.includes(needle) ? rest.replaceAll(needle, "[redacted]") : rest), text);

  const walk = (value: unknown, isOurs: boolean): unknown => {
    if (typeof value === "string") return inText(value);
    if (Array.isArray(value)) return value.map((item) => walk(item, isOurs));
    if (!Predicate.isObject(value)) return value;
    if (!isOurs)
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [inText(key), walk(item, false)]));
    const copy: Record<string, unknown> = {};
    for (const key in value) copy[key] = VOCABULARY.has(key) ? value[key] : walk(value[key], key !== "data");
    return copy;
  };
  return <A extends object>(value: A): A => walk(value, true) as A;
};
