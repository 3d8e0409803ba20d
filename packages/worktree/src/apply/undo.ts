import type { Stats } from "node:fs";
import { appendFile, mkdir, mkdtemp, readFile, rename, rm, rmdir, unlink } from "node:fs/promises";
import { join } from "node:path";
import { parentsOf } from "@pi-cli-subagent/git";
import {
  type FileError,
  hasCode,
  lstatIfThere,
  onDisk,
  removeTree,
  shortHash,
  unlessMissing,
} from "@pi-cli-subagent/system";
import type * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { diskPath, type RawPath } from "../raw-path.ts";
import { layoutOf, type Worktree } from "../worktree.ts";

/** A step in the user's tree. It is logged before it is taken, so the last one in a log may not have happened. */
const LoggedStep = Schema.Union([
  Schema.TaggedStruct("MadeFolder", { path: Schema.String }),
  Schema.TaggedStruct("RemovedFolder", { path: Schema.String, mode: Schema.Int }),
  /** `backup` is where the user's file went, and `placed` is the fingerprint of ours. */
  Schema.TaggedStruct("Swapped", {
    path: Schema.String,
    backup: Schema.optional(Schema.String),
    placed: Schema.optional(Schema.String),
  }),
]);
type LoggedStep = typeof LoggedStep.Type;
const decodeStep = Schema.decodeUnknownSync(Schema.fromJsonString(LoggedStep));

export const logStep = (log: string, step: LoggedStep): Promise<void> => appendFile(log, `${JSON.stringify(step)}\n`);

/** Changes when a file is edited or replaced. */
export const fingerprint = (stats: Stats | undefined): string | undefined =>
  stats && [stats.ino, stats.size, stats.mode, stats.mtimeMs].join();

/** It is in the user's tree so that renames work, and always has the same name so that a killed apply's is found. */
export const stagingFolder = ({ origin, path }: Worktree): string =>
  join(origin, `.subagent-apply-${shortHash(path, 12)}`);

interface Undone {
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
  const undoOrSave = async (step: LoggedStep): Promise<void> => {
    if ((await undo(root, step)) || step._tag !== "Swapped") return;
    files.unshift(step.path);
    if (step.backup === undefined || !(await lstatIfThere(step.backup))) return;
    saved ??= await mkdtemp(join(root, "subagent-saved-"));
    await mkdir(diskPath(saved, parentsOf(step.path).at(-1) ?? ""), { recursive: true });
    await rename(step.backup, diskPath(saved, step.path));
  };
  for (const line of lines.reverse()) await undoOrSave(decodeStep(line)).catch((error) => failures.push(error));
  if (failures.length > 0) throw failures[0];
  await rm(log, { force: true });
  return { files, saved };
};

/** False when something of the user's is in the way. */
const undo = async (root: string, step: LoggedStep): Promise<boolean> => {
  for (const folder of parentsOf(step.path)) {
    if (!(await lstatIfThere(diskPath(root, folder)))?.isDirectory())
      return step._tag === "Swapped" && step.backup === undefined;
  }
  const place = diskPath(root, step.path);
  const now = await lstatIfThere(place);
  if (step._tag === "MadeFolder") {
    if (now?.isDirectory()) await rmdir(place).catch((error) => hasCode(error, "ENOTEMPTY") || Promise.reject(error));
  } else if (step._tag === "RemovedFolder") {
    if (!now) await mkdir(place, { mode: step.mode });
  } else if (!now || fingerprint(now) === step.placed) {
    await unlessMissing(step.backup === undefined ? unlink(place) : rename(step.backup, place));
  } else return false;
  return true;
};

export const hasKilledApply = (worktree: Worktree): Effect.Effect<boolean, FileError> =>
  onDisk("read your tree", async () => (await lstatIfThere(stagingFolder(worktree))) !== undefined);

/** The caller holds the locks, so a log or a staging folder is that of an apply that did not end. */
export const undoKilledApply = (worktree: Worktree): Effect.Effect<void, FileError> =>
  onDisk("undo an earlier apply", async () => {
    const [staging, log] = [stagingFolder(worktree), layoutOf(worktree).undoLog];
    // A user who deleted the backups has taken over, and half an undo would do harm.
    if (!(await lstatIfThere(staging))) return rm(log, { force: true });
    await undoAll(worktree.origin, log);
    await removeTree(staging);
  });
