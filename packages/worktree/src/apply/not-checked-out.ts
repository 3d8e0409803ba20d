import { join } from "node:path";
import {
  type FileVersion,
  foldersOf,
  type GitSteps,
  git,
  hasParentIn,
  indexEntry,
  MODE,
  parentsOf,
  splitNul,
} from "@pi-cli-subagent/git";
import { type FileError, lstatIfThere, onDisk } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { diskPath, type RawPath, toText } from "../raw-path.ts";
import { inRepository } from "../store.ts";
import type { UserEntry } from "./user-files.ts";

/** The top of the user's tree as "", then each submodule or other repository in it that holds one of `paths`. */
export const repositoriesOf = (origin: string, paths: ReadonlyArray<RawPath>): Effect.Effect<RawPath[], FileError> =>
  onDisk("read your tree", async () => {
    const [real, repositories] = [new Set<RawPath>(), [""]];
    for (const folder of [...foldersOf(paths)].sort()) {
      if (!parentsOf(folder).every((parent) => real.has(parent))) continue;
      if (!(await lstatIfThere(diskPath(origin, folder)))?.isDirectory()) continue;
      real.add(folder);
      if (await lstatIfThere(diskPath(origin, `${folder}/.git`))) repositories.push(folder);
    }
    return repositories;
  });

/**
 * The paths where the user has something that git tracks and has not checked out: a file outside a sparse checkout, or
 * a submodule that was never initialised. The agent never saw it, so writing there would replace it unread.
 */
export const findNotCheckedOut = Effect.fnUntraced(function* (
  origin: string,
  repositories: ReadonlyArray<RawPath>,
  found: ReadonlyMap<RawPath, UserEntry>,
  result: ReadonlyMap<RawPath, FileVersion>,
): GitSteps<ReadonlyArray<RawPath>> {
  const vacant = [...found].filter(([, { file }]) => !file).map(([path]) => path);
  if (vacant.length === 0) return [];
  const absent = new Map<RawPath, string>();
  for (const top of repositories) {
    const options = inRepository(join(origin, toText(top)));
    // A folder further down may hold a `.git` that is no repository.
    const { stdout } = yield* git(["ls-files", "-z", "-t", "--stage"], options, (code) => code === 0 || top !== "");
    for (const { tag, mode, id, path: name } of splitNul(stdout.toString("latin1")).map(indexEntry)) {
      const path = top ? `${top}/${name}` : name;
      const isAbsent = mode === MODE.submodule ? !repositories.includes(path) : tag === "S";
      if (isAbsent && !found.get(path)?.file) absent.set(path, id);
    }
  }
  const folders = foldersOf(absent.keys());
  return vacant.filter((path) =>
    absent.has(path)
      ? absent.get(path) !== result.get(path)?.id
      : result.has(path) && (folders.has(path) || hasParentIn(path, absent)),
  );
});
