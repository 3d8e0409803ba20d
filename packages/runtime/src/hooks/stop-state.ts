// What the stop hook remembers between its calls, as small files that nothing else reads.
import { lstatSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Host } from "@pi-cli-subagent/core";
import type { ReviewSubject } from "@pi-cli-subagent/review";
import { productDirs } from "@pi-cli-subagent/sandbox-env/internal";
import {
  attempt,
  entriesOf,
  type FileError,
  makeFolders,
  onDisk,
  shortHash,
  textOf,
  writeAtomic,
} from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";

const KEEP_MS = 30 * 86_400_000;

export interface Note {
  readonly read: () => string | undefined;
  readonly write: (text: string) => Effect.Effect<void, FileError>;
  readonly remove: Effect.Effect<void>;
}

const noteAbout = (host: Host, ...key: ReadonlyArray<unknown>): Note => {
  const folder = join(productDirs(host).state, "hooks");
  const file = join(folder, shortHash(JSON.stringify(key), 32));
  const prepare = onDisk(`make ${folder}`, () => {
    makeFolders(folder);
    for (const path of entriesOf(folder).map(({ name }) => join(folder, name)))
      attempt(() => lstatSync(path).mtimeMs < Date.now() - KEEP_MS && rmSync(path));
  });
  return {
    read: () => textOf(file),
    write: (text) => Effect.andThen(prepare, writeAtomic(file, text)),
    remove: Effect.ignore(onDisk(`remove ${file}`, () => rmSync(file, { force: true }))),
  };
};

/** Exists once a change has been reviewed, in whichever session. */
export const seenNote = (host: Host, { root, digest, leftOut, files }: ReviewSubject): Note =>
  noteAbout(host, "seen", root, digest, files.length === 0 ? leftOut : []);

/** Lists the reviews that have sent a session's agent back since the user's last prompt. */
export const blocksNote = (host: Host, session: string): Note => noteAbout(host, "blocks", session);
