import { cpSync, existsSync, lstatSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Outcome, RunEvent } from "@pi-cli-subagent/core";
import { currentOwner, warn } from "@pi-cli-subagent/core/internal";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { nameOf } from "./entry.ts";
import { EventLog } from "./event-log.ts";
import { FILES, onDisk, type RecordError, type StoredRequest } from "./format.ts";

export const POLL_MS = 50;

/** The owner's side of a record. */
export interface Recorder {
  readonly folder: string;
  readonly sessionDir: string;
  readonly append: (event: RunEvent) => void;
  /** Stores the outcome. What could not be stored becomes a warning of the outcome that this returns. */
  readonly finish: (outcome: Outcome, at: string) => Effect.Effect<Outcome>;
  /** Completes when any process asks for the run to be cancelled. */
  readonly cancelled: Effect.Effect<void>;
}

/** Readers see the whole file or none of it. */
export const writeJson = (path: string, value: unknown): Effect.Effect<void, RecordError> =>
  onDisk(`write ${path}`, () => {
    const draft = `${path}.${process.pid}.tmp`;
    try {
      writeFileSync(draft, `${JSON.stringify(value)}\n`, { mode: 0o600 });
      renameSync(draft, path);
    } finally {
      rmSync(draft, { force: true });
    }
  });

/** Makes a run's folder, which this process owns until the scope closes. `parent` is the folder of the run resumed. */
export const createRecord = Effect.fnUntraced(function* (
  store: string,
  stored: StoredRequest,
  parent: string | undefined,
): Effect.fn.Return<Recorder, RecordError, Scope.Scope> {
  const folder = join(store, nameOf(stored));
  const log = yield* Effect.acquireRelease(
    onDisk("record the run", () => {
      makeFolder(folder, stored, parent);
      return new EventLog(join(folder, FILES.events));
    }),
    (log) => Effect.sync(() => log.close()),
  );
  const disown = Effect.ignore(onDisk("release the run", () => rmSync(join(folder, FILES.owner), { force: true })));
  yield* Effect.addFinalizer(() => disown);
  const cancelFile = join(folder, FILES.cancel);

  return {
    folder,
    sessionDir: join(folder, FILES.session),
    append: (event) => log.append(event),
    finish: Effect.fnUntraced(function* (ended, at) {
      log.flush();
      const outcome = log.problem ? unrecorded(ended, `Its events could not all be stored: ${log.problem}`) : ended;
      log.append({ runId: outcome.id, at, type: "outcome", outcome });
      log.flush();
      return yield* writeJson(join(folder, FILES.outcome), outcome).pipe(
        Effect.match({ onSuccess: () => outcome, onFailure: ({ message }) => unrecorded(outcome, message) }),
      );
    }),
    cancelled: Effect.gen(function* () {
      while (!existsSync(cancelFile)) yield* Effect.sleep(POLL_MS);
    }),
  };
});

export const unrecorded = (outcome: Outcome, cause: string): Outcome =>
  warn(outcome, { kind: "not-recorded", message: `The run's record is missing or incomplete. ${cause}` });

/** Built under another name, so that no reader meets half a record. */
const makeFolder = (folder: string, stored: StoredRequest, parent: string | undefined): void => {
  const draft = `${folder}.new`;
  mkdirSync(draft, { recursive: true, mode: 0o700 });
  try {
    writeFileSync(join(draft, FILES.request), `${JSON.stringify(stored)}\n`, { mode: 0o600 });
    writeFileSync(join(draft, FILES.owner), JSON.stringify(currentOwner()), { mode: 0o600 });
    const session = parent && join(parent, FILES.session);
    if (session && existsSync(session)) {
      cpSync(session, join(draft, FILES.session), { recursive: true, verbatimSymlinks: true, filter: isCopyable });
    }
    renameSync(draft, folder);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    throw error;
  }
};

/** An agent may leave a socket or a pipe in its session folder. */
const isCopyable = (path: string): boolean => {
  const stats = lstatSync(path);
  return stats.isFile() || stats.isDirectory() || stats.isSymbolicLink();
};
