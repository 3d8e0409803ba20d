import type { Wording } from "../report.ts";
import type { Place } from "./tree.ts";
import { FILLER, KINDS } from "./vocabulary.ts";

// Tuned on test/merge/tuning.txt, where a wrong merge counted as two missed ones. Any two findings on a line may
// quote its names, or be of one kind, so neither of those is enough alone.
const WEIGHT = { words: 1, names: 0.3, kinds: 0.3 } as const;
const OTHER_KIND_PENALTY = 0.05;
export const TITLE_WEIGHT = 1.5;
const THRESHOLD = 0.33;
const NEAR_LINES = 5;
export const FAR_LINES = 20;

type Terms = ReadonlyMap<string, number>;

export interface Profile {
  readonly line: number | null;
  readonly stems: Terms;
  readonly kinds: Terms;
  /** The stems of the source around the line. */
  readonly source: ReadonlySet<string>;
}

export const profileOf = ({
  line,
  title,
  detail,
  excerpt,
}: Pick<Wording & Place, "line" | "title" | "detail" | "excerpt">): Profile => {
  const weigh = (termsOf: (text: string) => string[]): Terms =>
    new Map([
      ...termsOf(detail).map((term) => [term, 1] as const),
      ...termsOf(title).map((term) => [term, TITLE_WEIGHT] as const),
    ]);
  const source = new Set(stemsOf(excerpt?.lines.join("\n") ?? ""));
  return { line, stems: weigh(stemsOf), kinds: weigh(kindsOf), source };
};

/** At least 1 when two claims about one file describe the same defect. */
export const affinity = (a: Profile, b: Profile): number => {
  const threshold = thresholdAt(a.line, b.line);
  if (threshold === undefined) return 0;
  const isName = (term: string): boolean => a.source.has(term) || b.source.has(term);
  const kinds = cosine(a.kinds, b.kinds, () => true);
  const disagree = kinds === 0 && a.kinds.size > 0 && b.kinds.size > 0;
  const score =
    WEIGHT.words * cosine(a.stems, b.stems, (term) => !isName(term)) +
    WEIGHT.names * cosine(a.stems, b.stems, isName) +
    (disagree ? -OTHER_KIND_PENALTY : WEIGHT.kinds * kinds);
  return score / (threshold * lengthFactor(a, b));
};

/** Longer texts about one piece of code share more words, whatever their defects. It is 1 at twelve stems each. */
const lengthFactor = (a: Profile, b: Profile): number =>
  Math.sqrt(Math.min(Math.max(Math.sqrt(a.stems.size * b.stems.size), 10), 30) / 12);

const cosine = (a: Terms, b: Terms, counts: (term: string) => boolean): number => {
  const dot = (x: Terms, y: Terms): number =>
    [...x].reduce((sum, [term, weight]) => (counts(term) ? sum + weight * (y.get(term) ?? 0) : sum), 0);
  return dot(a, b) / (Math.sqrt(dot(a, a) * dot(b, b)) || 1);
};

/** The further apart, the likelier it is the same mistake made twice, which needs two fixes. */
const thresholdAt = (a: number | null, b: number | null): number | undefined => {
  if (a === null || b === null) return a === b ? THRESHOLD : THRESHOLD * 1.5;
  const distance = Math.abs(a - b);
  return distance <= NEAR_LINES ? THRESHOLD : distance <= FAR_LINES ? THRESHOLD * 2 : undefined;
};

const kindsOf = (text: string): string[] => {
  const lower = text.toLowerCase();
  return Object.entries(KINDS).flatMap(([kind, phrases]) => (phrases.test(lower) ? kind : []));
};

/** Scripts without spaces have no words to split, so each pair of neighbouring characters counts as one. */
const UNSPACED = /(?=([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{2}))/gu;

export const stemsOf = (text: string): string[] => {
  const spaced = text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").toLowerCase();
  const words = spaced.match(/[\p{L}\p{M}\p{N}]{2,}/gu) ?? [];
  const pairs = [...text.matchAll(UNSPACED)].flatMap((match) => match[1] ?? []);
  return [...words.filter((word) => !FILLER.has(word)).map(stem), ...pairs];
};

const stem = (word: string): string =>
  word
    .replace(/(?<=...)(?:ations?|ions?|ing|ie[sd]|ed|es|ly|(?<!s)s|e|y)$/, "")
    .replace(/(.)\1$/, "$1")
    .slice(0, 6);
