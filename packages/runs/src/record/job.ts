import { join } from "node:path";
import { type FileError, makeFolders, onDisk } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { type RecordError, StoredJob } from "./format.ts";
import { type RunRecord, readIfWhole } from "./read.ts";
import { writeJson } from "./write.ts";

const FILE = "job.json";

export const createJobRecord = (folder: string, job: StoredJob): Effect.Effect<void, FileError> =>
  Effect.andThen(
    onDisk("record the job", () => makeFolders(folder)),
    writeJson(join(folder, FILE), job),
  );

/** The job that a run belongs to, or `undefined` if its record is missing or damaged. */
export const readJob = (
  jobs: string,
  { entry, stored }: RunRecord,
): Effect.Effect<StoredJob | undefined, RecordError> => {
  if (stored.format !== 1)
    return readIfWhole({ id: entry.groupId, folder: join(jobs, entry.groupId) }, FILE, StoredJob);
  const { format, createdAt, repository, mode, request, notes } = stored;
  const kind = notes.review ? "review" : request.resume ? "resume" : mode === "write" ? "implement" : "run";
  return Effect.succeed({ format, kind, createdAt, repository, subject: notes.review });
};
