import * as Arrays from "effect/Array";
import type { FullFinding, FullReport, Reviewer } from "../report.ts";
import { CROSS_CHECK_LIMITS } from "./limits.ts";

/** The findings of one examiner's run, worst first. */
export interface Batch {
  /** The reviewer whose agent and model examine them, in a fresh conversation. */
  readonly examiner: Reviewer;
  readonly findings: ReadonlyArray<FullFinding>;
}

/**
 * Gives each finding to the reviewer that is furthest from having raised it: another agent, or else another model,
 * or else one that did raise it. A reviewer that failed would probably fail again, so it gets none.
 */
export const assignExaminers = ({ findings, reviewers, runs }: FullReport): ReadonlyArray<Batch> => {
  const agentOf = ({ runId }: Reviewer): string | undefined => runs.find(({ id }) => id === runId)?.agent;
  const shares = reviewers
    .filter(({ status }) => status === "reviewed")
    .map((examiner) => ({ examiner, taken: [] as FullFinding[] }));
  const closeness = ({ agents }: FullFinding, examiner: Reviewer): number =>
    agents.includes(examiner.name)
      ? 2
      : Number(reviewers.some((other) => agents.includes(other.name) && agentOf(other) === agentOf(examiner)));
  for (const finding of findings.slice(0, CROSS_CHECK_LIMITS.findings)) {
    // Among equals, one that has a run already takes it: each run pays for reading the change again.
    const [best] = shares.toSorted(
      (a, b) => closeness(finding, a.examiner) - closeness(finding, b.examiner) || b.taken.length - a.taken.length,
    );
    best?.taken.push(finding);
  }
  return shares.flatMap(({ examiner, taken }) =>
    Arrays.chunksOf(taken, CROSS_CHECK_LIMITS.findingsPerRun).map((findings) => ({ examiner, findings })),
  );
};
