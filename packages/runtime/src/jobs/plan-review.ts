import { join } from "node:path";
import { InvalidRequest, Registry } from "@pi-cli-subagent/core";
import { buildReport, planReview } from "@pi-cli-subagent/review";
import { removeFolder } from "@pi-cli-subagent/runs/internal";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { inspectAgent, isReady } from "../doctor.ts";
import { type Services, User } from "../layer.ts";
import { storeReport } from "../report.ts";
import { FINDINGS_FORMAT } from "./findings-format.ts";
import type { JobOf } from "./job.ts";
import { inheritedFrom } from "./notes.ts";
import { type CallError, type Plan, planReadOnly } from "./planned.ts";
import { anchorCall, parseAgents, requestFor, settle } from "./requests.ts";

const USUAL_REVIEWERS = ["codex", "claude"];

/** The snapshot that the agents may read lasts as long as the scope. */
export const planReviewJob = Effect.fnUntraced(function* (
  job: JobOf<"review">,
  groupId: string,
): Effect.fn.Return<Plan, CallError, Services | Scope.Scope> {
  const user = yield* User;
  const registry = yield* Registry;
  const call = anchorCall(job, user.home);
  const list = job.agent ?? (user.settings.values.defaultAgents?.join(",") || undefined);
  const named = list === undefined ? undefined : yield* parseAgents(list, job.model);
  const names = named?.map(({ agent }) => agent) ?? USUAL_REVIEWERS;
  // A misspelt name is a wrong call also when there is nothing to review.
  for (const name of names) yield* Effect.catchTag(registry.get(name), "RunError", () => Effect.void);

  // All reviewers get one prompt, so what is hidden from one is left out for all.
  const denyRead = [...new Set(names.flatMap((name) => settle(user, name, call).denyRead ?? []))];
  const snapshotDir = join(user.snapshots, groupId);
  yield* Effect.addFinalizer(() => Effect.ignore(removeFolder(snapshotDir)));
  const { subject, request } = yield* planReview({ ...call, denyRead, snapshotDir });
  const finish: Plan["finish"] = (outcomes, folder) =>
    Effect.tap(buildReport(subject, outcomes), (report) => storeReport(folder, report));
  if (request === null) return { runs: [], finish };

  const choices = named ?? (yield* parseAgents(yield* readyReviewers(call), job.model));
  const addDirs = [...(request.addDirs ?? []), ...(call.addDirs ?? [])];
  const runs = yield* Effect.forEach(choices, (choice) =>
    planReadOnly({ ...requestFor(user, choice, call), ...request, addDirs, groupId }, FINDINGS_FORMAT, {
      call: inheritedFrom(call),
      review: subject,
    }),
  );
  return { runs: runs.map((run) => ({ ...run, repository: subject.root })), finish };
});

const readyReviewers = Effect.fnUntraced(function* (
  call: Parameters<typeof inspectAgent>[1],
): Effect.fn.Return<string, InvalidRequest, Services> {
  const found = yield* Effect.forEach(USUAL_REVIEWERS, (agent) => inspectAgent({ agent }, call), {
    concurrency: "unbounded",
  });
  const ready = found.filter(isReady).map(({ agent }) => agent);
  if (ready.length > 0) return ready.join(",");
  const lines = found.flatMap(({ agent, problem, login }) => {
    const reason = problem?.message ?? "It is not logged in.";
    const fix = problem ? problem.hint : login?.hint;
    return [reason.startsWith(`${agent} `) ? reason : `${agent}: ${reason}`, ...(fix ? [`  Fix: ${fix}`] : [])];
  });
  return yield* new InvalidRequest({
    message: "No reviewer is ready.",
    hint: [...lines, "Or name another agent, in the call or in the defaultAgents setting."].join("\n"),
  });
});
