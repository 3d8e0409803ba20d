import { Outcome } from "@pi-cli-subagent/core";
import * as Schema from "effect/Schema";
import { compareSeverity, Severity } from "./findings/answer.ts";
import { ReviewSubject } from "./subject.ts";

const Line = Schema.NullOr(Schema.Finite);

/** Why a finding's place could not be confirmed, or that a part of the finding could not be read. */
export const Flag = Schema.Literals(["no-such-file", "no-such-line", "outside-repository", "not-checked", "malformed"]);
export type Flag = typeof Flag.Type;

export const Excerpt = Schema.Struct({ startLine: Schema.Finite, lines: Schema.Array(Schema.String) });
export type Excerpt = typeof Excerpt.Type;

/** A finding as one reviewer put it. */
export const Wording = Schema.Struct({
  agent: Schema.String,
  line: Line,
  severity: Severity,
  title: Schema.String,
  detail: Schema.String,
});
export type Wording = typeof Wording.Type;

export const Finding = Schema.Struct({
  /** From the root, with forward slashes. */
  file: Schema.String,
  line: Line,
  severity: Severity,
  title: Schema.String,
  detail: Schema.String,
  agents: Schema.Array(Schema.String),
  /** The first gives the finding its title and detail. */
  wordings: Schema.Array(Wording),
  flag: Schema.NullOr(Flag),
  excerpt: Schema.NullOr(Excerpt),
});
export type Finding = typeof Finding.Type;

export const Reviewer = Schema.Struct({
  /** The agent's name, with its model where two reviewers share that name. */
  name: Schema.String,
  runId: Schema.String,
  /** `reviewed` only when the run succeeded and its answer is a list of findings. */
  status: Schema.Literals(["reviewed", "failed", "cancelled", "queued", "running"]),
  summary: Schema.NullOr(Schema.String),
  /** How many findings it gave, before merging. */
  findings: Line,
});
export type Reviewer = typeof Reviewer.Type;

export const ReviewReport = Schema.Struct({
  version: Schema.Literal(1),
  /** An empty `findings` means "found nothing" only when this is `complete`. */
  status: Schema.Literals(["complete", "incomplete", "running", "no-change"]),
  findings: Schema.Array(Finding),
  /** In the order of `runs`. */
  reviewers: Schema.Array(Reviewer),
  subject: ReviewSubject,
  runs: Schema.Array(Outcome),
});
export type ReviewReport = typeof ReviewReport.Type;

/** Whether a finding is at least this severe. It says nothing of reviewers that failed: `status` does. */
export const tripsGate = (report: ReviewReport, severity: Severity): boolean =>
  report.findings.some((finding) => compareSeverity(finding.severity, severity) <= 0);
