import { envFilesLeftBehind } from "@pi-cli-subagent/sandbox-env/internal";
import * as Effect from "effect/Effect";
import { findRun } from "../history.ts";
import { type Services, User } from "../layer.ts";
import { absolute } from "../settings/load.ts";
import type { Job } from "./job.ts";
import type { CallError } from "./planned.ts";

/** A policy hides the `.env` files of the run's own trees, so a model could uncover the project's by naming another. */
export const hideProject = Effect.fnUntraced(function* (job: Job): Effect.fn.Return<Job, CallError, Services> {
  if (job.project === undefined) return job;
  const { home } = yield* User;
  const cwd = job.kind === "resume" ? (yield* findRun(job.run)).stored.repository : absolute(home, ".", job.cwd ?? ".");
  const files = yield* envFilesLeftBehind(absolute(home, ".", job.project), cwd);
  return { ...job, denyRead: [...(job.denyRead ?? []), ...files] };
});
