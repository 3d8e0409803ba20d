import * as Order from "effect/Order";
import type { Finding, Wording } from "../report.ts";
import { compareSeverity } from "./answer.ts";
import { affinity, profileOf } from "./similarity.ts";
import type { Place } from "./tree.ts";

/** One reviewer's finding, checked against the tree. */
export type Claim = Wording & Place;

type Group = [Claim, ...Claim[]];

/** Gives one finding for each defect, ranked by severity and then agreement. The order of `claims` never matters. */
export const mergeClaims = (claims: ReadonlyArray<Claim>): Finding[] => {
  const ordered = claims
    .toSorted(compareClaims)
    .filter((claim, at, all) => at === 0 || compareClaims(all[at - 1] ?? claim, claim) !== 0);
  const byFile = new Map<string, Claim[]>();
  for (const claim of ordered) byFile.set(claim.file, [...(byFile.get(claim.file) ?? []), claim]);
  return [...byFile.values()].flatMap(groupClaims).map(toFinding).sort(compareFindings);
};

/**
 * Joins the most alike pair first. Two groups join only when their members are alike on average, so that one vague
 * claim cannot chain two defects, and never when they share a reviewer, who has said that these are two.
 */
const groupClaims = (claims: ReadonlyArray<Claim>): Group[] => {
  const nodes = claims.map((claim, at) => ({ claim, profile: profileOf(claim), group: [at] }));
  const scores = nodes.map((a) =>
    nodes.map((b) => (a.claim.agent === b.claim.agent ? 0 : affinity(a.profile, b.profile))),
  );
  const score = (a: number, b: number): number => scores[a]?.[b] ?? 0;
  const pairs = nodes
    .flatMap((_, a) => nodes.flatMap((_, b) => (a < b && score(a, b) >= 1 ? [[a, b] as const] : [])))
    .sort((x, y) => score(...y) - score(...x));
  for (const [a, b] of pairs) {
    const [left = [], right = []] = [nodes[a]?.group, nodes[b]?.group];
    const members = [...left, ...right].sort((x, y) => x - y);
    const across = left.flatMap((x) => right.map((y) => score(x, y)));
    const isDistinct = new Set(members.map((at) => claims[at]?.agent)).size === members.length;
    if (!isDistinct || across.reduce((sum, value) => sum + value) < across.length) continue;
    for (const node of members.flatMap((at) => nodes[at] ?? [])) node.group = members;
  }
  return nodes.flatMap(({ claim, group: [first, ...rest] }, at): Group[] =>
    first === at ? [[claim, ...rest.flatMap((other) => claims[other] ?? [])]] : [],
  );
};

const toFinding = (group: Group): Finding => {
  const [{ severity, title, detail }] = group;
  const { file, line, flag, excerpt } = group.find((claim) => claim.excerpt !== null) ?? group[0];
  return {
    file,
    line,
    severity,
    title,
    detail,
    agents: group.map(({ agent }) => agent).sort(Order.String),
    wordings: group.map(({ agent, line, severity, title, detail }) => ({ agent, line, severity, title, detail })),
    // The first claim sets the severity, which is only a guess when that claim is malformed.
    flag: flag ?? (group[0].flag === "malformed" ? "malformed" : null),
    excerpt,
  };
};

/** Text is compared by code unit, so that no locale changes an order. */
const comparePlaces = (a: Place, b: Place): number => Order.String(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0);

const compareClaims = (a: Claim, b: Claim): number =>
  compareSeverity(a.severity, b.severity) ||
  Order.String(a.agent, b.agent) ||
  comparePlaces(a, b) ||
  Order.String(a.title, b.title) ||
  Order.String(a.detail, b.detail);

export const compareFindings = (a: Finding, b: Finding): number =>
  compareSeverity(a.severity, b.severity) || b.agents.length - a.agents.length || comparePlaces(a, b);
