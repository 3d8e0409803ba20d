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

/** One run of a reproduction's script. `exitCode` is `null` when the script did not end by itself. */
export const Trial = Schema.Struct({
  on: Schema.Literals(["reviewed", "patched", "base"]),
  exitCode: Schema.NullOr(Schema.Finite),
  output: Schema.String,
});
export type Trial = typeof Trial.Type;

export const Reproduction = Schema.Struct({
  script: Schema.String,
  patch: Schema.NullOr(Schema.String),
  trials: Schema.Array(Trial),
});
export type Reproduction = typeof Reproduction.Type;

export const Verdict = Schema.Literals(["reproduced", "confirmed", "uncertain", "rejected"]);
export type Verdict = typeof Verdict.Type;

const Examination = Schema.Struct({ agent: Schema.String, reason: Schema.String });

/** The fields that the first release lacked are optional, since a stored or hand-built finding may lack them. */
export const Finding = Schema.Struct({
  /** Short, and unique in its report. The same findings give the same ids. */
  id: Schema.optionalKey(Schema.String),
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
  /** `open` when the last complete review of this branch had it too. */
  history: Schema.optionalKey(Schema.Literals(["new", "open"])),
  /** `null` without a cross-check. */
  verdict: Schema.optionalKey(Schema.NullOr(Verdict)),
  examination: Schema.optionalKey(Schema.NullOr(Examination)),
  reproduction: Schema.optionalKey(Schema.NullOr(Reproduction)),
});
export type Finding = typeof Finding.Type;

/** A finding as a review gives it: with every field. */
export type FullFinding = Required<Finding>;

/** A finding that no gate counts. */
export const SetAside = Schema.Struct({
  ...Finding.fields,
  because: Schema.Literals(["dismissed", "rejected", "agreement"]),
  /** The dismissal's id, which is that of the finding as it was first dismissed. */
  dismissal: Schema.optionalKey(Schema.String),
  /** What the user said when dismissing it. */
  reason: Schema.optionalKey(Schema.String),
});
export type SetAside = FullFinding & typeof SetAside.Type;

export const Reviewer = Schema.Struct({
  /** The agent's name, with its model where two reviewers share that name. */
  name: Schema.String,
  runId: Schema.String,
  /** `reviewed` only when the run succeeded and its answer is a list of findings. */
  status: Schema.Literals(["reviewed", "failed", "cancelled", "queued", "running"]),
  summary: Schema.NullOr(Schema.String),
  /** How many findings it gave, before merging. */
  findings: Schema.NullOr(Schema.Finite),
});
export type Reviewer = typeof Reviewer.Type;

export const ReviewReport = Schema.Struct({
  version: Schema.Literal(1),
  /** An empty `findings` means "found nothing" only when this is `complete`. */
  status: Schema.Literals(["complete", "incomplete", "running", "no-change"]),
  findings: Schema.Array(Finding),
  setAside: Schema.optionalKey(Schema.Array(SetAside)),
  /** Findings of the last complete review that nobody raised again. That does not show that they were fixed. */
  gone: Schema.optionalKey(Schema.Array(Finding)),
  /** In the order of `runs`. */
  reviewers: Schema.Array(Reviewer),
  subject: ReviewSubject,
  /** The reviewers', then those of a cross-check's examiners. */
  runs: Schema.Array(Outcome),
});
export type ReviewReport = typeof ReviewReport.Type;

/** A report as a review gives it: with every field. `fillReport` makes one from any report. */
export interface FullReport extends ReviewReport {
  readonly findings: ReadonlyArray<FullFinding>;
  readonly setAside: ReadonlyArray<SetAside>;
  readonly gone: ReadonlyArray<FullFinding>;
}

/** Whether a review ended with nothing missing. */
export const isSettled = (status: ReviewReport["status"]): boolean => status === "complete" || status === "no-change";

/** Whether a finding is at least this severe. It says nothing of reviewers that failed: `status` does. */
export const tripsGate = (report: ReviewReport, severity: Severity): boolean =>
  report.findings.some((finding) => compareSeverity(finding.severity, severity) <= 0);
