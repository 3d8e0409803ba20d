import { join } from "node:path";
import type { Outcome, Sandbox } from "@pi-cli-subagent/core";
import { buildReport, ReviewReport, type ReviewSubject } from "@pi-cli-subagent/review";
import type { Entry } from "@pi-cli-subagent/runs";
import { readJson, writeJson } from "@pi-cli-subagent/runs/internal";
import * as Effect from "effect/Effect";

const FILE = "report.json";

/** Findings are checked against a tree that will change, so the report is kept as it was made. */
export const storeReport = (folder: string | undefined, report: ReviewReport): Effect.Effect<void> =>
  folder === undefined ? Effect.void : Effect.ignore(writeJson(join(folder, FILE), report));

/** The stored report, or else one made now from the runs as they stand. */
export const reportOf = (
  entries: ReadonlyArray<Entry>,
  subject: ReviewSubject,
  outcomes: ReadonlyArray<Outcome>,
): Effect.Effect<ReviewReport, never, Sandbox> => {
  const stored = Effect.firstSuccessOf(entries.map((entry) => readJson(entry, FILE, ReviewReport)));
  // The owner may store its report, and remove the snapshot, while we are making ours.
  return Effect.catch(stored, () =>
    Effect.flatMap(buildReport(subject, outcomes), (made) => Effect.orElseSucceed(stored, () => made)),
  );
};
