import { fillReport } from "../fill-report.ts";
import { compareSeverity } from "../findings/answer.ts";
import { matchFindings } from "../memory/same-defect.ts";
import type { Finding, ReviewReport } from "../report.ts";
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
  const earlier = markers.flatMap(({ findings }) => findings);
  const repeated = new Set(matchFindings(earlier, report.findings, covers).map(([, finding]) => finding));
  const lastState = markers.findLast((marker) => marker.job === job)?.state ?? "clean";
  const hasNews = repeated.size < report.findings.length || stateOf(report) !== lastState;
  return hasNews ? toGithubReview(report, { posted: repeated, job }) : null;
};

/** A finding that has become more severe, or has been reproduced since, is worth saying again. */
const covers = (then: Finding, now: Finding): boolean =>
  compareSeverity(then.severity, now.severity) <= 0 && (now.verdict !== "reproduced" || then.verdict === "reproduced");
