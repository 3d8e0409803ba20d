import type { RunEvent, Sandbox } from "@pi-cli-subagent/core";
import { awaitEnd, type Entry, readEvents, readRecord } from "@pi-cli-subagent/runs";
import { cancelRun, jobEntry } from "@pi-cli-subagent/runs/internal";
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { type CallError, fixResult, reviewResult, runsResult, type TaggedResult } from "../result.ts";
import { find } from "./find.ts";
import { stateFolders } from "./folders.ts";
import { followGroup, readGroup } from "./group.ts";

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
