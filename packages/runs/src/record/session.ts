import type { Stats } from "node:fs";
import { chmod, constants, copyFile, mkdir } from "node:fs/promises";
import { joinBytes, listUnlocked, lstatIfThere } from "@pi-cli-subagent/system";

/** Sizes count as they appear, so that a sparse file cannot fill the disk with its copy. */
const LIMITS = { bytes: 1024 ** 3, entries: 100_000, levels: 64 };

interface Item {
  /** From the session folder. */
  readonly name: Buffer;
  readonly stats: Stats;
}

/** The plain files and folders of a session, parents first. Links, pipes, sockets and devices are no part of it. */
const survey = async (top: Buffer): Promise<ReadonlyArray<Item>> => {
  const items: Item[] = [];
  let [bytes, entries] = [0, 0];
  const visit = async (name: Buffer, stats: Stats | undefined, level: number): Promise<void> => {
    bytes += stats?.isFile() ? stats.size : 0;
    if (++entries > LIMITS.entries || bytes > LIMITS.bytes || level > LIMITS.levels) {
      throw new Error("the agent's session folder is over its limit of 1 GiB, 100,000 entries or 64 levels");
    }
    if (stats?.isFile() || stats?.isDirectory()) items.push({ name, stats });
    if (!stats?.isDirectory()) return;
    for (const child of await listUnlocked(joinBytes(top, name), stats)) {
      const path = joinBytes(name, child);
      await visit(path, await lstatIfThere(joinBytes(top, path)), level + 1);
    }
  };
  const stats = await lstatIfThere(top);
  if (stats?.isDirectory()) await visit(Buffer.alloc(0), stats, 0);
  return items;
};

/** A follow-up works on its own copy, so that two of them cannot corrupt each other. */
export const copySession = async (from: string, to: string): Promise<void> => {
  const [source, target] = [Buffer.from(from), Buffer.from(to)];
  for (const { name, stats } of await survey(source)) {
    const copy = joinBytes(target, name);
    if (stats.isDirectory()) await mkdir(copy, { mode: 0o700 });
    else if (stats.mode & 0o400) {
      await copyFile(joinBytes(source, name), copy, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
      await chmod(copy, 0o600 | (stats.mode & 0o100));
    }
  }
};
