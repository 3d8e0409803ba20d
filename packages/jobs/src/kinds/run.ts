import { runAgent } from "@pi-cli-subagent/core/internal";
import * as Effect from "effect/Effect";
import type { JobOf } from "../call/job.ts";
import type { Anchored } from "../call/paths.ts";
import { checkTask } from "../call/requests.ts";
import type { JobContext, Program } from "../context/context.ts";
import { createRecords } from "../context/create-records.ts";
import { executeRuns } from "../context/execute.ts";
import { runsResult } from "../result.ts";
import { inheritedFrom } from "../stored/notes.ts";

/** Gives each agent the task, read-only. */
export const run = Effect.fnUntraced(function* (job: JobContext, call: Anchored<JobOf<"run">>): Program {
  const planned = (yield* checkTask(call, "read-only")).map((checked) => ({
    checked,
    notes: { call: inheritedFrom(call) },
  }));
  const runs = yield* createRecords(job, { kind: "run" }, planned);
  return runsResult(yield* executeRuns(job, runs, (run, { checked }) => runAgent(run, checked)));
});
