import { resolve } from "node:path";
import { Sandbox } from "@pi-cli-subagent/core";
import { checkRun, runAgent } from "@pi-cli-subagent/core/internal";
import { buildReport, type FullReport, planReview, type ReviewPlan, type ReviewSubject } from "@pi-cli-subagent/review";
import { describeDismissals, sortFindings } from "@pi-cli-subagent/review/internal";
import * as Effect from "effect/Effect";
import type { AgentChoice } from "../call/agent-list.ts";
import { deniedToAny, settingsIn } from "../call/merge-settings.ts";
import { requestFor } from "../call/requests.ts";
import { type JobContext, type Program, type Step, snapshotFolder } from "../context/context.ts";
import { createRecords, type PlannedRun } from "../context/create-records.ts";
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

/** It brings write mode's code with it, which a plain review does without. */
const loadCrossCheck = Effect.promise(() => import("./cross-check.ts"));

export const review = Effect.fnUntraced(function* (job: JobContext, given: ReviewCall): Program {
  yield* job.budget.limit({ timeoutMs: given.deadlineMs });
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
 * Works out the change, has each reviewer read it, merges their findings and cross-checks them if asked. A job that
 * does this more than once gives each time a scope of its own, which removes the snapshot. It leaves the branch's
 * history alone.
 */
export const reviewChange = Effect.fnUntraced(function* (job: JobContext, call: ReviewCall): Step<FullReport> {
  const reviewers = yield* findReviewers(call);
  // All reviewers get one prompt, so what is hidden from one is left out for all.
  const denyRead = deniedToAny(job.user, reviewers.names, call);
  const snapshotDir = yield* snapshotFolder(job);
  const { subject, request, material = "" } = yield* planReview({ ...call, denyRead, snapshotDir, sparse: true });
  const isWanted = call.isWanted === undefined || (yield* call.isWanted(subject));
  if (request === null || !isWanted) return yield* buildReport(subject, []);

  const planned = yield* planReviewers(job, call, yield* reviewers.choose, subject, request);
  const isCrossChecked = call.crossCheck ?? settingsIn(job.user, call.cwd).crossCheck;
  const about = { kind: "review", repository: subject.root, subject, crossCheck: isCrossChecked };
  const runs = yield* createRecords(job, about, planned);
  const outcomes = yield* executeRuns(job, runs, (run, { checked }) => runAgent(run, checked));

  const { report: merged, dismissed } = yield* findDismissed(yield* buildReport(subject, outcomes));
  const undismissed = sortFindings(merged, { dismissed });
  const { minAgreement } = reviewers;
  const options = { reviewers: planned, material, focus: call.focus, minAgreement };
  const examined = isCrossChecked ? yield* (yield* loadCrossCheck).crossCheck(job, undismissed, options) : undismissed;
  const report = sortFindings(examined, { minAgreement });
  yield* recordRaised(job, report);
  return report;
});

/** One checked request for each reviewer. */
const planReviewers = Effect.fnUntraced(function* (
  job: JobContext,
  call: ReviewCall,
  choices: ReadonlyArray<AgentChoice>,
  subject: ReviewSubject,
  request: NonNullable<ReviewPlan["request"]>,
): Step<ReadonlyArray<PlannedRun>> {
  const addDirs = [...(request.addDirs ?? []), ...(call.addDirs ?? [])];
  const changed = [...subject.files.map(({ path }) => path), ...(subject.documents ?? [])];
  const task = request.task + (call.notes ?? "") + describeDismissals((yield* recallDismissals(subject)).live, changed);
  const requests = yield* Effect.forEach(choices, (choice) =>
    checkRun({ ...requestFor(job.user, choice, call), ...request, task, addDirs }, FINDINGS_FORMAT),
  );
  // Reviewers' own policies may hide more than the plan knew of, such as another project's secrets.
  for (const { placement } of requests)
    for (const path of subject.documents ?? [])
      if (placement) yield* (yield* Sandbox).read(placement.policy, resolve(subject.root, path), Infinity);
  return requests.map((checked) => ({ checked, notes: { call: inheritedFrom(call) } }));
});
