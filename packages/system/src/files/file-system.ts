import { existsSync, mkdirSync } from "node:fs";
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem";
import * as Effect from "effect/Effect";
import { FileSystem } from "effect/FileSystem";
import type { PlatformError } from "effect/PlatformError";
import type * as Scope from "effect/Scope";
import { hasCode } from "../attempt.ts";
import { newId } from "../id.ts";
import { FileError, fileError } from "./error.ts";
import { pathAndParents } from "./paths.ts";
import { removeFolder } from "./remove-tree.ts";

/**
 * Works with Effect's `FileSystem`, which it provides itself, so that no public type gains a requirement.
 * `what` completes "Cannot …". An interruption waits for the work.
 */
export const withFiles = <A, E, R>(
  what: string,
  work: (files: FileSystem) => Effect.Effect<A, E | PlatformError, R>,
  hint?: string,
): Effect.Effect<A, FileError, Exclude<R, FileSystem>> =>
  Effect.flatMap(FileSystem, work).pipe(
    // The system's own error has the code and the path.
    Effect.mapError((error) =>
      error instanceof FileError ? error : fileError(what, hint)(Object(error).reason?.cause ?? error),
    ),
    Effect.provide(NodeFileSystem.layer),
    Effect.uninterruptible,
  );

/** Ends the name of whatever is being made or removed. No reader opens it. */
export const DRAFT = ".draft";

/** Writes a private file, so that readers see all of it or none. */
export const writeAtomic = (path: string, text: string, hint?: string): Effect.Effect<void, FileError> =>
  withFiles(
    `write ${path}`,
    (files) => {
      const draft = `${path}.${newId()}${DRAFT}`;
      return files.writeFileString(draft, text, { mode: 0o600 }).pipe(
        Effect.andThen(files.rename(draft, path)),
        Effect.tapError(() => Effect.ignore(files.remove(draft, { force: true }))),
      );
    },
    hint,
  );

/** A new private folder in `parent`, which ends with the scope, whatever an agent has left in it. */
export const temporaryFolder = (
  parent: string,
  prefix: string,
  hint?: string,
): Effect.Effect<string, FileError, Scope.Scope> =>
  Effect.acquireRelease(
    withFiles(`make a folder in ${parent}`, (files) => files.makeTempDirectory({ directory: parent, prefix }), hint),
    (folder) => Effect.ignore(removeFolder(folder)),
  );

/** Makes a private folder and those above it. Node's recursive `mkdir` reports a read-only or full disk as ENOENT. */
export const makeFolders = (path: string): void => {
  for (const folder of pathAndParents(path)
    .filter((folder) => !existsSync(folder))
    .reverse()) {
    try {
      mkdirSync(folder, { mode: 0o700 });
    } catch (error) {
      if (!hasCode(error, "EEXIST")) throw error;
    }
  }
};
