import { closeSync, constants, fstatSync, openSync, readdirSync, readSync, writeSync } from "node:fs";
import { join } from "node:path";
import { hasCode } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { spellingsOf } from "./redact.ts";

const BLOCK_BYTES = 1024 * 1024;
/** An agent can make a sparse file of any size, and the run must still end. */
const FILE_BYTES = 1024 * BLOCK_BYTES;

export const UNSCRUBBED = {
  type: "notice",
  kind: "not-scrubbed",
  message: "A file in the agent's session folder could not be searched for its login, which may be stored there.",
} as const;

/**
 * Overwrites the login's values in the agent's own transcripts, once its processes are gone.
 * Each keeps its length, so that a file with offsets in it stays whole. It gives whether every file was done.
 */
export const scrub = (folder: string, secrets: ReadonlyArray<string>): Effect.Effect<boolean> => {
  const needles = spellingsOf(secrets).map((spelling) => Buffer.from(spelling));
  return Effect.sync(() => needles.length === 0 || scrubPath(folder, true, needles));
};

const scrubPath = (path: string, isFolder: boolean, needles: ReadonlyArray<Buffer>): boolean => {
  try {
    if (!isFolder) return scrubFile(path, needles);
    return readdirSync(path, { withFileTypes: true })
      .filter((entry) => entry.isFile() || entry.isDirectory())
      .map((entry) => scrubPath(join(path, entry.name), entry.isDirectory(), needles))
      .every(Boolean);
  } catch (error) {
    return hasCode(error, "ENOENT");
  }
};

const scrubFile = (path: string, needles: ReadonlyArray<Buffer>): boolean => {
  const reader = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW);
  let writer: number | undefined;
  try {
    const { size, nlink } = fstatSync(reader);
    // A file with a second name may be the user's login itself.
    if (nlink > 1 || size > FILE_BYTES) return false;
    const block = Buffer.allocUnsafe(Math.min(size, BLOCK_BYTES + (needles[0]?.length ?? 0) * 4));
    for (let start = 0; start < size; start += BLOCK_BYTES) {
      const bytes = block.subarray(0, readSync(reader, block, 0, block.length, start));
      for (const needle of needles) {
        for (let at = bytes.indexOf(needle); at !== -1; at = bytes.indexOf(needle, at + needle.length)) {
          writer ??= openSync(path, constants.O_WRONLY | constants.O_NOFOLLOW);
          writeSync(writer, "*".repeat(needle.length), start + at);
        }
      }
    }
    return true;
  } finally {
    for (const descriptor of [reader, writer]) if (descriptor !== undefined) closeSync(descriptor);
  }
};
