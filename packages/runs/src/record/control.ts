import { join } from "node:path";
import type { FileError } from "@pi-cli-subagent/system";
import { DRAFT, entriesOf, isStopped, type Owner, removeFolder, withFiles } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { type Entry, keyOf, listEntries } from "./entry.ts";
import { FILES, inRecords, POLL_MS, type RecordError } from "./format.ts";
import { isGoing, type RunRecord, readRecord, runnerOf } from "./read.ts";

export interface Listing {
  readonly records: ReadonlyArray<RunRecord>;
  /** Records that could not be read. */
  readonly problems: ReadonlyArray<RecordError>;
  /** How many there are, whatever the limit. */
  readonly total: number;
}

/** The runs of `repository` first, then the others, each newest first. Only the first `limit` are opened. */
export const listRecords = Effect.fnUntraced(function* (
  store: string,
  repository: string,
  limit: number,
): Effect.fn.Return<Listing, RecordError> {
  const key = keyOf(repository);
  const all = yield* listEntries(store);
  const ordered = [
    ...all.filter((entry) => entry.repositoryKey === key),
    ...all.filter((entry) => entry.repositoryKey !== key),
  ];
  const results = yield* Effect.forEach(ordered.slice(0, limit), (entry) => Effect.result(readRecord(entry)));
  return {
    records: results.flatMap((result) => (result._tag === "Success" ? [result.success] : [])),
    problems: results.flatMap((result) => (result._tag === "Failure" ? [result.failure] : [])),
    total: all.length,
  };
});

/** Looks at a run's owner until it has gone, or `isEnough` says so. */
const watchOwner = Effect.fnUntraced(function* (
  entry: Entry,
  isEnough: (owner: Owner) => boolean,
): Effect.fn.Return<void> {
  // An error that lasts ends the wait, and reading the record then reports it.
  const look = Effect.orElseSucceed(
    Effect.retry(
      Effect.tapError(runnerOf(entry), () => Effect.sleep(POLL_MS)),
      { times: 20 },
    ),
    () => undefined,
  );
  // Outside Linux each look at the owner starts a process, so the looks get rarer.
  for (let pause = POLL_MS / 5; ; pause = Math.min(pause * 1.2, POLL_MS * 10)) {
    const owner = yield* look;
    if (owner === undefined || isEnough(owner)) return;
    yield* Effect.sleep(pause);
  }
});

/** Completes once the run has ended or been lost. */
export const awaitEnd = (entry: Entry): Effect.Effect<void> => watchOwner(entry, () => false);

/** Asks the run's owner, through a file, so that no process is ever signalled on the word of a stored pid. */
export const requestCancel = (entry: Entry): Effect.Effect<void, RecordError> =>
  Effect.flatMap(isGoing(entry), (going) =>
    going
      ? inRecords(`cancel run ${entry.id}`, (files) =>
          files.writeFileString(join(entry.folder, FILES.cancel), "", { mode: 0o600 }),
        )
      : Effect.void,
  );

/** Asks for a cancel, and waits until the run has ended, or its owner is stopped and cannot end it. */
export const cancelRun = (entry: Entry): Effect.Effect<void, RecordError> =>
  Effect.andThen(requestCancel(entry), watchOwner(entry, isStopped));

/** Renamed first, so that a removal that is cut short leaves no damaged record. */
export const removeRecord = (folder: string): Effect.Effect<void, FileError> =>
  withFiles(`remove ${folder}`, (files) =>
    // Where it cannot be renamed, the removal gives the reason.
    Effect.flatMap(Effect.isSuccess(files.rename(folder, folder + DRAFT)), (isRenamed) =>
      removeFolder(isRenamed ? folder + DRAFT : folder),
    ),
  );

/** Removes what killed hosts left half made or half removed, of runs from before `stamp`. */
export const removeDrafts = (store: string, stamp: string): Effect.Effect<void> =>
  Effect.forEach(
    entriesOf(store).filter(({ name }) => name.endsWith(DRAFT) && name < stamp),
    ({ name }) => Effect.ignore(removeFolder(join(store, name))),
    { discard: true },
  );
