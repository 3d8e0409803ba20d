import { createHash } from "node:crypto";
import type { Stats } from "node:fs";
import { appendFile, mkdir, readFile, rename, rm, rmdir, unlink } from "node:fs/promises";
import { join } from "node:path";
import type { RunError } from "@pi-cli-subagent/core";
import type * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { hasCode, look, onDisk, removeTree, unlessMissing } from "../files.ts";
import { parentsOf, under } from "../raw-path.ts";
import { layoutOf, type Worktree } from "../worktree.ts";

/** A step in the user's tree. It is logged before it is taken, so the last one may never have been. */
const Deed = Schema.Union([
  Schema.TaggedStruct("MadeFolder", { path: Schema.String }),
  Schema.TaggedStruct("RemovedFolder", { path: Schema.String, mode: Schema.Int }),
  /** `backup` is where the user's file went, and `placed` is the identity of ours. */
  Schema.TaggedStruct("Swapped", {
    path: Schema.String,
    backup: Schema.optional(Schema.String),
    placed: Schema.optional(Schema.String),
  }),
]);
type Deed = typeof Deed.Type;
const decodeDeed = Schema.decodeUnknownSync(Schema.fromJsonString(Deed));

export const logDeed = (log: string, deed: Deed): Promise<void> => appendFile(log, `${JSON.stringify(deed)}\n`);

export const identity = (stats: Stats | undefined): string | undefined =>
  stats && [stats.ino, stats.size, stats.mode, stats.mtimeMs].join();

/** In the user's tree, for renames to work. The same name each time, so that what a kill left is found. */
export const stagingOf = ({ origin, path }: Worktree): string =>
  join(origin, `.subagent-apply-${createHash("sha256").update(path).digest("hex").slice(0, 12)}`);

/** Takes back every step in the log, and then removes it. It can be repeated, and keeps what the user did since. */
export const undoAll = async (root: string, log: string): Promise<void> => {
  // The last piece is empty, or a line that was torn.
  const lines = (await unlessMissing(readFile(log, "utf8")))?.split("\n").slice(0, -1) ?? [];
  const failures: unknown[] = [];
  for (const line of lines.reverse()) await undo(root, decodeDeed(line)).catch((error) => failures.push(error));
  if (failures.length > 0) throw failures[0];
  await rm(log, { force: true });
};

const undo = async (root: string, deed: Deed): Promise<void> => {
  for (const folder of parentsOf(deed.path)) if (!(await look(under(root, folder)))?.isDirectory()) return;
  const place = under(root, deed.path);
  const now = await look(place);
  if (deed._tag === "MadeFolder") {
    if (now?.isDirectory()) await rmdir(place).catch((error) => hasCode(error, "ENOTEMPTY") || Promise.reject(error));
  } else if (deed._tag === "RemovedFolder") {
    if (!now) await mkdir(place, { mode: deed.mode });
  } else if (!now || identity(now) === deed.placed) {
    await unlessMissing(deed.backup === undefined ? unlink(place) : rename(deed.backup, place));
  }
};

/** The caller holds the lock, so a log or a staging folder is that of an apply that did not end. */
export const undoKilledApply = (worktree: Worktree): Effect.Effect<void, RunError> =>
  onDisk("undo an earlier apply", async () => {
    const [staging, log] = [stagingOf(worktree), layoutOf(worktree).undoLog];
    // A user who deleted the backups has taken over, and half an undo would do harm.
    if (!(await look(staging))) return rm(log, { force: true });
    await undoAll(worktree.origin, log);
    await removeTree(staging);
  });
