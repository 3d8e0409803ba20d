import { createHash } from "node:crypto";
import { createReadStream, type Stats } from "node:fs";
import { readlink } from "node:fs/promises";
import { type DiskPath, type FileVersion, MODE } from "@pi-cli-subagent/git";

/** The version that git would record for a file. The length of `sampleId`, any id in the store, tells the hash. */
export const versionOf = async (path: DiskPath, stats: Stats, sampleId: string): Promise<FileVersion> => {
  const hash = createHash(sampleId.length === 40 ? "sha1" : "sha256");
  if (stats.isSymbolicLink()) {
    const target = await readlink(path, "buffer");
    return { mode: MODE.link, id: hash.update(`blob ${target.length}\0`).update(target).digest("hex") };
  }
  if (!stats.isFile()) return { mode: "special", id: "" };
  hash.update(`blob ${stats.size}\0`);
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return { mode: stats.mode & 0o100 ? MODE.executable : MODE.file, id: hash.digest("hex") };
};
