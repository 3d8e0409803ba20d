import { sep } from "node:path";
import { InvalidRequest } from "@pi-cli-subagent/core";
import { shortHash } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { inRecords, type RecordError, type StoredRequest } from "./format.ts";

/** What a folder's name says. The names are the only index, so that finding a run opens no other run's files. */
export interface Entry {
  readonly folder: string;
  /** `20260101T000000000Z`, which sorts by time. */
  readonly stamp: string;
  readonly id: string;
  readonly groupId: string;
  readonly repositoryKey: string;
}

const NAME = /^(\d{8}T\d{9}Z)_([a-z0-9]+)_([a-z0-9]+)_([a-f0-9]+)$/;

export const stampOf = (time: string | number): string => new Date(time).toISOString().replace(/[-:.]/g, "");
export const keyOf = (repository: string): string => shortHash(repository, 8);

export const nameOf = ({ createdAt, request, repository }: StoredRequest): string =>
  [stampOf(createdAt), request.id, request.groupId, keyOf(repository)].join("_");

/** Newest first. */
export const listEntries = (store: string): Effect.Effect<ReadonlyArray<Entry>, RecordError> =>
  inRecords("list the runs", (files) =>
    Effect.catchReason(files.readDirectory(store), "PlatformError", "NotFound", () => Effect.succeed<string[]>([])),
  ).pipe(
    Effect.map((names) =>
      names
        .sort()
        .reverse()
        .flatMap((name): Entry[] => {
          const [, stamp, id = "", groupId = "", repositoryKey = ""] = NAME.exec(name) ?? [];
          return stamp ? [{ folder: store + sep + name, stamp, id, groupId, repositoryKey }] : [];
        }),
    ),
  );

/** The group of `repository` that began last. A long job's later runs do not make it newer. */
export const newestGroup = (store: string, repository: string): Effect.Effect<string | undefined, RecordError> =>
  Effect.map(listEntries(store), (entries) => {
    const key = keyOf(repository);
    const oldestFirst = entries.filter(({ repositoryKey }) => repositoryKey === key).toReversed();
    return [...new Set(oldestFirst.map(({ groupId }) => groupId))].at(-1);
  });

export interface Found {
  readonly isGroup: boolean;
  readonly entries: readonly [Entry, ...Entry[]];
}

/** The run or the group with this id, or with an id that only it starts with. */
export const findEntries = Effect.fnUntraced(function* (
  store: string,
  prefix: string,
): Effect.fn.Return<Found, InvalidRequest | RecordError> {
  const all = prefix === "" ? [] : yield* listEntries(store);
  const runs = all.filter(({ id }) => id.startsWith(prefix));
  const grouped = all.filter(({ groupId }) => groupId.startsWith(prefix));
  const ids = [...new Set([...runs.map(({ id }) => id), ...grouped.map(({ groupId }) => groupId)])];
  const [first, ...others] = [...runs, ...grouped];
  if (first === undefined) {
    const message = `There is no run or group whose id starts with ${JSON.stringify(prefix)}.`;
    return yield* new InvalidRequest({ message, hint: "`subagent list` shows the runs." });
  }
  if (ids.length > 1) {
    const message = `${ids.length} ids start with "${prefix}": ${ids.slice(0, 5).join(", ")}${ids.length > 5 ? "…" : "."}`;
    return yield* new InvalidRequest({ message, hint: "Give more of the id." });
  }
  return { isGroup: runs.length === 0, entries: [first, ...others] };
});
