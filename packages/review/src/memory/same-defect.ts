import { markedLine } from "../fill-report.ts";
import { affinity, FAR_LINES, type Profile, profileOf, TITLE_WEIGHT } from "../findings/similarity.ts";
import type { Finding } from "../report.ts";

/** Above any affinity. */
const SAME_TEXT = 100;

/** Names and numbers that a text quotes: in backticks, or known by their case or underscores. */
const QUOTED = /`[^`]+`|\b(?=\w*(?:[a-z][A-Z]|_))\w+|\b\d+\b/g;

/** One wording of a finding, ready to be compared. */
interface Statement {
  readonly text: string;
  readonly profile: Profile;
  readonly words: ReadonlySet<string>;
  readonly inTitle: Readonly<Record<"stems" | "kinds" | "quoted", ReadonlyArray<string>>>;
}

/** Each finding is compared with many. */
const prepared = new WeakMap<Finding, ReadonlyArray<Statement>>();

export const statementsOf = (finding: Finding): ReadonlyArray<Statement> => {
  const wordings = finding.wordings.length > 0 ? finding.wordings : [finding];
  const statements = prepared.get(finding) ?? wordings.map((wording) => toStatement(wording, finding.excerpt));
  prepared.set(finding, statements);
  return statements;
};

const toStatement = ({ title, detail }: Pick<Finding, "title" | "detail">, excerpt: Finding["excerpt"]): Statement => {
  const [text, profile] = [`${title}\n${detail}`, profileOf({ line: 0, title, detail, excerpt })];
  const wordsOf = (part: string): string[] => part.toLowerCase().match(/\w+/g) ?? [];
  const ofTitle = (terms: Profile["stems"]): string[] =>
    [...terms].flatMap(([term, weight]) => (weight === TITLE_WEIGHT ? term : []));
  const quoted = wordsOf(title.slice(0, 1000).match(QUOTED)?.join(" ") ?? "");
  const inTitle = { stems: ofTitle(profile.stems), kinds: ofTitle(profile.kinds), quoted };
  return { text, profile, words: new Set(wordsOf(text)), inTitle };
};

/** At least 1 when two statements, this many lines apart, describe one defect. `null` is a line against a whole file. */
export const likeness = (a: Statement, b: Statement, distance: number | null): number => {
  if (distance === 0 && a.text === b.text) return SAME_TEXT;
  return contrasts(a, b) ? 0 : affinity(a.profile, { ...b.profile, line: distance });
};

/**
 * Whether each title has something of one sort that the other text lacks: a name from the source, a kind of defect
 * or a quoted word. That tells "`user` may be null" from "`order` may be null", which are alike in every other word.
 */
const contrasts = (a: Statement, b: Statement): boolean => {
  const isName = (stem: string): boolean => a.profile.source.has(stem) || b.profile.source.has(stem);
  const sorts: ReadonlyArray<(own: Statement, other: Statement) => boolean> = [
    (own, other) => own.inTitle.stems.some((stem) => isName(stem) && !other.profile.stems.has(stem)),
    (own, other) => own.inTitle.kinds.some((kind) => !other.profile.kinds.has(kind)),
    (own, other) => own.inTitle.quoted.some((word) => !other.words.has(word)),
  ];
  return sorts.some((hasOwn) => hasOwn(a, b) && hasOwn(b, a));
};

/** How alike two findings of different reviews are, between which the file may have been edited. */
const likenessOverTime = (earlier: Finding, later: Finding): number => {
  if (earlier.file !== later.file) return 0;
  const distance = distanceOverTime(earlier, later);
  return Math.max(...statementsOf(earlier).flatMap((a) => statementsOf(later).map((b) => likeness(a, b, distance))));
};

/** Goes by the lines' text where it can, since their numbers move. What may have moved far is never ruled out. */
const distanceOverTime = (a: Finding, b: Finding): number | null => {
  if (a.line === null || b.line === null) return a.line === b.line ? 0 : null;
  const shows = ({ excerpt }: Finding, text: string): boolean =>
    /[\p{L}\p{N}]/u.test(text) && (excerpt?.lines ?? []).some((line) => line.trim() === text);
  const apart = Math.min(Math.abs(a.line - b.line), FAR_LINES);
  if (!shows(a, markedLine(b)) && !shows(b, markedLine(a))) return apart;
  return markedLine(a) === markedLine(b) ? 0 : Math.min(apart, 1);
};

/**
 * Pairs the most alike first. A finding pairs with two others only when no reviewer raised both of those, since a
 * reviewer that did has said that they are two defects.
 */
export const pairUp = <A extends Pick<Finding, "agents">, B extends Pick<Finding, "agents">>(
  left: ReadonlyArray<A>,
  right: ReadonlyArray<B>,
  score: (a: A, b: B) => number,
): Array<readonly [A, B]> => {
  const candidates = left
    .flatMap((a) => right.map((b) => ({ a, b, score: score(a, b) })).filter(({ score }) => score >= 1))
    .sort((x, y) => y.score - x.score);
  // For each finding, the reviewers that raised its partners.
  const [ofLeft, ofRight] = [new Map<A, ReadonlyArray<string>>(), new Map<B, ReadonlyArray<string>>()];
  return candidates.flatMap(({ a, b }) => {
    const [forA = [], forB = []] = [ofLeft.get(a), ofRight.get(b)];
    if (b.agents.some((agent) => forA.includes(agent)) || a.agents.some((agent) => forB.includes(agent))) return [];
    ofLeft.set(a, [...forA, ...b.agents]);
    ofRight.set(b, [...forB, ...a.agents]);
    return [[a, b] as const];
  });
};

/** The pairs of an earlier and a later finding that are about one defect. Of two equally alike, the nearer wins. */
export const matchFindings = <A extends Finding, B extends Finding>(
  earlier: ReadonlyArray<A>,
  later: ReadonlyArray<B>,
  mayPair: (earlier: A, later: B) => boolean = () => true,
): Array<readonly [A, B]> =>
  pairUp(earlier, later, (a, b) => {
    const score = mayPair(a, b) ? likenessOverTime(a, b) : 0;
    if (score < 1) return 0;
    const isSameCode = a.excerpt?.lines.join("\n") === b.excerpt?.lines.join("\n");
    return score + (isSameCode ? 0.1 : 0) + 0.01 / (1 + Math.abs((a.line ?? 0) - (b.line ?? 0)));
  });
