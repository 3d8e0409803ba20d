// An agent could write these folders. So no link is followed, and a name need not be UTF-8.
import type { Stats } from "node:fs";
import { chmod, lstat, readdir, rename, rmdir, unlink } from "node:fs/promises";
import { newId } from "@pi-cli-subagent/core/internal";
import * as Predicate from "effect/Predicate";

/** Twelve of the longest names still fit in a path on Linux. */
const LEVELS_AT_ONCE = process.platform === "darwin" ? 2 : 12;
const SLASH = Buffer.from("/");

export const inside = (folder: Buffer, name: Buffer): Buffer => Buffer.concat([folder, SLASH, name]);

const unlessMissing = (error: unknown): undefined => {
  if (Predicate.hasProperty(error, "code") && error.code === "ENOENT") return undefined;
  throw error;
};

export const look = (path: Buffer): Promise<Stats | undefined> => lstat(path).catch(unlessMissing);

/** The names in a real folder, which its owner may have been locked out of. */
export const namesIn = async (folder: Buffer, { mode }: Stats): Promise<ReadonlyArray<Buffer>> => {
  if ((mode & 0o700) !== 0o700) await chmod(folder, 0o700);
  return readdir(folder, { encoding: "buffer" });
};

/** Also removes folders that nest deeper than a path can name, by moving them to the top first. */
export const removeTree = async (path: string): Promise<void> => {
  const top = Buffer.from(path);
  const remove = async (path: Buffer, level: number): Promise<void> => {
    const stats = await look(path);
    if (!stats?.isDirectory()) return unlink(path).catch(unlessMissing);
    let names = await namesIn(path, stats);
    if (level > LEVELS_AT_ONCE) return rename(path, inside(top, Buffer.from(newId())));
    while (names.length > 0) {
      for (const name of names) await remove(inside(path, name), level + 1);
      names = level === 0 ? await namesIn(path, stats) : [];
    }
    await rmdir(path);
  };
  // Another process may be removing it too.
  await remove(top, 0).catch(unlessMissing);
};
