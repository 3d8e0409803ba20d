import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { entriesOf } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";

const DAY_MS = 24 * 60 * 60 * 1000;
const BLOCK_BYTES = 256 * 1024;
/** A line no longer than this lies whole in one block. */
const OVERLAP_BYTES = 16 * 1024;

/**
 * The first thing that `find` makes of a block of lines from a thread's session file, going back from its end.
 * The file holds every command's output, and can be of any size. A block's first and last lines may be cut.
 */
export const searchSession = <A>(
  codexHome: string,
  threadId: string,
  find: (lines: ReadonlyArray<string>) => A | undefined,
): Effect.Effect<A | undefined> =>
  Effect.gen(function* () {
    const path = sessionFile(codexHome, threadId);
    if (path === undefined) return undefined;
    const file = yield* Effect.acquireRelease(
      Effect.try(() => openSync(path, "r")),
      (descriptor) => Effect.sync(() => closeSync(descriptor)),
    );
    const block = Buffer.allocUnsafe(BLOCK_BYTES + OVERLAP_BYTES);
    for (let end = fstatSync(file).size; end > 0; end -= BLOCK_BYTES) {
      const length = yield* Effect.try(() => readSync(file, block, 0, block.length, Math.max(0, end - BLOCK_BYTES)));
      const found = find(block.toString("utf8", 0, length).split("\n"));
      if (found !== undefined) return found;
      yield* Effect.yieldNow;
    }
    return undefined;
  }).pipe(
    Effect.scoped,
    Effect.orElseSucceed(() => undefined),
  );

/** A thread's id starts with its time, and its file lies under that date in Codex's time zone. */
const sessionFile = (codexHome: string, threadId: string): string | undefined => {
  const startedAt = Number.parseInt(threadId.replace("-", "").slice(0, 12), 16);
  if (!(startedAt >= 0)) return undefined;
  for (const offset of [0, -DAY_MS, DAY_MS]) {
    const folder = join(codexHome, "sessions", ...new Date(startedAt + offset).toISOString().slice(0, 10).split("-"));
    const entry = entriesOf(folder).find(({ name }) => name.endsWith(`-${threadId}.jsonl`));
    if (entry) return join(folder, entry.name);
  }
  return undefined;
};
