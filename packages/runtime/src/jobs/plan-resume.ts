import { existsSync } from "node:fs";
import { hasEnded, InvalidRequest } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import { findRun } from "../history.ts";
import { type Services, User } from "../layer.ts";
import type { JobOf } from "./job.ts";
import { inheritedFrom, notesOf } from "./notes.ts";
import { formatOf } from "./plan-task.ts";
import { type CallError, type Plan, planReadOnly, planWrite } from "./planned.ts";
import { anchorCall, requestFor } from "./requests.ts";

export const planResume = Effect.fnUntraced(function* (
  job: JobOf<"resume">,
  groupId: string,
): Effect.fn.Return<Plan, CallError, Services> {
  const user = yield* User;
  const record = yield* findRun(job.run);
  const {
    outcome,
    stored: { request: earlier, mode, repository },
  } = record;
  const { id } = earlier;
  const { call: inherited, worktree, setup, check, review } = yield* notesOf(record);
  const wrong = (message: string, hint: string): InvalidRequest => new InvalidRequest({ message, hint });

  if (!hasEnded(outcome))
    return yield* wrong(`Run ${id} has not ended.`, `Wait for it, or cancel it: subagent wait ${id}`);
  if (job.mode === "read-only" && worktree) {
    return yield* wrong(
      `Run ${id} could write, so a read-only call cannot resume it.`,
      "Use dispatch_implement, or `subagent resume`.",
    );
  }
  if (!worktree && (job.mode === "write" || job.check !== undefined)) {
    return yield* wrong(
      `Run ${id} is ${mode}, and so are its follow-ups.`,
      "To change files or run a check, start with `subagent implement`.",
    );
  }
  if (worktree && !existsSync(worktree.path)) {
    return yield* wrong(
      `The worktree of run ${id} was discarded, and its change with it.`,
      "Start again with `subagent implement`.",
    );
  }

  const own = anchorCall(job, user.home);
  const call = {
    ...own,
    // A review's snapshot is removed once its report is made.
    cwd: review?.root ?? earlier.cwd,
    effort: own.effort ?? earlier.effort,
    maxCost: own.maxCost === undefined ? inherited.maxCost : own.maxCost,
    login: own.login ?? inherited.login,
    containment: own.containment ?? inherited.containment,
    passEnv: [...(inherited.passEnv ?? []), ...(own.passEnv ?? [])],
    denyRead: [...(earlier.denyRead ?? []), ...(own.denyRead ?? [])],
    addDirs: [...new Set([...(earlier.addDirs ?? []), ...(own.addDirs ?? [])])],
  };
  // A follow-up that failed before it forked leaves its parent's conversation as the one to continue.
  const sessionId = outcome.sessionId ?? earlier.resume?.sessionId;
  const request = {
    ...requestFor(user, { agent: earlier.agent, model: job.model ?? earlier.model }, call),
    hideEnvFilesIn: [...new Set([...(earlier.hideEnvFilesIn ?? []), ...(own.project ? [own.project] : [])])],
    groupId,
    task: job.task,
    resume: { runId: id, sessionId: sessionId ?? "none" },
  };
  const format = yield* formatOf(job.schema);
  const notes = { call: inheritedFrom(call) };
  // Planned first, so that an adapter that can never resume says that.
  const run = yield* worktree
    ? planWrite(request, format, { ...notes, worktree, setup, check: job.check ?? check })
    : planReadOnly(request, format, notes);
  if (sessionId === undefined) {
    return yield* wrong(
      `Run ${id} ended before ${earlier.agent} began a conversation.`,
      "Start a new run with the whole task.",
    );
  }
  return { runs: [{ ...run, repository, parent: record.entry.folder }] };
});
