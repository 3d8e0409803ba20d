import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import { type Entry, keyOf, listEntries } from "./entry.ts";
import { FILES, onDisk, type RecordError } from "./format.ts";
import { isGoing, type RunRecord, readRecord } from "./read.ts";
import { POLL_MS } from "./write.ts";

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

/** Completes once the run has ended or been lost. */
export const awaitEnd = Effect.fnUntraced(function* (entry: Entry): Effect.fn.Return<void> {
  // Outside Linux each look at the owner starts a process, so the looks get rarer.
  for (let pause = POLL_MS / 5; isGoing(entry); pause = Math.min(pause * 1.2, POLL_MS * 10)) yield* Effect.sleep(pause);
});

/** Asks the run's owner, through a file, so that no process is ever signalled on the word of a stored pid. */
export const requestCancel = (entry: Entry): Effect.Effect<void, RecordError> =>
  onDisk(`cancel run ${entry.id}`, () => {
    if (isGoing(entry)) writeFileSync(join(entry.folder, FILES.cancel), "", { mode: 0o600 });
  });

export const removeFolder = (folder: string): Effect.Effect<void, RecordError> =>
  onDisk(`remove ${folder}`, () => rmSync(folder, { recursive: true, force: true }));

/** Removes the half-made folders of hosts that were killed before `stamp`. */
export const removeDrafts = (store: string, stamp: string): Effect.Effect<void> =>
  onDisk("list the runs", () => readdirSync(store).filter((name) => name.endsWith(".new") && name < stamp)).pipe(
    Effect.flatMap((names) => Effect.all(names.map((name) => removeFolder(join(store, name))))),
    Effect.ignore,
  );
