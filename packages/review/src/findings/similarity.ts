import type { Claim } from "./merge.ts";
import { FILLER, KINDS } from "./vocabulary.ts";

// Tuned on test/merge/tuning.txt. A wrong merge can hide a defect and a missed one only repeats it, so they lean shy.
const WEIGHT = { title: 1.5, detail: 1, kind: 2.5, sourceWord: 0.4 } as const;
const THRESHOLD = 0.2;
const NEAR_LINES = 5;
const FAR_LINES = 20;

export interface Profile {
  readonly line: number | null;
  /** The weight of each stem, and of each kind of defect that the text names. */
  readonly terms: ReadonlyMap<string, number>;
  /** The stems of the source around the line. */
  readonly source: ReadonlySet<string>;
}

export const profileOf = ({ line, title, detail, excerpt }: Claim): Profile => {
  const terms = new Map<string, number>();
  for (const [text, weight] of [
    [detail, WEIGHT.detail],
    [title, WEIGHT.title],
  ] as const) {
    const lower = text.toLowerCase();
    for (const stem of stemsOf(text)) terms.set(stem, weight);
    for (const [kind, phrases] of Object.entries(KINDS)) {
      if (phrases.test(lower)) terms.set(`#${kind}`, weight * WEIGHT.kind);
    }
  }
  return { line, terms, source: new Set(stemsOf(excerpt?.lines.join("\n") ?? "")) };
};

/** At least 1 when two claims about one file describe the same defect: a cosine, over what their distance demands. */
export const affinity = (a: Profile, b: Profile): number => {
  const demand = demandAt(a.line, b.line);
  if (demand === undefined) return 0;
  // Any two findings on a line quote its names, so those say where a defect is and little of what it is.
  const weigh = (term: string, weight = 0): number =>
    a.source.has(term) || b.source.has(term) ? weight * WEIGHT.sourceWord : weight;
  const dot = (x: Profile, y: Profile): number =>
    [...x.terms].reduce((sum, [term, weight]) => sum + weigh(term, weight) * weigh(term, y.terms.get(term)), 0);
  return dot(a, b) / (Math.sqrt(dot(a, a) * dot(b, b)) || 1) / demand;
};

/** The further apart, the likelier it is the same mistake made twice, which needs two fixes. */
const demandAt = (a: number | null, b: number | null): number | undefined => {
  if (a === null || b === null) return a === b ? THRESHOLD : THRESHOLD * 2;
  const distance = Math.abs(a - b);
  return distance <= NEAR_LINES ? THRESHOLD : distance <= FAR_LINES ? THRESHOLD * 3 : undefined;
};

/** Scripts without spaces have no words to split, so each pair of neighbouring characters counts as one. */
const UNSPACED = /(?=([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{2}))/gu;

const stemsOf = (text: string): string[] => {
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
