import type { Outcome, Sandbox } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import { fillReport } from "./fill-report.ts";
import { type Claim, mergeClaims } from "./findings/merge.ts";
import { readAnswer, readFinding } from "./findings/read-answer.ts";
import { openTree } from "./findings/tree.ts";
import type { FullReport, Reviewer, ReviewReport } from "./report.ts";
import type { ReviewSubject } from "./subject.ts";

/** Checks, merges and ranks what the reviewers have answered so far. */
export const buildReport = Effect.fnUntraced(function* (
  subject: ReviewSubject,
  outcomes: ReadonlyArray<Outcome>,
): Effect.fn.Return<FullReport, never, Sandbox> {
  const locate = yield* openTree(subject);
  const reviewers: Reviewer[] = [];
  const claims: Claim[] = [];
  for (const outcome of outcomes) {
    const name = reviewerName(outcome, outcomes);
    const answer = outcome.status === "succeeded" ? readAnswer(outcome.data) : undefined;
    reviewers.push({
      name,
      runId: outcome.id,
      status: outcome.status !== "succeeded" ? outcome.status : answer ? "reviewed" : "failed",
      summary: answer?.summary ?? null,
      findings: answer?.findings.length ?? null,
    });
    for (const { file, line, isMalformed, ...wording } of answer?.findings.map(readFinding) ?? []) {
      const place = yield* locate(file, line);
      claims.push({ agent: name, ...wording, ...place, flag: place.flag ?? (isMalformed ? "malformed" : null) });
    }
  }
  const status = statusOf(subject, reviewers);
  return fillReport({ version: 1, status, findings: mergeClaims(claims), reviewers, subject, runs: outcomes });
});

const statusOf = (subject: ReviewSubject, reviewers: ReadonlyArray<Reviewer>): ReviewReport["status"] => {
  if (reviewers.length === 0) return subject.files.length + subject.leftOut.length === 0 ? "no-change" : "incomplete";
  if (reviewers.some(({ status }) => status === "queued" || status === "running")) return "running";
  // The documents were reviewed, but the change that came with them was not.
  if (subject.files.length === 0 && subject.leftOut.length > 0) return "incomplete";
  return reviewers.every(({ status }) => status === "reviewed") ? "complete" : "incomplete";
};

/** The shortest of `agent`, `agent:model` and `agent:model#2` that no other reviewer has. */
const reviewerName = (outcome: Outcome, all: ReadonlyArray<Outcome>): string => {
  const { agent, model, id } = outcome;
  const namesakes = all.filter((other) => other.agent === agent);
  if (namesakes.length === 1) return agent;
  const name = model.requested === null ? agent : `${agent}:${model.requested}`;
  const twins = namesakes.filter((other) => other.model.requested === model.requested).map((other) => other.id);
  return twins.length === 1 ? name : `${name}#${twins.sort().indexOf(id) + 1}`;
};
