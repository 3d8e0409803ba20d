import { join } from "node:path";
import type { Sandbox } from "@pi-cli-subagent/core";
import type { FullReport } from "@pi-cli-subagent/review";
import { Anchor, anchorOf, anchorOfExcerpt, Finding, openSources } from "@pi-cli-subagent/review/internal";
import type { Entry, RecordError } from "@pi-cli-subagent/runs";
import { jobEntry, listEntries, readJson, readRequest, writeJson } from "@pi-cli-subagent/runs/internal";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import type { JobContext } from "../context/context.ts";
import { stateFolders } from "../stored/folders.ts";
import { readReport } from "../stored/report.ts";
import { repositoryKey } from "./repository.ts";

const FILE = "raised.json";

/** A finding with what a dismissal needs, which only the tree that was reviewed can give. */
const Raised = Schema.Struct({
  id: Schema.String,
  finding: Finding,
  anchor: Schema.optional(Anchor),
  /** The id of the dismissal that set it aside. */
  dismissal: Schema.optional(Schema.String),
});
export type Raised = typeof Raised.Type;

const readRaised = (job: Pick<Entry, "id" | "folder">): Effect.Effect<ReadonlyArray<Raised>, RecordError> =>
  readJson(job, FILE, Schema.Array(Raised));

/** Makes a report's findings ones that can be dismissed. A job may do this for each of several reviews. */
export const recordRaised = Effect.fnUntraced(function* (
  job: JobContext,
  { subject, findings, setAside }: FullReport,
): Effect.fn.Return<void, never, Sandbox> {
  if (findings.length + setAside.length === 0) return;
  const sources = yield* openSources(subject);
  const dismissals = new Map(setAside.map(({ id, dismissal }) => [id, dismissal]));
  const raised: Raised[] = [];
  for (const finding of [...findings, ...setAside]) {
    const { id } = finding;
    const anchor = yield* anchorOf(finding, sources);
    raised.push({ id, finding: { ...finding, reproduction: null }, anchor, dismissal: dismissals.get(id) });
  }
  const earlier = yield* Effect.orElseSucceed(readRaised(job), () => []);
  const kept = earlier.filter(({ id }) => !raised.some((other) => other.id === id));
  yield* Effect.ignore(writeJson(join(job.folder, FILE), [...raised, ...kept]));
});

/** The findings whose ids start with `prefix`, from the repository's newest job that has any. */
export const findRaised = Effect.fnUntraced(function* (
  root: string,
  prefix: string,
): Effect.fn.Return<ReadonlyArray<Raised>, RecordError, Sandbox> {
  const { runs, jobs } = yield* stateFolders;
  const wanted = repositoryKey(root);
  const keys = new Map<string, string>();
  const groups = new Map<string, [Entry, ...Entry[]]>();
  for (const entry of yield* listEntries(runs))
    groups.set(entry.groupId, [entry, ...(groups.get(entry.groupId) ?? [])]);
  for (const entries of groups.values()) {
    const [entry] = entries;
    if (!keys.has(entry.repositoryKey)) {
      const stored = yield* Effect.orElseSucceed(readRequest(entry), () => undefined);
      if (stored) keys.set(entry.repositoryKey, repositoryKey(stored.repository));
    }
    if (keys.get(entry.repositoryKey) !== wanted) continue;
    const job = jobEntry(jobs, entry);
    const raised = yield* readRaised(job).pipe(
      Effect.catch(() => Effect.map(readReport([job, ...entries]), fromOldReport)),
      Effect.orElseSucceed(() => []),
    );
    const found = raised.filter(({ id }) => id.startsWith(prefix));
    if (found.length > 0) return found;
  }
  return [];
});

/** An earlier release stored the report alone. */
const fromOldReport = ({ findings }: FullReport): Raised[] =>
  findings.map((finding) => ({ id: finding.id, finding, anchor: anchorOfExcerpt(finding) }));
