import { chmodSync, constants, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { InvalidRequest } from "@pi-cli-subagent/core";
import {
  DRAFT,
  type FileError,
  futureRealPath,
  hasCode,
  kindOf,
  makeFolders,
  mayAccess,
  newId,
  onDisk,
} from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { readSettingsText, type SettingsFile } from "./settings-file.ts";

/** A rename would replace even a read-only file, as Nix's Home Manager and careful users leave them. */
export const requireWritable = (path: string): Effect.Effect<void, InvalidRequest> => {
  if (!kindOf(path) || (mayAccess(path, constants.W_OK) && statSync(path).mode & 0o222)) return Effect.void;
  const hint = "Make it writable. If another program generates it, add there what --dry-run shows.";
  return Effect.fail(new InvalidRequest({ message: `${futureRealPath(path)} is read-only.`, hint }));
};

/** Replaces the text in one step. A link stays a link, and the file keeps its mode and its owner. */
export const save = Effect.fnUntraced(function* (
  file: SettingsFile,
  text: string,
): Effect.fn.Return<void, InvalidRequest | FileError> {
  if ((yield* readSettingsText(file.path)) !== file.text)
    return yield* new InvalidRequest({
      message: `Another program has just changed ${file.path}.`,
      hint: "Run this again.",
    });
  yield* onDisk(`write ${file.path}`, () => write(futureRealPath(file.path), text));
});

const write = (path: string, text: string): void => {
  makeFolders(dirname(path));
  const old = statSync(path, { throwIfNoEntry: false });
  const draft = `${path}.${newId()}${DRAFT}`;
  try {
    // Written first in every case, so that a full disk is found before the user's file is touched.
    writeFileSync(draft, text, { mode: 0o600 });
    if (old) chmodSync(draft, old.mode);
    if (old && (old.nlink > 1 || old.uid !== statSync(draft).uid)) writeFileSync(path, text);
    else renameSync(draft, path);
  } catch (error) {
    // A file that is mounted into a container, or that lies in a read-only folder, can only be written in place.
    if (!old || !hasCode(error, "EBUSY", "EXDEV", "EACCES", "EROFS")) throw error;
    writeFileSync(path, text);
  } finally {
    rmSync(draft, { force: true });
  }
};
