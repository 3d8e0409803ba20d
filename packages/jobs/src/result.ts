import { type Failure, hasEnded, type InvalidRequest, type Outcome, type RunError } from "@pi-cli-subagent/core";
import { conclude, queuedOutcome, toFailure } from "@pi-cli-subagent/core/internal";
import type { FixResult, ReviewReport } from "@pi-cli-subagent/review";
import type { RecordError } from "@pi-cli-subagent/runs";

/** What a job gives. */
export type TaggedResult =
  | { readonly kind: "runs"; readonly runs: ReadonlyArray<Outcome> }
  | { readonly kind: "review"; readonly runs: ReadonlyArray<Outcome>; readonly report: ReviewReport }
  | { readonly kind: "fix"; readonly runs: ReadonlyArray<Outcome>; readonly report: FixResult };

export const runsResult = (runs: ReadonlyArray<Outcome>): TaggedResult => ({ kind: "runs", runs });

export const reviewResult = (report: ReviewReport): TaggedResult => ({ kind: "review", runs: report.runs, report });

export const fixResult = (report: FixResult): TaggedResult => ({ kind: "fix", runs: report.runs, report });

/** Between two steps a job goes on although all of its runs have ended. */
export const isFinished = (result: TaggedResult): boolean =>
  result.runs.every(hasEnded) &&
  (result.kind === "runs" ||
    (result.kind === "fix" ? result.report.stop !== null : result.report.status !== "running"));

/** What a call gives: its runs, and for a review the merged findings too. A fix gives more: see `isFixResult`. */
export type JobResult = { readonly runs: ReadonlyArray<Outcome> } | ReviewReport;

/** The released form, which the public API and all JSON have. */
export const untagged = (result: TaggedResult): JobResult =>
  result.kind === "runs" ? { runs: result.runs } : result.report;

/** Whether `show`, `wait` or `cancel` was given the group of a fix. */
export const isFixResult = (result: JobResult): result is FixResult => "stop" in result;

/** For a result that comes back as JSON, as from a stored Pi session. */
export const tagged = (result: JobResult): TaggedResult =>
  isFixResult(result) ? fixResult(result) : "findings" in result ? reviewResult(result) : runsResult(result.runs);

/** Why a call started no run, or could not be answered. */
export type CallError = InvalidRequest | RunError | RecordError;

export const callFailure = (error: CallError): Failure =>
  error._tag === "RecordError" && error.reason !== "io" ? { ...toFailure(error), kind: "lost" } : toFailure(error);

/** The outcome that stands for a call that started no run, so that a program reads both the same way. */
export const rejectedOutcome = (job: Partial<Record<"kind" | "agent" | "cwd", unknown>>, failure: Failure): Outcome => {
  const text = (value: unknown): string => (typeof value === "string" ? value : "");
  const request = { agent: text(job.agent), task: "", cwd: text(job.cwd) };
  const now = Date.now();
  return conclude(
    queuedOutcome(request, job.kind === "implement" || job.kind === "fix" ? "write" : "read-only", now),
    failure,
    now,
  );
};

/** Whether a job, or its result, is more than its runs. It is then known by its group, even with one run. */
export const hasReport = ({ kind }: { readonly kind: string }): boolean => kind === "review" || kind === "fix";
