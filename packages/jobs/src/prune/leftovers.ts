import { existsSync, lstatSync, readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import type { Entry } from "@pi-cli-subagent/runs";
import { removeDrafts, stampOf } from "@pi-cli-subagent/runs/internal";
import { onDisk, removeFolder } from "@pi-cli-subagent/system";
import type { Worktree } from "@pi-cli-subagent/worktree";
import * as Effect from "effect/Effect";
import type { Services } from "../call/user.ts";
import type { CallError } from "../result.ts";
import { stateFolders } from "../stored/folders.ts";

export const DAY_MS = 86_400_000;

export interface Kept {
  readonly id: string;
  readonly reason: string;
}

/** Enough of a worktree to prune it without its record. It may be half made or half discarded. */
export const worktreeAt = (folder: string): Worktree | undefined => {
  const path = join(folder, "tree");
  return existsSync(folder) ? { path, cwd: path, origin: "", base: "" } : undefined;
};

/** Discards a worktree, or gives the reason to keep it. */
export const pruneWorktree = Effect.fnUntraced(function* (
  worktree: Worktree,
  isDryRun: boolean,
): Effect.fn.Return<string | undefined, CallError, Services> {
  const { discardUnlessPending } = yield* Effect.promise(() => import("@pi-cli-subagent/worktree"));
  return yield* discardUnlessPending(worktree, { dryRun: isDryRun });
});

/** Removes what a host left when it was killed before it had made a record. A call that is starting gets a day. */
export const sweepLeftovers = Effect.fnUntraced(function* (
  entries: ReadonlyArray<Entry>,
  now: number,
): Effect.fn.Return<ReadonlyArray<Kept>, never, Services> {
  const { runs, jobs, snapshots, worktrees } = yield* stateFolders;
  const dayAgo = new Date(now - DAY_MS);
  const recorded = new Set(entries.flatMap(({ id, groupId }) => [id, groupId]));
  const orphansIn = (parent: string): Effect.Effect<ReadonlyArray<string>> =>
    onDisk("list it", () =>
      readdirSync(parent).filter(
        (id) => /^[\da-f]{12}$/.test(id) && !recorded.has(id) && lstatSync(join(parent, id)).mtime <= dayAgo,
      ),
    ).pipe(Effect.orElseSucceed(() => []));

  yield* removeDrafts(runs, stampOf(now - DAY_MS));
  for (const parent of [jobs, snapshots]) {
    for (const id of yield* orphansIn(parent)) yield* Effect.ignore(removeFolder(join(parent, id)));
  }
  const kept: Kept[] = [];
  for (const id of yield* orphansIn(worktrees)) {
    const worktree = worktreeAt(join(worktrees, id));
    const reason =
      worktree && (yield* Effect.catch(pruneWorktree(worktree, false), ({ message }) => Effect.succeed(message)));
    if (reason === undefined) continue;
    kept.push({ id, reason });
    // Looking into it made it look new, and the next pruning must name it again.
    yield* Effect.ignore(onDisk("date it", () => utimesSync(join(worktrees, id), dayAgo, dayAgo)));
  }
  return kept;
});
