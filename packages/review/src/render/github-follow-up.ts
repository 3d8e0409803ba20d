import { fillReport, markedLine } from "../fill-report.ts";
import { compareSeverity } from "../findings/answer.ts";
import { affinity, profileOf } from "../findings/similarity.ts";
import type { Finding, FullFinding, ReviewReport } from "../report.ts";
import { type GithubReview, stateOf, toGithubReview } from "./github.ts";
import { readMarker } from "./github-marker.ts";

export interface FollowUpOptions {
  /** The bodies of the reviews, oldest first, and of the comments that you posted. Anyone else's could hide a finding. */
  readonly posted: ReadonlyArray<string>;
  /** Tells apart the jobs that review one pull request, so that one job's result is no news about another's. */
  readonly job?: string | undefined;
}

/** The `github` format without the findings that a pull request has already; `null` when there is nothing new to say. */
export const githubFollowUp = (given: ReviewReport, { posted, job = "" }: FollowUpOptions): GithubReview | null => {
  const report = fillReport(given);
  const markers = posted.flatMap((text) => readMarker(text) ?? []);
  const repeated = findRepeats(
    report.findings,
    markers.flatMap(({ findings }) => findings),
  );
  const lastState = markers.findLast((marker) => marker.job === job)?.state ?? "clean";
  const hasNews = repeated.size < report.findings.length || stateOf(report) !== lastState;
  return hasNews ? toGithubReview(report, { posted: repeated, job }) : null;
};

/** Each earlier finding stands for one new one at most, the most alike first. */
const findRepeats = (findings: ReadonlyArray<FullFinding>, earlier: ReadonlyArray<Finding>): Set<FullFinding> => {
  const pairs = findings
    .flatMap((now) => earlier.flatMap((then) => (covers(then, now) ? { now, then, score: likeness(then, now) } : [])))
    .filter(({ score }) => score >= 1)
    .sort((a, b) => b.score - a.score);
  const matches = new Map<Finding, FullFinding>();
  const repeated = new Set<FullFinding>();
  for (const { now, then } of pairs) {
    if (matches.has(then) || repeated.has(now)) continue;
    matches.set(then, now);
    repeated.add(now);
  }
  return repeated;
};

/** A finding that has become more severe, or has been reproduced since, is worth saying again. */
const covers = (then: Finding, now: Finding): boolean =>
  then.file === now.file &&
  compareSeverity(then.severity, now.severity) <= 0 &&
  (now.verdict !== "reproduced" || then.verdict === "reproduced");

const likeness = (then: Finding, now: Finding): number => {
  const at = now.excerpt?.lines.findIndex((line) => line.trim() === markedLine(then)) ?? -1;
  const moved = at === -1 || markedLine(then) === "" ? then : { ...then, line: now.line };
  return affinity(profileOf(moved), profileOf(now));
};
