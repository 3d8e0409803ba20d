import type { Outcome } from "@pi-cli-subagent/core";
import { checkRun } from "@pi-cli-subagent/core/internal";
import type { FullReport } from "@pi-cli-subagent/review";
import type { Examined } from "@pi-cli-subagent/review/internal";
import {
  assignExaminers,
  CROSS_CHECK_LIMITS,
  examinerTask,
  joinDuplicates,
  notExamined,
} from "@pi-cli-subagent/review/internal";
import { newId } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import type * as Scope from "effect/Scope";
import type { Services } from "../call/user.ts";
import type { JobContext, Step } from "../context/context.ts";
import { createRecords, type PlannedRun } from "../context/create-records.ts";
import { executeRuns } from "../context/execute.ts";
import { examine, type PlannedExaminer } from "./examine.ts";
import { VERDICTS_FORMAT } from "./findings-format.ts";
import { baseOf } from "./reproduce.ts";

export interface CrossCheckOptions {
  /** An examiner has the agent, the guards and the tree of one of these. */
  readonly reviewers: ReadonlyArray<PlannedRun>;
  /** The change, as the reviewers were shown it. */
  readonly material: string;
  /** The call's own. A preset's says what to look for, and an examiner looks for nothing new. */
  readonly focus: string | undefined;
  readonly minAgreement: number;
}

type Ended = PlannedExaminer & { readonly outcome: Outcome };

/** Gives each finding a verdict. It never fails, since the review is worth having without one. */
export const crossCheck = Effect.fnUntraced(function* (
  job: JobContext,
  report: FullReport,
  options: CrossCheckOptions,
): Effect.fn.Return<FullReport, never, Services | Scope.Scope> {
  if (report.findings.length === 0) return report;
  const result = job.isCancelled()
    ? Result.fail({ message: "The review was cancelled." })
    : yield* Effect.result(runExaminers(job, report, options));
  const examiners = Result.getOrElse(result, (): ReadonlyArray<Ended> => []);
  const unassigned = Result.isFailure(result)
    ? result.failure.message
    : `Only the worst ${CROSS_CHECK_LIMITS.findings} findings are.`;

  let isWhole = Result.isSuccess(result) && examiners.every(({ outcome }) => outcome.status === "succeeded");
  const examined = report.findings.map((finding): Examined => {
    const ended = examiners.find(({ findings }) => findings.includes(finding));
    const failure = ended?.outcome.failure;
    const found = ended?.examined.find((one) => one.finding.id === finding.id);
    // Of a run that failed, only what we saw for ourselves counts.
    if (found && (!failure || found.finding.verdict === "reproduced")) return found;
    // It will be set aside for want of a verdict, which must not make a gate pass.
    if (finding.agents.length < options.minAgreement) isWhole = false;
    const why = ended ? (failure?.message ?? "The examiner gave no verdict on it.") : unassigned;
    return notExamined(finding, ended?.examiner.name ?? "nobody", why);
  });
  return {
    ...report,
    status: isWhole ? report.status : "incomplete",
    findings: joinDuplicates(examined),
    runs: [...report.runs, ...examiners.map(({ outcome }) => outcome)],
  };
}, Effect.scoped);

const runExaminers = Effect.fnUntraced(function* (
  job: JobContext,
  report: FullReport,
  { reviewers, material, focus }: CrossCheckOptions,
): Step<ReadonlyArray<Ended>> {
  const { subject } = report;
  const planned: PlannedExaminer[] = [];
  for (const batch of assignExaminers(report)) {
    const reviewer = reviewers.find(({ checked }) => checked.request.id === batch.examiner.runId);
    if (reviewer === undefined) continue;
    const task = examinerTask(batch.findings, report.findings, material);
    const own = { id: newId(), task, title: `Cross-check of ${subject.description}`, focus, scratch: true };
    const checked = yield* checkRun({ ...reviewer.checked.request, ...own }, VERDICTS_FORMAT);
    planned.push({ ...batch, checked, notes: reviewer.notes, examined: [] });
  }
  const base = yield* baseOf(job, subject);
  const runs = yield* createRecords(job, { kind: "examine", repository: subject.root }, planned);
  const outcomes = yield* executeRuns(job, runs, (run, plan) => examine(run, plan, base));
  return outcomes.flatMap((outcome, at) => (planned[at] ? [{ ...planned[at], outcome }] : []));
});
