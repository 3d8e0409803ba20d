import { existsSync, mkdirSync } from "node:fs";
import * as Effect from "effect/Effect";
import { messageOf, RunError } from "./errors.ts";
import { lineage } from "./paths.ts";

export const FREE_STATE_SPACE = "Free some space in the state folder, or set XDG_STATE_HOME.";

/** Makes a failure of what the system threw. `what` completes "Cannot …". */
export const cannot =
  (what: string, hint: string | null) =>
  (thrown: unknown): RunError =>
    new RunError({ kind: "spawn-failed", message: `Cannot ${what}: ${messageOf(thrown)}`, hint });

/** File work cannot be called back, so an interruption waits for it: otherwise it would race the cleanup. */
export const fileWork = <A>(what: string, hint: string, work: () => Promise<A>): Effect.Effect<A, RunError> =>
  Effect.uninterruptible(Effect.tryPromise({ try: work, catch: cannot(what, hint) }));

/** Makes a private folder and those above it. Node's recursive `mkdir` reports a read-only or full disk as ENOENT. */
export const makeFolders = (path: string): void => {
  for (const folder of lineage(path)
    .filter((folder) => !existsSync(folder))
    .reverse()) {
    try {
      mkdirSync(folder, { mode: 0o700 });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    }
  }
};
