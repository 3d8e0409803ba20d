import { isAbsolute } from "node:path";
import type { Failure, Outcome } from "@pi-cli-subagent/core";
import { count, type RunFacts, runFacts } from "@pi-cli-subagent/presentation";
import { Severity } from "../findings/answer.ts";
import type { Excerpt, Finding, Flag, Reviewer, ReviewReport } from "../report.ts";
import type { ReviewSubject } from "../subject.ts";

export const FLAG_MEANS: Record<Flag, string> = {
  "no-such-file": "This file does not exist.",
  "no-such-line": "This line does not exist.",
  "outside-repository": "This path is outside the repository.",
  "not-checked": "This place could not be checked.",
  malformed: "A part of this finding could not be read.",
};

/** The line that every format leads or ends with. */
export const resultLine = (report: ReviewReport): string => [tally(report), ...otherCounts(report)].join(" ");

const BECAUSE = { dismissed: "dismissed", rejected: "rejected", agreement: "without enough agreement" } as const;

/** How many findings are open, set aside and gone. */
export const otherCounts = ({ findings, setAside = [], gone = [] }: ReviewReport): string[] => {
  const open = findings.filter(({ history }) => history === "open").length;
  const causes = Object.entries(BECAUSE).flatMap(([cause, words]) => {
    const amount = setAside.filter(({ because }) => because === cause).length;
    return amount === 0 ? [] : `${amount} ${words}`;
  });
  return [
    ...(open === 0 ? [] : [`${open < findings.length ? `${findings.length - open} new, ` : ""}${open} open.`]),
    ...(setAside.length === 0 ? [] : [`${setAside.length} set aside: ${causes.join(", ")}.`]),
    ...(gone.length === 0 ? [] : [`${gone.length} gone.`]),
  ];
};

/** Only a complete review can say "No findings". */
const tally = ({ status, findings, reviewers, subject, runs }: ReviewReport): string => {
  if (subject.files.length === 0 && subject.leftOut.length > 0 && status !== "running") {
    return "Not reviewed: every change was left out. To pass over a path on purpose, add -- ':!PATH'.";
  }
  if (status === "no-change") return "No change to review.";
  const bySeverity = Severity.literals
    .map((severity) => [findings.filter((finding) => finding.severity === severity).length, severity] as const)
    .flatMap(([amount, severity]) => (amount === 0 ? [] : `${amount} ${severity}`));
  const found = `${count(findings.length, "finding")}: ${bySeverity.join(", ")}.`;
  if (status === "complete") return findings.length === 0 ? "No findings." : found;
  const done = reviewers.filter((reviewer) => reviewer.status === "reviewed").length;
  const share = `${done} of ${count(reviewers.length, "reviewer")} finished.`;
  const state = status === "running" ? "Still running" : done === 0 ? "Not reviewed" : "Incomplete";
  // With every reviewer done, nothing else can be wanting.
  const isExamining = status !== "running" || runs.length > reviewers.length;
  const rest =
    done === reviewers.length && isExamining ? ` The cross-check ${status === "running" ? "goes on" : "did not"}.` : "";
  return `${state}: ${share}${rest}${findings.length === 0 ? "" : ` ${found}`}`;
};

export const sizeOf = ({ files, delivery, quotedFiles = 0 }: ReviewSubject): string => {
  const sum = (side: "additions" | "deletions"): number => files.reduce((total, file) => total + file[side], 0);
  const size = `${count(files.length, "file")}, +${sum("additions")} -${sum("deletions")}`;
  if (delivery === "diff") return size;
  return `${size}, ${quotedFiles === 0 ? "" : `${count(files.length - quotedFiles, "file")} `}given as a file list`;
};

export const placeOf = ({ file, line }: Pick<Finding, "file" | "line">): string =>
  line === null ? file : `${file}:${line}`;

/** Numbers the lines, and points at the marked one: `>  9 | row`. */
export const numberLines = ({ startLine, lines }: Excerpt, marked: number | null, bar: string): string[] => {
  const digits = String(startLine + lines.length - 1).length;
  return lines.map((line, at) =>
    `${startLine + at === marked ? ">" : " "} ${String(startLine + at).padStart(digits)} ${bar} ${line}`.trimEnd(),
  );
};

/** Whether there is something to open at the finding's path, inside the repository. */
export const isInTree = ({ file, flag }: Finding, { files }: Pick<ReviewSubject, "files">): boolean =>
  flag !== "no-such-file" &&
  flag !== "outside-repository" &&
  !isAbsolute(file) &&
  !files.some(({ path, change }) => path === file && change === "deleted");

export interface ReviewerRow extends Reviewer, RunFacts {
  readonly result: string;
  readonly failure: Failure | null;
  readonly warnings: Outcome["warnings"];
}

const NO_LIST: Failure = { kind: "invalid-output", message: "Its answer is not a list of findings.", hint: null };

/** The reviewers, then the examiners of a cross-check. */
export const reviewerRows = (report: ReviewReport): ReviewerRow[] =>
  [...report.reviewers, ...examinersOf(report)].flatMap((reviewer) => {
    const run = report.runs.find(({ id }) => id === reviewer.runId);
    if (run === undefined) return [];
    const failure = run.failure ?? (reviewer.status === "failed" ? NO_LIST : null);
    const state =
      reviewer.status === "failed" ? `failed (${failure?.kind})` : reviewer.status.replace("reviewed", "finished");
    return {
      ...reviewer,
      result: reviewer.findings === null ? state : count(reviewer.findings, "finding"),
      ...runFacts(run),
      failure,
      warnings: run.warnings,
    };
  });

const examinersOf = ({ reviewers, runs }: ReviewReport): Reviewer[] =>
  runs
    .filter(({ id }) => !reviewers.some(({ runId }) => runId === id))
    .map(({ id, agent, status }) => ({
      name: `${agent} (examiner)`,
      runId: id,
      status: status === "succeeded" ? "reviewed" : status,
      summary: null,
      findings: null,
    }));
