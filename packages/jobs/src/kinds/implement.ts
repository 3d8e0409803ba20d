import { join } from "node:path";
import { createWorktree, discardWorktree } from "@pi-cli-subagent/worktree";
import { changeWorktree, checkRetries, movedTo } from "@pi-cli-subagent/worktree/internal";
import * as Effect from "effect/Effect";
import type { JobOf } from "../call/job.ts";
import { commandsFor } from "../call/merge-settings.ts";
import type { Anchored } from "../call/paths.ts";
import { checkTask } from "../call/requests.ts";
import type { JobContext, Program } from "../context/context.ts";
import { createRecords } from "../context/create-records.ts";
import { executeRuns } from "../context/execute.ts";
import { runsResult } from "../result.ts";
import { inheritedFrom } from "../stored/notes.ts";

/** Gives each agent a worktree, and has it set up, changed, captured and checked there. */
export const implement = Effect.fnUntraced(function* (job: JobContext, call: Anchored<JobOf<"implement">>): Program {
  // A wrong call is found before a large tree is copied.
  const requests = yield* checkTask(call, "write");
  for (const { request } of requests)
    yield* checkRetries(commandsFor(job.user, request.agent, call).check, call.retries);
  const planned = yield* Effect.forEach(
    requests,
    Effect.fnUntraced(function* (checked) {
      const { id = "", agent, denyRead, allowRead } = checked.request;
      // A job that fails before it has runs takes its worktrees with it.
      const worktree = yield* Effect.acquireRelease(
        createWorktree({ cwd: call.cwd, folder: join(job.folders.worktrees, id), denyRead, allowRead }),
        (made, exit) => (exit._tag === "Failure" ? Effect.ignore(discardWorktree(made)) : Effect.void),
        { interruptible: true },
      );
      const { setup, check } = commandsFor(job.user, agent, call);
      return {
        checked: movedTo(worktree, checked),
        notes: { call: inheritedFrom(call), worktree, setup, check: call.check },
        steps: { worktree, setup, check, retries: call.retries },
      };
    }),
  );
  const runs = yield* createRecords(job, { kind: "implement" }, planned);
  return runsResult(yield* executeRuns(job, runs, (run, { checked, steps }) => changeWorktree(run, checked, steps)));
});
