import type { Host } from "@pi-cli-subagent/core";
import { findRepository, mainTreeOf } from "@pi-cli-subagent/git";
import { isWithin, realPath } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { findFiles } from "./find-files.ts";
import { projectSecrets, withRealPaths } from "./project-secrets.ts";
import { trackedFiles } from "./tracked.ts";

/** A project that is no repository may be the home folder, or the whole disk. */
const PLAIN_FOLDER_LIMIT = 2000;

/** The secret files of the caller's `project`. A run in another `cwd` would not search there, so they are denied by name. */
export const callerSecrets = Effect.fnUntraced(function* (
  host: Host,
  project: string,
  cwd: string,
): Effect.fn.Return<ReadonlyArray<string>> {
  const [from, to] = [realPath(project), realPath(cwd) ?? cwd];
  if (from === undefined || from === to) return [];
  const [left, entered] = [findRepository(from), findRepository(to)];
  const [oldRoot, newRoot] = [left?.root ?? from, entered?.root ?? to];
  if (oldRoot === newRoot || (entered && oldRoot === mainTreeOf(entered))) return [];
  const { files, others } = yield* findFiles([oldRoot], left ? undefined : PLAIN_FOLDER_LIMIT);
  const missed = [...files, ...others].filter((path) => !(isWithin(oldRoot, newRoot) && isWithin(newRoot, path)));
  const secrets = yield* projectSecrets(host, withRealPaths(missed), yield* trackedFiles(host, left, missed));
  return [...secrets.keys()];
});
