import { join } from "node:path";
import type { Outcome, Sandbox } from "@pi-cli-subagent/core";
import { buildReport, type FullReport, fillReport, ReviewReport, ReviewSubject } from "@pi-cli-subagent/review";
import type { Entry, RecordError } from "@pi-cli-subagent/runs";
import { readJson, type StoredJob, writeJson } from "@pi-cli-subagent/runs/internal";
import * as Effect from "effect/Effect";
import { stateFolders } from "./folders.ts";
import { decodeStored } from "./notes.ts";

const FILE = "report.json";

/** Findings are checked against a tree that will change, so the report is kept as it was made. */
export const storeReport = (jobFolder: string, report: ReviewReport): Effect.Effect<void> =>
  Effect.ignore(writeJson(join(jobFolder, FILE), report));

/** The stored report, or else one made now from the runs as they stand. */
export const reportOf = Effect.fnUntraced(function* (
  entries: readonly [Entry, ...Entry[]],
  job: StoredJob,
  outcomes: ReadonlyArray<Outcome>,
): Effect.fn.Return<FullReport, RecordError, Sandbox> {
  const { groupId } = entries[0];
  const places = job.format === 1 ? entries : [{ id: groupId, folder: join((yield* stateFolders).jobs, groupId) }];
  const stored = Effect.firstSuccessOf(places.map((place) => readJson(place, FILE, ReviewReport))).pipe(
    Effect.map(fillReport),
  );
  const subject = yield* decodeStored(entries[0], ReviewSubject, job.subject);
  // The owner may store its report, and remove the snapshot, while we are making ours.
  return yield* Effect.catch(stored, () =>
    Effect.flatMap(buildReport(subject, outcomes), (made) => Effect.orElseSucceed(stored, () => made)),
  );
});
