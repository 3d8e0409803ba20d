import { InvalidRequest, RunError } from "@pi-cli-subagent/core";
import { checkRun, LIMITS } from "@pi-cli-subagent/core/internal";
import type { FixRound } from "@pi-cli-subagent/review";
import * as Effect from "effect/Effect";
import * as Struct from "effect/Struct";
import { type AgentChoice, parseAgents } from "../../call/agent-list.ts";
import { inspectAgent } from "../../call/agents.ts";
import { parseDuration } from "../../call/duration.ts";
import type { JobOf } from "../../call/job.ts";
import { commandsFor, settingsIn } from "../../call/merge-settings.ts";
import type { Anchored } from "../../call/paths.ts";
import { requestFor } from "../../call/requests.ts";
import { type JobContext, limitTokens, type Step } from "../../context/context.ts";
import { recordJob } from "../../context/create-records.ts";
import { type FixState, KEPT } from "../../stored/fix.ts";
import { findReviewers, readyOthers } from "../reviewers.ts";
import { inherit, readSource, takeOver } from "./from.ts";
import { type Fix, update } from "./progress.ts";

type FixCall = Anchored<JobOf<"fix">>;

const DEFAULT_ROUNDS = 3;

/** Finds all that can make the call wrong before any token is spent, sets its budget, and records it. */
export const prepareFix = Effect.fnUntraced(function* (
  job: JobContext,
  own: FixCall,
): Step<{ readonly fix: Fix; readonly given: FixRound | undefined }> {
  const source = own.from === undefined ? undefined : yield* readSource(own.from, own);
  const call = source ? inherit(own, source) : own;
  yield* limitWholeCall(job, call);
  const { fixer, root } = yield* checkFixer(job, call);
  const selfReview = `Or let it review its own work, in fresh conversations: --reviewers ${fixer.agent}`;
  const reviewers = call.reviewers ?? (yield* readyOthers({ ...call, effort: undefined }, fixer.agent, selfReview));
  yield* checkReviewers(job, call, reviewers);

  const { failOn = "medium", rounds: maxRounds = DEFAULT_ROUNDS } = call;
  const { check } = commandsFor(job.user, fixer.agent, call);
  const { worktree, change, pathspecs } = source ?? {};
  const empty = { stop: null, reason: null, failure: null, findings: [], start: null, rounds: [], warnings: [] };
  const state: FixState = {
    result: {
      version: 1,
      groupId: job.id,
      ...empty,
      agent: call.agent,
      failOn,
      root,
      hasChange: worktree !== undefined,
    },
    call: Struct.pick(call, [...KEPT, "cwd"]),
    ...{ worktree, change, pathspecs, reproduced: [] },
  };
  const rules = { failOn, maxRounds, check, isBudget: job.budget.caused.bind(job.budget) };
  const fix: Fix = { job, call, fixer, reviewers, rules, runs: [], state, mayDropWorktree: worktree === undefined };
  yield* recordJob(job, { kind: "fix", repository: root });
  yield* update(fix, {});
  return { fix, given: source && (yield* takeOver(fix, source)) };
});

const limitWholeCall = (job: JobContext, call: FixCall): Effect.Effect<void> => {
  const settings = settingsIn(job.user, call.cwd);
  const { maxCost = settings.maxCost, timeout = settings.timeout } = call;
  const timeoutMs = timeout === undefined ? LIMITS.timeoutMs : parseDuration(timeout);
  return Effect.andThen(limitTokens(job, call), job.budget.limit({ maxCostUsd: maxCost, timeoutMs }));
};

const checkFixer = Effect.fnUntraced(function* (
  job: JobContext,
  call: FixCall,
): Step<{ readonly fixer: AgentChoice; readonly root: string }> {
  const [fixer, ...others] = yield* parseAgents(call.agent, call.model);
  if (fixer === undefined || others.length > 0)
    return yield* new InvalidRequest({ message: "A fix takes one agent.", hint: "Name the others with --reviewers." });
  const { root } = yield* checkRun({ ...requestFor(job.user, fixer, call), task: "Fix it." }, undefined, "write");
  // A CLI that is missing should not cost a review.
  const { problem } = yield* inspectAgent(fixer, call);
  return problem ? yield* new RunError(problem) : { fixer, root };
});

/** With `--from`, the first review comes after the fixer has been paid for. */
const checkReviewers = Effect.fnUntraced(function* (job: JobContext, call: FixCall, agent: string): Step<void> {
  const shared = { ...call, model: undefined, effort: undefined };
  for (const choice of yield* (yield* findReviewers({ ...shared, kind: "review", agent })).choose)
    yield* checkRun({ ...requestFor(job.user, choice, shared), task: "Review it." });
});
