import { join } from "node:path";
import type { Sandbox } from "@pi-cli-subagent/core";
import { buildReport, type FullReport, fillReport, ReviewReport, ReviewSubject } from "@pi-cli-subagent/review";
import type { Entry, RecordError } from "@pi-cli-subagent/runs";
import { jobEntry, readJson, type StoredJob, writeJson } from "@pi-cli-subagent/runs/internal";
import * as Effect from "effect/Effect";
import { stateFolders } from "./folders.ts";
import type { StoredGroup } from "./group.ts";
import { decodeStored } from "./notes.ts";

const FILE = "report.json";

/** Findings are checked against a tree that will change, so the report is kept as it was made. */
export const storeReport = (jobFolder: string, report: ReviewReport): Effect.Effect<void> =>
  Effect.ignore(writeJson(join(jobFolder, FILE), report));

/** The report in the first of these folders that has one. */
export const readReport = (
  places: ReadonlyArray<Pick<Entry, "id" | "folder">>,
): Effect.Effect<FullReport, RecordError> =>
  Effect.map(Effect.firstSuccessOf(places.map((place) => readJson(place, FILE, ReviewReport))), fillReport);

/** The stored report, or else one made now from the runs as they stand. */
export const reportOf = Effect.fnUntraced(function* (
  job: StoredJob,
  { state, entries, members }: Omit<StoredGroup, "job">,
): Effect.fn.Return<FullReport, RecordError, Sandbox> {
  const places = job.format === 1 ? entries : [jobEntry((yield* stateFolders).jobs, entries[0])];
  const stored = readReport(places);
  const subject = yield* decodeStored(entries[0], ReviewSubject, job.subject);
  const reviewers = members.flatMap(({ step = "review", outcome }) => (step === "review" ? [outcome] : []));
  const soFar = Effect.map(buildReport(subject, reviewers), (report): FullReport => {
    if (!job.crossCheck && state !== "going") return report;
    // Verdicts, dismissals and history are in the stored report alone, so without one the review has not ended, or never will.
    const runs = members.map(({ outcome }) => outcome);
    return { ...report, runs, status: state === "going" ? "running" : "incomplete" };
  });
  // The owner may store its report, and remove the snapshot, while we are making ours.
  return yield* Effect.catch(stored, () => Effect.flatMap(soFar, (made) => Effect.orElseSucceed(stored, () => made)));
});
