import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { hasEnded, type InvalidRequest, type RunRequest } from "@pi-cli-subagent/core";
import { type CheckedRun, checkRun, runAgent } from "@pi-cli-subagent/core/internal";
import type { RunRecord } from "@pi-cli-subagent/runs";
import { readJob } from "@pi-cli-subagent/runs/internal";
import { futureRealPath, isWithin } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { invalidCall } from "../call/invalid.ts";
import type { JobOf } from "../call/job.ts";
import { commandsFor } from "../call/merge-settings.ts";
import type { Anchored } from "../call/paths.ts";
import { formatOf, requestFor } from "../call/requests.ts";
import type { Services } from "../call/user.ts";
import { type JobContext, limitTokens, type Program } from "../context/context.ts";
import { createRecords } from "../context/create-records.ts";
import { executeRuns } from "../context/execute.ts";
import { type CallError, runsResult } from "../result.ts";
import { findAttempt } from "../stored/attempts.ts";
import { findRun } from "../stored/find.ts";
import { inheritedFrom, type Notes, notesOf } from "../stored/notes.ts";

type ResumeCall = Anchored<JobOf<"resume">>;

/** Continues one run's conversation as a new run, in its folder or its worktree. */
export const resume = Effect.fnUntraced(function* (job: JobContext, call: ResumeCall): Program {
  const parent = yield* findRun(call.run, call.cwd);
  const { worktree, setup, check, call: parentCall } = yield* notesOf(parent);
  yield* checkResumable(call, parent, worktree);
  const merged = {
    ...inherit(call, parent.stored.request, parentCall),
    check: call.check ?? check,
    cwd: settingsFolder(parent, worktree),
  };
  yield* limitTokens(job, merged);
  const checked = yield* checkFollowUp(job, merged, parent);

  const about = { kind: "resume", repository: parent.stored.repository };
  const notes = { call: inheritedFrom(merged), worktree, setup, check: merged.check };
  const plan = { checked, notes, parent: parent.entry.folder };
  if (worktree === undefined) {
    const runs = yield* createRecords(job, about, [plan]);
    return runsResult(yield* executeRuns(job, runs, (run, { checked }) => runAgent(run, checked)));
  }
  const { changeWorktree, checkRetries, movedTo } = yield* Effect.promise(
    () => import("@pi-cli-subagent/worktree/internal"),
  );
  const steps = {
    worktree,
    setup,
    check: commandsFor(job.user, checked.request.agent, merged).check,
    retries: call.retries,
  };
  yield* checkRetries(steps.check, steps.retries);
  // Another follow-up may have worked there since the parent, and the files are as that one left them.
  const last = (yield* findAttempt(parent.entry.id)).latest.outcome.workspace?.check;
  const failedCheck = last?.exitCode === 0 ? undefined : last;
  const runs = yield* createRecords(job, about, [{ ...plan, checked: { ...movedTo(worktree, checked), failedCheck } }]);
  return runsResult(yield* executeRuns(job, runs, (run, { checked }) => changeWorktree(run, checked, steps)));
});

/** The user's folder that the first run was for, whose settings apply wherever the follow-up is typed. */
const settingsFolder = ({ stored: { request, repository } }: RunRecord, worktree: Notes["worktree"]): string => {
  if (worktree) return join(worktree.origin, relative(worktree.path, worktree.cwd));
  return isWithin(repository, futureRealPath(request.cwd)) ? request.cwd : repository;
};

const checkFollowUp = Effect.fnUntraced(function* (
  job: JobContext,
  call: ResumeCall,
  parent: RunRecord,
): Effect.fn.Return<CheckedRun, CallError, Services> {
  const { request: earlier, mode, repository } = parent.stored;
  // A review's snapshot is gone, and a worktree that an agent has written is looked into only under its lock.
  const isElsewhere =
    mode === "write" || ["review", "fix"].includes((yield* readJob(job.folders.jobs, parent))?.kind ?? "");
  const choice = { agent: earlier.agent, model: call.model ?? earlier.model };
  // A follow-up that failed before it forked leaves its parent's conversation as the one to continue.
  const sessionId = parent.outcome.sessionId ?? earlier.resume?.sessionId;
  const request = {
    ...requestFor(job.user, choice, call),
    cwd: isElsewhere ? repository : earlier.cwd,
    hideEnvFilesIn: [...new Set([...(earlier.hideEnvFilesIn ?? []), ...(call.project ? [call.project] : [])])],
    task: call.task,
    resume: { runId: earlier.id, sessionId: sessionId ?? "none" },
  };
  // Checked first, so that an adapter that can never resume says that.
  const checked = yield* checkRun(request, yield* formatOf(call.schema), mode);
  if (sessionId !== undefined) return checked;
  const message = `Run ${earlier.id} ended before ${earlier.agent} began a conversation.`;
  return yield* invalidCall(message, "Start a new run with the whole task.");
});

const checkResumable = Effect.fnUntraced(function* (
  call: ResumeCall,
  { outcome }: RunRecord,
  worktree: Notes["worktree"],
): Effect.fn.Return<void, InvalidRequest> {
  const { id, mode } = outcome;
  if (!hasEnded(outcome))
    return yield* invalidCall(`Run ${id} has not ended.`, `Wait for it, or cancel it: subagent wait ${id}`);
  if (call.mode === "read-only" && worktree) {
    return yield* invalidCall(
      `Run ${id} could write, so a read-only call cannot resume it.`,
      "Use dispatch_implement, or `subagent resume`.",
    );
  }
  if (!worktree && (call.mode === "write" || call.check !== undefined || call.retries)) {
    return yield* invalidCall(
      `Run ${id} is ${mode}, and so are its follow-ups.`,
      "To change files or run a check, start with `subagent implement`.",
    );
  }
  if (worktree && call.scratch) {
    return yield* invalidCall(`Run ${id} keeps its changes, and so do its follow-ups.`, "Leave out --scratch.");
  }
  if (worktree && !existsSync(worktree.path)) {
    return yield* invalidCall(
      `The worktree of run ${id} was discarded, and its change with it.`,
      "Start again with `subagent implement`.",
    );
  }
});

/** The call's own choices win over its parent's, and lists add up. */
const inherit = (own: ResumeCall, earlier: RunRequest, parentCall: Notes["call"]): ResumeCall => ({
  ...own,
  effort: own.effort ?? earlier.effort,
  maxCost: own.maxCost === undefined ? parentCall.maxCost : own.maxCost,
  maxTokens: own.maxTokens === undefined ? parentCall.maxTokens : own.maxTokens,
  login: own.login ?? parentCall.login,
  containment: own.containment ?? parentCall.containment,
  scratch: own.scratch ?? parentCall.scratch,
  passEnv: [...(parentCall.passEnv ?? []), ...(own.passEnv ?? [])],
  allowHosts: [...(parentCall.allowHosts ?? []), ...(own.allowHosts ?? [])],
  web: own.web ?? parentCall.web,
  denyRead: [...(earlier.denyRead ?? []), ...(own.denyRead ?? [])],
  allowRead: [...(parentCall.allowRead ?? []), ...(own.allowRead ?? [])],
  hideHome: own.hideHome ?? earlier.hideHome,
  addDirs: [...new Set([...(earlier.addDirs ?? []), ...(own.addDirs ?? [])])],
});
