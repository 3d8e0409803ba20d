import { join } from "node:path";
import type { RunError, Sandbox } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import { look, onDisk } from "../files.ts";
import { parentsOf, type RawPath, readPaths, toText, under } from "../raw-path.ts";
import { gitIn, type Version } from "../store.ts";
import type { Found } from "./survey.ts";

/** The top of the user's tree as "", then each submodule or other repository in it that holds one of `paths`. */
export const repositoriesOf = (origin: string, paths: ReadonlyArray<RawPath>): Effect.Effect<RawPath[], RunError> =>
  onDisk("read your tree", async () => {
    const [real, repositories] = [new Set<RawPath>(), [""]];
    for (const folder of [...new Set(paths.flatMap(parentsOf))].sort()) {
      if (!parentsOf(folder).every((parent) => real.has(parent))) continue;
      if (!(await look(under(origin, folder)))?.isDirectory()) continue;
      real.add(folder);
      if (await look(under(origin, `${folder}/.git`))) repositories.push(folder);
    }
    return repositories;
  });

const SUBMODULE = "160000";

/**
 * The paths where the user has something that git tracks and has not checked out: a file outside a sparse checkout, or
 * a submodule that was never initialised. The agent never saw it, so writing there would replace it unread.
 */
export const findNotCheckedOut = Effect.fnUntraced(function* (
  origin: string,
  repositories: ReadonlyArray<RawPath>,
  found: ReadonlyMap<RawPath, Found>,
  result: ReadonlyMap<RawPath, Version>,
): Effect.fn.Return<ReadonlyArray<RawPath>, RunError, Sandbox> {
  const vacant = [...found].filter(([, place]) => place._tag !== "File").map(([path]) => path);
  if (vacant.length === 0) return [];
  const absent = new Map<RawPath, string>();
  for (const top of repositories) {
    const { stdout } = yield* gitIn(join(origin, toText(top)), ["ls-files", "-z", "-t", "--stage"], {
      // A folder further down may hold a `.git` that is no repository.
      accepts: (code) => code === 0 || top !== "",
    });
    for (const line of readPaths(stdout)) {
      const [, tag, mode, id = "", name = ""] = /^(.) (\d+) (\w+) \d\t(.*)$/s.exec(line) ?? [];
      const path = top ? `${top}/${name}` : name;
      const isAbsent = mode === SUBMODULE ? !repositories.includes(path) : tag === "S";
      if (isAbsent && found.get(path)?._tag !== "File") absent.set(path, id);
    }
  }
  const folders = new Set([...absent.keys()].flatMap(parentsOf));
  return vacant.filter((path) =>
    absent.has(path)
      ? absent.get(path) !== result.get(path)?.id
      : result.has(path) && (folders.has(path) || parentsOf(path).some((folder) => absent.has(folder))),
  );
});
