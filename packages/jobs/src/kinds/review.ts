import { join, resolve } from "node:path";
import { Sandbox } from "@pi-cli-subagent/core";
import { checkRun, runAgent } from "@pi-cli-subagent/core/internal";
import { buildReport, type FullReport, planReview } from "@pi-cli-subagent/review";
import { describeDismissals, sortFindings } from "@pi-cli-subagent/review/internal";
import { removeFolder } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { JobOf } from "../call/job.ts";
import { type Anchored, requestFor, settingsFor } from "../call/requests.ts";
import type { JobContext, Program, Step } from "../context/context.ts";
import { createRecords } from "../context/create-records.ts";
import { executeRuns } from "../context/execute.ts";
import { branchAt, withHistory } from "../memory/branch-history.ts";
import { recordRaised } from "../memory/raised.ts";
import { findDismissed, recallDismissals } from "../memory/recall.ts";
import { reviewResult } from "../result.ts";
import { inheritedFrom } from "../stored/notes.ts";
import { storeReport } from "../stored/report.ts";
import { type ReviewCall, withRunsAttempt } from "./attempt.ts";
import { FINDINGS_FORMAT } from "./findings-format.ts";
import { findReviewers } from "./reviewers.ts";

export const review = Effect.fnUntraced(function* (job: JobContext, given: Anchored<JobOf<"review">>): Program {
  const call = yield* withRunsAttempt(given);
  // Asked first, since the user may switch branches while the agents work.
  const branch = yield* branchAt(call.cwd);
  const reviewed = yield* reviewChange(job, call);
  if (reviewed.runs.length === 0) return reviewResult(reviewed);
  const report = yield* withHistory(job, call, branch, reviewed);
  yield* storeReport(job.folder, report);
  return reviewResult(report);
});

/**
 * Works out the change, has each reviewer read it, and merges their findings into a report. A job that does this
 * more than once gives each time a scope of its own, which removes the snapshot. It leaves the branch's history alone.
 */
export const reviewChange = Effect.fnUntraced(function* (job: JobContext, call: ReviewCall): Step<FullReport> {
  const reviewers = yield* findReviewers(call);
  // All reviewers get one prompt, so what is hidden from one is left out for all.
  const denyRead = [...new Set(reviewers.names.flatMap((name) => settingsFor(job.user, name, call).denyRead ?? []))];
  const snapshotDir = join(job.folders.snapshots, job.id);
  yield* Effect.addFinalizer(() => Effect.ignore(removeFolder(snapshotDir)));
  const { subject, request } = yield* planReview({ ...call, denyRead, snapshotDir });
  if (request === null) return yield* buildReport(subject, []);

  const addDirs = [...(request.addDirs ?? []), ...(call.addDirs ?? [])];
  const changed = [...subject.files.map(({ path }) => path), ...(subject.documents ?? [])];
  const task = request.task + describeDismissals((yield* recallDismissals(subject)).live, changed);
  const requests = yield* Effect.forEach(yield* reviewers.choose, (choice) =>
    checkRun({ ...requestFor(job.user, choice, call), ...request, task, addDirs }, FINDINGS_FORMAT),
  );
  // Reviewers' own policies may hide more than the plan knew of, such as another project's secrets.
  for (const { placement } of requests)
    for (const path of subject.documents ?? [])
      if (placement) yield* (yield* Sandbox).read(placement.policy, resolve(subject.root, path), Infinity);
  const planned = requests.map((checked) => ({ checked, notes: { call: inheritedFrom(call) } }));
  const runs = yield* createRecords(job, { kind: "review", repository: subject.root, subject }, planned);
  const outcomes = yield* executeRuns(job, runs, (run, { checked }) => runAgent(run, checked));
  const { report: merged, dismissed } = yield* findDismissed(yield* buildReport(subject, outcomes));
  const report = sortFindings(merged, { dismissed, minAgreement: reviewers.minAgreement });
  yield* recordRaised(job, report);
  return report;
});
