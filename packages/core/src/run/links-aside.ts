// A link at the top of a worktree can keep a CLI's sandbox from starting, and no mount can cover a link. So an empty
// folder takes its place while the agent runs. The link waits in the worktree's git folder, which no command can write.

import { lstatSync, mkdirSync, readlinkSync, rmdirSync, symlinkSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { attempt, entriesOf, type FileError, onDisk } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { Policy } from "../model/sandbox.ts";

const FOLDER = "links-set-aside";

const statsOf = (path: string): ReturnType<typeof lstatSync> => lstatSync(path, { throwIfNoEntry: false });
const isLink = (path: string): boolean => attempt(() => statsOf(path)?.isSymbolicLink()) ?? false;
const copyLink = (from: string, to: string): void => symlinkSync(readlinkSync(from, "buffer"), to);

/** Until the scope closes, puts an empty folder in place of each of these `names` that is a link. Gives those names. */
export const setLinksAside = Effect.fnUntraced(function* (
  { mode, root, gitDirs: [gitDir], layers }: Policy,
  names: ReadonlyArray<string>,
): Effect.fn.Return<ReadonlyArray<string>, FileError, Scope.Scope> {
  if (mode !== "write" || gitDir === undefined) return [];
  // A link that git ignores shows through from the user's tree.
  const linked = names.filter((name) =>
    isLink(join(statsOf(join(root, name)) ? root : (layers?.origin ?? root), name)),
  );
  if (linked.length === 0) return [];
  yield* Effect.addFinalizer(() => {
    for (const name of linked) attempt(() => rmdirSync(join(root, name)));
    return Effect.ignore(restoreLinks(root, gitDir));
  });
  yield* onDisk("set the worktree's links aside", () => {
    mkdirSync(join(gitDir, FOLDER), { recursive: true });
    for (const name of linked) {
      const [path, kept] = [join(root, name), join(gitDir, FOLDER, name)];
      if (isLink(path)) {
        if (!isLink(kept)) copyLink(path, kept);
        unlinkSync(path);
      }
      mkdirSync(path);
    }
  });
  return linked;
});

/** Puts back the links that were set aside, also by a host that was then killed. Whatever else is there by now stays. */
export const restoreLinks = (root: string, gitDir: string): Effect.Effect<void, FileError> =>
  onDisk("put the worktree's links back", () => {
    for (const { name } of entriesOf(join(gitDir, FOLDER))) {
      const [path, kept] = [join(root, name), join(gitDir, FOLDER, name)];
      if (statsOf(path)?.isDirectory() && entriesOf(path).length === 0) rmdirSync(path);
      if (!statsOf(path)) copyLink(kept, path);
      unlinkSync(kept);
    }
    attempt(() => rmdirSync(join(gitDir, FOLDER)));
  });
