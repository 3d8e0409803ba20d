import { basename } from "node:path";
import { isWithin } from "@pi-cli-subagent/core/internal";
import * as Effect from "effect/Effect";
import { kindOf, realPath } from "../paths.ts";
import { findEnvFiles } from "./env-files.ts";
import { findRepository, mainTreeOf } from "./repository.ts";

/** A project that is no repository may be the home folder, or the whole disk. */
const PLAIN_FOLDER_LIMIT = 2000;

/** The `.env` files of `project` to deny when a run is sent to `cwd`, whose policy looks only at its own trees. */
export const envFilesLeftBehind = Effect.fnUntraced(function* (
  project: string,
  cwd: string,
): Effect.fn.Return<ReadonlyArray<string>> {
  const [from, to] = [realPath(project), realPath(cwd) ?? cwd];
  if (from === undefined || from === to) return [];
  const [left, entered] = [findRepository(from), findRepository(to)];
  const [oldRoot, newRoot] = [left?.root ?? from, entered?.root ?? to];
  if (oldRoot === newRoot || (entered && oldRoot === mainTreeOf(entered))) return [];
  const { files } = yield* findEnvFiles([oldRoot], left ? undefined : PLAIN_FOLDER_LIMIT);
  return (
    files
      .filter((path) => !(isWithin(oldRoot, newRoot) && isWithin(newRoot, path)))
      .flatMap((path) => realPath(path) ?? [])
      // A committed link must not choose what is masked, unless it leads to a file of the same kind.
      .filter((real) => basename(real).includes(".env") && kindOf(real) === "file")
  );
});
