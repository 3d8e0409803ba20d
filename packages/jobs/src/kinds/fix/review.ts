import { type Failure, InvalidRequest, RunError } from "@pi-cli-subagent/core";
import type { FixRound, FullReport, ReviewSubject } from "@pi-cli-subagent/review";
import { isSettled, LEFT_OUT_BECAUSE, notesOnFix } from "@pi-cli-subagent/review/internal";
import { oneLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { Step } from "../../context/context.ts";
import type { FixState } from "../../stored/fix.ts";
import { captureAttempt, type ReviewCall } from "../attempt.ts";
import { reviewChange } from "../review.ts";
import { type Fix, roundsOf, takeStep, update } from "./progress.ts";
import { remainingAfter } from "./rules.ts";

/** Has the whole change reviewed by fresh conversations: in the worktree, or before there is one in the user's tree. */
export const reviewRound = (fix: Fix, round: FixRound): ReturnType<typeof takeStep> =>
  takeStep(fix, round, review(fix, round));

const review = Effect.fnUntraced(function* (fix: Fix, round: FixRound): Step<FixRound> {
  const { call, written } = yield* whatToReview(fix);
  if (call.attempt && call.attempt.result !== round.tree) return yield* new RunError(MOVED);
  const report = yield* reviewChange(fix.job, { ...call, notes: notesOnFix(round, roundsOf(fix)) });
  fix.runs.push(...report.runs);
  const { subject, status } = report;
  if (!call.attempt && status === "no-change") return yield* nothingToFix(subject);
  if (!call.attempt) yield* update(fix, { change: changeIn(subject) });
  const unseen = subject.leftOut.flatMap(({ path }) => (written.includes(path) ? [path] : []));
  // Reviewers see only what is left of the change, so they cannot miss a part that was taken out.
  const left = new Set(pathsIn(subject));
  const undone = fix.state.change?.files.filter((path) => written.includes(path) && !left.has(path)) ?? [];
  const warnings = undone.length > 0 ? [`The fixer undid the whole change to ${oneLine(undone.join(", "), 500)}.`] : [];
  return {
    ...round,
    review: summaryOf(report, warnings),
    findings: remainingAfter(round, report, { ...fix.rules, reproduced: fix.state.reproduced }),
    unreviewed: [...round.unreviewed, ...unseen],
    failure: isSettled(status) ? null : whyIncomplete(fix, report),
  };
});

/** The review's call, and the files that have been changed in the worktree. */
export const whatToReview = Effect.fnUntraced(function* ({
  job,
  call: { model: _model, effort: _effort, from: _from, base, paths, ...shared },
  reviewers,
  state: { worktree, change, pathspecs },
}: Fix): Step<{ readonly call: ReviewCall; readonly written: ReadonlyArray<string> }> {
  const call = { ...shared, kind: "review", agent: reviewers } as const;
  if (!worktree || !change) return { call: { ...call, base, paths, pathspecs }, written: [] };
  const attempt = yield* captureAttempt(worktree, { id: job.id, tasks: change.tasks, since: change.since });
  const written = attempt.paths;
  // The call's paths narrow the user's change, and never the fixer's.
  const only = change.isNarrowed ? [...new Set([...change.files, ...written])] : undefined;
  return { call: { ...call, attempt, pathspecs: only?.map((path) => `:(top,literal)${path}`) }, written };
});

const pathsIn = ({ files, leftOut }: ReviewSubject): string[] => [
  ...files.flatMap(({ path, from }) => (from ? [path, from] : [path])),
  ...leftOut.map(({ path }) => path),
];

export const changeIn = (subject: ReviewSubject): NonNullable<FixState["change"]> => ({
  description: subject.description,
  since: subject.base,
  tasks: [],
  files: pathsIn(subject),
  isNarrowed: subject.pathspecs !== undefined,
});

export const summaryOf = (
  { status, reviewers, subject, setAside }: FullReport,
  more: ReadonlyArray<string> = [],
): NonNullable<FixRound["review"]> => ({
  status,
  reviewers: reviewers.map(({ name }) => name),
  digest: subject.digest,
  setAside,
  warnings: [
    ...more,
    ...(subject.warnings ?? []),
    ...subject.leftOut.map(({ path, reason }) => `Not reviewed: ${oneLine(path, 500)} (${LEFT_OUT_BECAUSE[reason]})`),
  ],
});

export const nothingToFix = ({ description }: ReviewSubject): InvalidRequest =>
  new InvalidRequest({
    message: `There is nothing to fix: a review of ${description} has no change to look at.`,
    hint: "For work that is committed, give --base, such as --base main. For a new task, use `subagent implement`.",
  });

const MOVED: Failure = {
  kind: "invalid-request",
  message: "The worktree was edited after its check, so a review would not be of the files that were checked.",
  hint: null,
};

/** A limit comes first, since it is why the other runs stopped too. */
const whyIncomplete = ({ rules }: Fix, { runs }: FullReport): Failure => {
  const failed = runs.flatMap(({ agent, failure }) => (failure ? [{ agent, failure }] : []));
  const limit = failed.find(({ failure }) => rules.isBudget(failure) || failure.kind === "cancelled");
  if (limit) return limit.failure;
  const [first] = failed;
  if (first) return { ...first.failure, message: `The review is incomplete. ${first.agent}: ${first.failure.message}` };
  const cause =
    runs.length === 0 ? "Every change was left out." : "An answer was unusable, or a finding was not examined.";
  return {
    kind: runs.length === 0 ? "invalid-request" : "invalid-output",
    message: `The review is incomplete. ${cause}`,
    hint: null,
  };
};
