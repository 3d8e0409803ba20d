import type { Dirent, Stats } from "node:fs";
import { chmod, lstat, readdir, rm } from "node:fs/promises";
import type { RunError } from "@pi-cli-subagent/core";
import { fileWork } from "@pi-cli-subagent/core/internal";
import type * as Effect from "effect/Effect";
import * as Predicate from "effect/Predicate";
import { type RawPath, under } from "./raw-path.ts";

/** `what` completes "Cannot …". */
export const onDisk = <A>(what: string, work: () => Promise<A>): Effect.Effect<A, RunError> =>
  fileWork(what, "Check the permissions and the free space there, and try again.", work);

export const hasCode = (error: unknown, ...codes: string[]): boolean =>
  Predicate.hasProperty(error, "code") && codes.includes(String(error.code));

export const unlessMissing = <A>(work: Promise<A>): Promise<A | undefined> =>
  work.catch((error: unknown) => (hasCode(error, "ENOENT", "ENOTDIR") ? undefined : Promise.reject(error)));

export const look = (path: string | Buffer): Promise<Stats | undefined> => unlessMissing(lstat(path));

export const entriesOf = (root: string, folder: RawPath): Promise<Dirent[]> =>
  readdir(under(root, folder), { encoding: "latin1", withFileTypes: true });

/** Everything under `folder` but folders. */
export const contentsOf = async (root: string, folder: RawPath): Promise<RawPath[]> => {
  const contents: RawPath[][] = [];
  for (const entry of await entriesOf(root, folder)) {
    const path = folder ? `${folder}/${entry.name}` : entry.name;
    contents.push(entry.isDirectory() ? await contentsOf(root, path) : [path]);
  }
  return contents.flat();
};

/** Also removes folders without write permission, such as those of Go's module cache. */
export const removeTree = async (root: string, path: RawPath = ""): Promise<void> => {
  const remove = (): Promise<void> => rm(under(root, path), { recursive: true, force: true, maxRetries: 3 });
  const unlock = async (folder: RawPath): Promise<void> => {
    if (!(await look(under(root, folder)))?.isDirectory()) return;
    await chmod(under(root, folder), 0o700);
    for (const entry of await entriesOf(root, folder)) {
      if (entry.isDirectory()) await unlessMissing(unlock(`${folder}/${entry.name}`));
    }
  };
  await remove().catch(() => unlessMissing(unlock(path)).then(remove));
};
