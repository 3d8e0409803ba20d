// An agent could write these folders. So no link is followed, and a name need not be UTF-8.

import type { Stats } from "node:fs";
import { chmod, lstat, readdir, rename, rmdir, unlink } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type * as Effect from "effect/Effect";
import { hasCode, unlessMissing } from "../attempt.ts";
import { newId } from "../id.ts";
import { type FileError, onDisk } from "./error.ts";

/** Twelve of the longest names still fit in a path on Linux. */
const LEVELS_AT_ONCE = process.platform === "darwin" ? 2 : 12;
const RETRIES = 3;
const SLASH = Buffer.from("/");

export const joinBytes = (folder: Buffer, name: Buffer): Buffer => Buffer.concat([folder, SLASH, name]);

export const lstatIfThere = (path: string | Buffer): Promise<Stats | undefined> => unlessMissing(lstat(path));

/** The names in a real folder, which its owner may have been locked out of. */
export const listUnlocked = async (folder: Buffer, { mode }: Stats): Promise<ReadonlyArray<Buffer>> => {
  if ((mode & 0o700) !== 0o700) await chmod(folder, 0o700);
  return readdir(folder, { encoding: "buffer" });
};

/** Also removes folders that nest deeper than a path can name, by moving them to the top first. */
export const removeTree = async (path: string | Buffer): Promise<void> => {
  const top = Buffer.from(path);
  const remove = async (path: Buffer, level: number): Promise<void> => {
    const stats = await lstatIfThere(path);
    if (!stats?.isDirectory()) return unlessMissing(unlink(path));
    let names = await listUnlocked(path, stats);
    if (level > LEVELS_AT_ONCE) return rename(path, joinBytes(top, Buffer.from(newId())));
    while (names.length > 0) {
      const removals = names.map((name) => unlessMissing(remove(joinBytes(path, name), level + 1)));
      // None may still be running when a failure is reported.
      await Promise.allSettled(removals).then(() => Promise.all(removals));
      names = level === 0 ? await listUnlocked(path, stats) : [];
    }
    await rmdir(path);
  };
  // Another process may be removing it too, adding a lock to it or, on Windows, holding a file open.
  for (let tries = 1; ; tries++) {
    try {
      return await unlessMissing(remove(top, 0));
    } catch (error) {
      if (tries > RETRIES || !hasCode(error, "ENOTEMPTY", "EBUSY", "EPERM")) throw error;
      await sleep(tries * 100);
    }
  }
};

export const removeFolder = (folder: string): Effect.Effect<void, FileError> =>
  onDisk(`remove ${folder}`, () => removeTree(folder));
