import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Outcome, RunEvent } from "@pi-cli-subagent/core";
import { warn } from "@pi-cli-subagent/core/internal";
import {
  currentOwner,
  DRAFT,
  type FileError,
  makeFolders,
  onDisk,
  removeFolder,
  withFiles,
  writeAtomic,
} from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { removeRecord } from "./control.ts";
import { nameOf } from "./entry.ts";
import { EventLog } from "./event-log.ts";
import { FILES, POLL_MS, type StoredRequest } from "./format.ts";
import { copySession } from "./session.ts";

const RESERVE_BYTES = 1024 * 1024;

export interface RecordOptions {
  /** The folder of the run that this one follows. */
  readonly parent?: string | undefined;
  /** Sets room aside for the outcome, since nothing but its record can return a background run's answer. */
  readonly reserve?: boolean | undefined;
}

/** The owner's side of a record. */
export interface Recorder {
  readonly sessionDir: string;
  /** Notes that the run has left the queue. */
  readonly begin: (at: string) => Effect.Effect<void>;
  readonly append: (event: RunEvent) => void;
  /** Stores the outcome. What could not be stored becomes a warning of the outcome that this returns. */
  readonly finish: (outcome: Outcome, at: string) => Effect.Effect<Outcome>;
  /** Completes when any process asks for the run to be cancelled. */
  readonly cancelled: Effect.Effect<void>;
}

export const writeJson = (path: string, value: unknown): Effect.Effect<void, FileError> =>
  writeAtomic(path, `${JSON.stringify(value)}\n`);

/** Makes a run's folder, which this process owns until the scope closes. One that was never used is then removed. */
export const createRecord = Effect.fnUntraced(function* (
  store: string,
  stored: StoredRequest,
  options: RecordOptions = {},
): Effect.fn.Return<Recorder, FileError, Scope.Scope> {
  const folder = join(store, nameOf(stored));
  const file = (name: keyof typeof FILES): string => join(folder, FILES[name]);
  const drop = (name: keyof typeof FILES): Effect.Effect<void> =>
    Effect.ignore(withFiles("remove it", (files) => files.remove(file(name), { force: true })));
  let isUsed = false;
  yield* Effect.acquireRelease(makeFolder(folder, stored, options), () =>
    isUsed ? drop("owner") : Effect.ignore(removeRecord(folder)),
  );
  const log = yield* Effect.acquireRelease(
    onDisk("record the run", () => new EventLog(file("events"))),
    (log) => Effect.sync(() => log.close()),
  );
  const keep = (outcome: Outcome): Effect.Effect<Outcome, FileError> =>
    Effect.as(writeJson(file("outcome"), outcome), outcome);

  return {
    sessionDir: file("session"),
    begin: (at) =>
      Effect.suspend(() => {
        isUsed = true;
        return Effect.ignore(writeJson(file("start"), { at }));
      }),
    append: (event) => log.append(event),
    finish: Effect.fnUntraced(function* (ended, at) {
      isUsed = true;
      log.flush();
      const outcome = log.problem ? unrecorded(ended, `Its events could not all be stored: ${log.problem}`) : ended;
      log.append({ runId: outcome.id, at, type: "outcome", outcome });
      log.flush();
      if (options.reserve) yield* drop("reserve");
      return yield* keep(outcome).pipe(
        // On a full disk the answer matters more than the events.
        Effect.catch(() => {
          log.discard();
          return keep(unrecorded(outcome, "Its events were dropped to make room for its outcome."));
        }),
        Effect.catch(({ message }) => Effect.succeed(unrecorded(outcome, message))),
      );
    }),
    cancelled: cancelRequested(folder),
  };
});

/** Completes when any process asks for the run or job with this folder to be cancelled. */
export const cancelRequested = Effect.fnUntraced(function* (folder: string): Effect.fn.Return<void> {
  const request = join(folder, FILES.cancel);
  while (!existsSync(request)) yield* Effect.sleep(POLL_MS);
});

export const unrecorded = (outcome: Outcome, cause: string): Outcome =>
  warn(outcome, { kind: "not-recorded", message: `The run's record is missing or incomplete. ${cause}` });

/** Built under another name, so that no reader meets half a record. */
const makeFolder = (
  folder: string,
  stored: StoredRequest,
  { parent, reserve }: RecordOptions,
): Effect.Effect<void, FileError> => {
  const draft = folder + DRAFT;
  const what = "record the run";
  const write = (name: string, data: string | Buffer): Effect.Effect<void, FileError> =>
    withFiles(what, (files) => files.writeFile(join(draft, name), Buffer.from(data), { mode: 0o600 }));
  return Effect.gen(function* () {
    yield* onDisk(what, () => makeFolders(draft));
    yield* write(FILES.request, `${JSON.stringify(stored)}\n`);
    yield* write(FILES.owner, JSON.stringify(currentOwner()));
    // Random, since zeros take no room where the disk compresses.
    if (reserve) yield* write(FILES.reserve, randomBytes(RESERVE_BYTES));
    if (parent) yield* onDisk(what, () => copySession(join(parent, FILES.session), join(draft, FILES.session)));
    yield* withFiles(what, (files) => files.rename(draft, folder));
  }).pipe(Effect.tapError(() => Effect.ignore(removeFolder(draft))));
};
