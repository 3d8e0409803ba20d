import { basename } from "node:path";
import type { Host } from "@pi-cli-subagent/core";
import { findRepository, mainTreeOf } from "@pi-cli-subagent/git";
import { isWithin, kindOf, realPath, realPaths } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { findEnvFiles } from "./env-files.ts";
import { trackedFiles } from "./tracked.ts";

/** A project that is no repository may be the home folder, or the whole disk. */
const PLAIN_FOLDER_LIMIT = 2000;

/** The untracked `.env` files of the caller's `project`. A run in another `cwd` would not search there, so they are denied by name. */
export const callerEnvFiles = Effect.fnUntraced(function* (
  host: Host,
  project: string,
  cwd: string,
): Effect.fn.Return<ReadonlyArray<string>> {
  const [from, to] = [realPath(project), realPath(cwd) ?? cwd];
  if (from === undefined || from === to) return [];
  const [left, entered] = [findRepository(from), findRepository(to)];
  const [oldRoot, newRoot] = [left?.root ?? from, entered?.root ?? to];
  if (oldRoot === newRoot || (entered && oldRoot === mainTreeOf(entered))) return [];
  const { files } = yield* findEnvFiles([oldRoot], left ? undefined : PLAIN_FOLDER_LIMIT);
  const tracked = yield* trackedFiles(host, left, []);
  const untracked = files.filter(
    (path) => !tracked.has(path) && !(isWithin(oldRoot, newRoot) && isWithin(newRoot, path)),
  );
  // A committed link must not choose what is masked, unless it leads to a file of the same kind.
  return realPaths(untracked).filter((real) => basename(real).includes(".env") && kindOf(real) === "file");
});
