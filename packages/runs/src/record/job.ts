import { existsSync } from "node:fs";
import { join } from "node:path";
import { currentOwner, type FileError, makeFolders, onDisk, withFiles } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { Entry } from "./entry.ts";
import { FILES, type RecordError, StoredJob } from "./format.ts";
import { ownerOf, type RunRecord, readIfWhole } from "./read.ts";
import { writeJson } from "./write.ts";

const FILE = "job.json";

/** Makes a job's folder, which this process owns until the scope closes. */
export const createJobRecord = Effect.fnUntraced(function* (
  folder: string,
  job: StoredJob,
): Effect.fn.Return<void, FileError, Scope.Scope> {
  const owner = join(folder, FILES.owner);
  yield* onDisk("record the job", () => makeFolders(folder));
  yield* Effect.acquireRelease(writeJson(owner, currentOwner()), () =>
    Effect.ignore(withFiles("remove it", (files) => files.remove(owner, { force: true }))),
  );
  yield* writeJson(join(folder, FILE), job);
});

/** The job of this run. It has an owner and takes a cancel as a run does, so `awaitEnd` and `cancelRun` work on it. */
export const jobEntry = (jobs: string, run: Entry): Entry => ({
  ...run,
  id: run.groupId,
  folder: join(jobs, run.groupId),
});

/** A job is `going` between its steps too, when none of its runs is. It is `lost` when its process was killed. */
export type JobState = "going" | "ended" | "lost";

export const jobState = (job: Entry): Effect.Effect<JobState, RecordError> =>
  // In this order, an owner that ends between the two looks is not taken for lost.
  Effect.map(ownerOf(job), (owner) => (owner ? "going" : existsSync(join(job.folder, FILES.owner)) ? "lost" : "ended"));

/** The job that a run belongs to, or `undefined` if its record is missing or damaged. */
export const readJob = (
  jobs: string,
  { entry, stored }: RunRecord,
): Effect.Effect<StoredJob | undefined, RecordError> => {
  if (stored.format !== 1) return readIfWhole(jobEntry(jobs, entry), FILE, StoredJob);
  const { format, createdAt, repository, mode, request, notes } = stored;
  const kind = notes.review ? "review" : request.resume ? "resume" : mode === "write" ? "implement" : "run";
  return Effect.succeed({ format, kind, createdAt, repository, subject: notes.review });
};
