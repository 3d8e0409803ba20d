import type { Dirent, Stats } from "node:fs";
import { chmod, lstat, readdir, rm } from "node:fs/promises";
import { isAbsolute, relative, sep } from "node:path";
import { RunError } from "@pi-cli-subagent/core";
import { messageOf } from "@pi-cli-subagent/core/internal";
import * as Effect from "effect/Effect";
import * as Predicate from "effect/Predicate";

/** A path from the top of a tree, with one character for each byte, since a file name need not be UTF-8. */
export type RawPath = string;

export const toRaw = (text: string): RawPath => Buffer.from(text).toString("latin1");
export const toText = (path: RawPath): string => Buffer.from(path, "latin1").toString();
export const under = (root: string, path: RawPath): Buffer =>
  Buffer.from(path ? `${toRaw(root)}/${path}` : toRaw(root), "latin1");

export const splitNul = (output: Buffer): RawPath[] => output.toString("latin1").split("\0").slice(0, -1);
export const joinNul = (paths: ReadonlyArray<RawPath>): Buffer =>
  Buffer.from(paths.map((path) => `${path}\0`).join(""), "latin1");

/** The folders that hold `path`, outermost first. */
export const parentsOf = (path: RawPath): RawPath[] =>
  [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));

/** `path` from `root` as git spells it, or `undefined` when it lies outside. */
export const within = (root: string, path: string): RawPath | undefined => {
  const parts = relative(root, path).split(sep);
  return parts[0] === ".." || isAbsolute(parts.join(sep)) ? undefined : toRaw(parts.join("/"));
};

/** File work cannot be called back, so an interruption waits for it: otherwise it would race the cleanup. */
export const attempt = <A>(what: string, work: () => Promise<A>): Effect.Effect<A, RunError> =>
  Effect.uninterruptible(
    Effect.tryPromise({
      try: work,
      catch: (error) =>
        new RunError({
          kind: "spawn-failed",
          message: `Cannot ${what}: ${messageOf(error)}`,
          hint: "Check the permissions and the free space there, and try again.",
        }),
    }),
  );

export const hasCode = (error: unknown, ...codes: string[]): boolean =>
  Predicate.hasProperty(error, "code") && codes.includes(String(error.code));

export const unlessMissing = <A>(work: Promise<A>): Promise<A | undefined> =>
  work.catch((error: unknown) => (hasCode(error, "ENOENT", "ENOTDIR") ? undefined : Promise.reject(error)));

export const look = (path: string | Buffer): Promise<Stats | undefined> => unlessMissing(lstat(path));

export const entriesOf = (root: string, folder: RawPath): Promise<Dirent[]> =>
  readdir(under(root, folder), { encoding: "latin1", withFileTypes: true });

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
