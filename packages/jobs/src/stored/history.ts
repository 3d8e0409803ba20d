import { basename } from "node:path";
import { InvalidRequest, type Outcome, type RunEvent, Sandbox } from "@pi-cli-subagent/core";
import { projectRoot } from "@pi-cli-subagent/git";
import {
  awaitEnd,
  type Entry,
  findEntries,
  listRecords,
  type RunRecord,
  readEvents,
  readRecord,
} from "@pi-cli-subagent/runs";
import { cancelRun, jobEntry, newestGroup } from "@pi-cli-subagent/runs/internal";
import { resolveUserPath } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { type CallError, fixResult, reviewResult, runsResult, type TaggedResult } from "../result.ts";
import { stateFolders } from "./folders.ts";
import { followGroup, readGroup } from "./group.ts";
import { type Landing, landingOf } from "./landing.ts";

export interface ListOptions {
  /** The runs of this folder's repository come first. Default: the current folder. */
  readonly cwd?: string | undefined;
  /** Default: 50. */
  readonly limit?: number | undefined;
}

export interface RunList {
  readonly runs: ReadonlyArray<Outcome>;
  /** By id, for the runs whose change was applied or discarded. */
  readonly landings?: Readonly<Record<string, Landing>>;
  /** Records that could not be read. */
  readonly problems: ReadonlyArray<{ readonly message: string; readonly hint: string | null }>;
  /** How many records there are, whatever the limit. */
  readonly total: number;
}

export const list = Effect.fnUntraced(function* ({
  cwd = ".",
  limit = 50,
}: ListOptions = {}): Effect.fn.Return<RunList, CallError, Sandbox> {
  const { host } = yield* Sandbox;
  if (!(limit >= 0))
    return yield* new InvalidRequest({ message: `The limit cannot be ${limit}.`, hint: "Give a count of runs." });
  const root = projectRoot(resolveUserPath(host.home, ".", cwd));
  const { records, problems, total } = yield* listRecords((yield* stateFolders).runs, root, limit);
  const landings = records.map((record) => [record.entry.id, landingOf(record)]).filter(([, landing]) => landing);
  return {
    // A review's snapshot is named after its group, and is gone once the review ends.
    runs: records.map(({ outcome, stored }) =>
      basename(outcome.cwd) === outcome.groupId ? { ...outcome, cwd: stored.repository } : outcome,
    ),
    ...(landings.length > 0 && { landings: Object.fromEntries(landings) }),
    problems: problems.map(({ message, hint }) => ({ message, hint })),
    total,
  };
});

/** No id can be this, since ids are hexadecimal. */
const LAST = "last";

/** Turns `last` into the id of the newest call in the repository that holds `cwd`. Any other id stays as it is. */
export const resolveId = Effect.fnUntraced(function* (
  id: string,
  cwd = ".",
): Effect.fn.Return<string, CallError, Sandbox> {
  if (id !== LAST) return id;
  const root = projectRoot(resolveUserPath((yield* Sandbox).host.home, ".", cwd));
  const newest = yield* newestGroup((yield* stateFolders).runs, root);
  if (newest !== undefined) return newest;
  const message = `"${LAST}" stands for the newest call in ${root}, and there is none.`;
  return yield* new InvalidRequest({
    message,
    hint: "Give an id. `subagent list` shows the runs of every repository.",
  });
});

export const find = Effect.fnUntraced(function* (
  id: string,
  cwd?: string,
): Effect.fn.Return<Effect.Success<ReturnType<typeof findEntries>>, CallError, Sandbox> {
  return yield* findEntries((yield* stateFolders).runs, yield* resolveId(id, cwd));
});

/** The one run that `id` names. A group of one will do. */
export const findRun = Effect.fnUntraced(function* (
  id: string,
  cwd?: string,
): Effect.fn.Return<RunRecord, CallError, Sandbox> {
  const { entries } = yield* find(id, cwd);
  if (entries.length === 1) return yield* readRecord(entries[0]);
  const message = `${id} is a group of ${entries.length} runs, and this takes one run.`;
  return yield* new InvalidRequest({ message, hint: `Give one of: ${entries.map((entry) => entry.id).join(", ")}.` });
});

/** Does something to the run or the job that `id` names, then reads it. A review's group gives its report. */
const actThenRead = Effect.fnUntraced(function* (
  id: string,
  act: (entry: Entry) => Effect.Effect<void, CallError>,
): Effect.fn.Return<TaggedResult, CallError, Sandbox> {
  const { isGroup, entries } = yield* find(id);
  // The job comes first, since it may start further runs. One that an earlier release started has no owner of its own.
  if (isGroup) yield* act(jobEntry((yield* stateFolders).jobs, entries[0]));
  yield* Effect.forEach(entries, act, { concurrency: "unbounded", discard: true });
  if (!isGroup) return runsResult([(yield* readRecord(entries[0])).outcome]);
  const { job, ...group } = yield* readGroup(entries[0]);
  if (job?.kind === "fix") return fixResult(yield* (yield* Effect.promise(() => import("./fix.ts"))).fixOf(group));
  if (job?.kind !== "review") return runsResult(group.members.map(({ outcome }) => outcome));
  const { reportOf } = yield* Effect.promise(() => import("./report.ts"));
  return reviewResult(yield* reportOf(job, group));
});

export const show = (id: string): Effect.Effect<TaggedResult, CallError, Sandbox> => actThenRead(id, () => Effect.void);

export const wait = (id: string): Effect.Effect<TaggedResult, CallError, Sandbox> => actThenRead(id, awaitEnd);

/** Returns once the runs have ended. A run whose owner is stopped comes back as it stands, with a warning. */
export const cancel = (id: string): Effect.Effect<TaggedResult, CallError, Sandbox> => actThenRead(id, cancelRun);

export const logs = (
  id: string,
  { follow = false }: { readonly follow?: boolean | undefined } = {},
): Stream.Stream<RunEvent, CallError, Sandbox> =>
  Stream.unwrap(
    Effect.map(find(id), ({ isGroup, entries }): Stream.Stream<RunEvent, CallError, Sandbox> => {
      if (entries.length === 1 && !(isGroup && follow)) return readEvents(entries[0], follow);
      const damaged = { type: "notice", kind: "damaged-record" } as const;
      const eventsOf = (entry: Entry): Stream.Stream<RunEvent> =>
        Stream.catch(readEvents(entry, follow), ({ message }) =>
          Stream.succeed({ runId: entry.id, at: new Date().toISOString(), ...damaged, message }),
        );
      return follow
        ? Stream.flatMap(followGroup(entries[0]), eventsOf, { concurrency: "unbounded" })
        : Stream.flatMap(Stream.fromIterable(entries.toReversed()), eventsOf);
    }),
  );
