// A sparse snapshot has every file in its index, but on disk only those that differ from the user's tree. The fence
// lays it over that tree, so its cost follows the change. The other entries are marked "assume unchanged".

import { readFileSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Host } from "@pi-cli-subagent/core";
import { attempt, type FileError, onDisk } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Semaphore from "effect/Semaphore";
import { GitError, type GitProblem } from "./error.ts";
import { joinNul, splitNul } from "./output.ts";
import type { RawPath } from "./paths.ts";
import { type GitOptions, runGit } from "./spawn.ts";

/** Marks a snapshot as sparse, and lists what the user's tree has and the snapshot must not show. */
const listIn = (folder: string): string => join(folder, ".git/sparse-snapshot");

/** Runs git in a snapshot, where none of the user's settings apply. */
export const inSnapshot = (folder: string): GitOptions => ({
  cwd: folder,
  env: { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" },
});

export const markSparse = (folder: string, absent: ReadonlyArray<RawPath>): Effect.Effect<void, FileError> =>
  onDisk("write the snapshot for the review", () => writeFile(listIn(folder), joinNul(absent), "latin1"));

/** What a sparse snapshot hides of the user's tree. `undefined` for any other folder. */
export const absentFrom = (folder: string): ReadonlyArray<RawPath> | undefined =>
  attempt(() => splitNul(readFileSync(listIn(folder), "latin1")));

/** The runs of one review share its snapshot. */
const oneAtATime = Semaphore.makeUnsafe(1);

/** Writes the files that a sparse snapshot lacks: all of them, or the first at or below `path`. */
export const fillSnapshot = (host: Host, folder: string, path?: string): Effect.Effect<void, GitProblem> => {
  const run = Effect.fnUntraced(function* (args: ReadonlyArray<string>, input?: Buffer) {
    const { code, stdout, stderr } = yield* runGit(host, args, { ...inSnapshot(folder), input });
    if (code === 0) return stdout;
    const hint = "Check that the state folder is writable and has space.";
    return yield* new GitError({ message: `The snapshot could not be written: ${stderr.trim()}`, hint });
  });
  const fill = Effect.gen(function* () {
    if (absentFrom(folder) === undefined) return;
    const listed = yield* run(["ls-files", "-z", "-v", "--", ...(path === undefined ? [] : [`:(literal)${path}`])]);
    const lacking = splitNul(listed.toString("latin1")).flatMap((line) => (line[0] === "h" ? line.slice(2) : []));
    const input = Buffer.from(joinNul(lacking.slice(0, path === undefined ? undefined : 1)), "latin1");
    yield* run(["checkout-index", "--index", "--force", "-z", "--stdin"], input);
    yield* run(["update-index", "--no-assume-unchanged", "-z", "--stdin"], input);
    if (path === undefined) yield* onDisk("write the snapshot for the review", () => rm(listIn(folder)));
  });
  return oneAtATime.withPermit(fill);
};
