import { createHash } from "node:crypto";
import type { Stats } from "node:fs";
import { appendFile, mkdir, mkdtemp, readFile, rename, rm, rmdir, unlink } from "node:fs/promises";
import { join } from "node:path";
import type { RunError } from "@pi-cli-subagent/core";
import type * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { hasCode, look, onDisk, removeTree, unlessMissing } from "../files.ts";
import { parentsOf, type RawPath, under } from "../raw-path.ts";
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

export interface Undone {
  /** The files that were not taken back, since the user has changed them. */
  readonly files: ReadonlyArray<RawPath>;
  /** The folder in the user's tree that holds what those were before, if they were anything. */
  readonly saved: string | undefined;
}

/** Takes back every step in the log, and then removes it. It can be repeated, and keeps what the user did since. */
export const undoAll = async (root: string, log: string): Promise<Undone> => {
  // The last piece is empty, or a line that was torn.
  const lines = (await unlessMissing(readFile(log, "utf8")))?.split("\n").slice(0, -1) ?? [];
  const failures: unknown[] = [];
  const files: RawPath[] = [];
  let saved: string | undefined;
  const undoOrSave = async (deed: Deed): Promise<void> => {
    if ((await undo(root, deed)) || deed._tag !== "Swapped") return;
    files.unshift(deed.path);
    if (deed.backup === undefined || !(await look(deed.backup))) return;
    saved ??= await mkdtemp(join(root, "subagent-saved-"));
    await mkdir(under(saved, parentsOf(deed.path).at(-1) ?? ""), { recursive: true });
    await rename(deed.backup, under(saved, deed.path));
  };
  for (const line of lines.reverse()) await undoOrSave(decodeDeed(line)).catch((error) => failures.push(error));
  if (failures.length > 0) throw failures[0];
  await rm(log, { force: true });
  return { files, saved };
};

/** False when something of the user's is in the way. */
const undo = async (root: string, deed: Deed): Promise<boolean> => {
  for (const folder of parentsOf(deed.path)) {
    if (!(await look(under(root, folder)))?.isDirectory()) return deed._tag === "Swapped" && deed.backup === undefined;
  }
  const place = under(root, deed.path);
  const now = await look(place);
  if (deed._tag === "MadeFolder") {
    if (now?.isDirectory()) await rmdir(place).catch((error) => hasCode(error, "ENOTEMPTY") || Promise.reject(error));
  } else if (deed._tag === "RemovedFolder") {
    if (!now) await mkdir(place, { mode: deed.mode });
  } else if (!now || identity(now) === deed.placed) {
    await unlessMissing(deed.backup === undefined ? unlink(place) : rename(deed.backup, place));
  } else return false;
  return true;
};

export const hasKilledApply = (worktree: Worktree): Effect.Effect<boolean, RunError> =>
  onDisk("read your tree", async () => (await look(stagingOf(worktree))) !== undefined);

/** The caller holds the locks, so a log or a staging folder is that of an apply that did not end. */
export const undoKilledApply = (worktree: Worktree): Effect.Effect<void, RunError> =>
  onDisk("undo an earlier apply", async () => {
    const [staging, log] = [stagingOf(worktree), layoutOf(worktree).undoLog];
    // A user who deleted the backups has taken over, and half an undo would do harm.
    if (!(await look(staging))) return rm(log, { force: true });
    await undoAll(worktree.origin, log);
    await removeTree(staging);
  });
