import { basename, dirname, join } from "node:path";
import type { Problem } from "@pi-cli-subagent/core/internal";
import type { Entry, RecordError } from "@pi-cli-subagent/runs";
import { listEntries, ownerOf, readRequest, removeRecord, stampOf } from "@pi-cli-subagent/runs/internal";
import { removeFolder } from "@pi-cli-subagent/system";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import { timeAgo } from "../call/age.ts";
import { DEFAULTS } from "../call/settings.ts";
import { type Services, User } from "../call/user.ts";
import type { CallError } from "../result.ts";
import { stateFolders } from "../stored/folders.ts";
import { notesOf } from "../stored/notes.ts";
import { type Kept, pruneWorktree, sweepLeftovers, worktreeAt } from "./leftovers.ts";

export interface PruneOptions {
  /** Default: the `keepRuns` setting, or 30 days. */
  readonly olderThan?: string | undefined;
  readonly dryRun?: boolean | undefined;
}

export interface Pruned {
  readonly olderThan: string;
  readonly removed: ReadonlyArray<string>;
  /** Old enough, and kept all the same. */
  readonly kept: ReadonlyArray<Kept>;
}

/** Lets one pruning be spread over several calls. It goes by the folders' names, oldest first. */
export interface Progress {
  readonly after: string;
  readonly reach: (name: string) => void;
}

export const prune = (options: PruneOptions = {}): Effect.Effect<Pruned, CallError, Services> =>
  pruneFrom({ after: "", reach: () => {} }, options);

export const pruneFrom = Effect.fnUntraced(function* (
  progress: Progress,
  { dryRun = false, ...options }: PruneOptions,
): Effect.fn.Return<Pruned, CallError, Services> {
  const user = yield* User;
  const olderThan = options.olderThan ?? user.settings.values.keepRuns ?? DEFAULTS.keepRuns;
  const now = yield* Clock.currentTimeMillis;
  const cutoff = stampOf(yield* timeAgo(olderThan));
  const folders = yield* stateFolders;
  const entries = yield* listEntries(folders.runs);
  const inUse = yield* Effect.cached(worktreesOf(entries.filter(({ stamp }) => stamp > cutoff)));
  const runsLeft = new Map<string, number>();
  for (const { groupId } of entries) runsLeft.set(groupId, (runsLeft.get(groupId) ?? 0) + 1);
  const removed: string[] = [];
  const kept: Kept[] = [];

  for (const entry of entries.filter(({ stamp }) => stamp <= cutoff).reverse()) {
    const name = basename(entry.folder);
    if (name <= progress.after) continue;
    const reach = (): void => progress.reach(name);
    const reason = yield* Effect.catch(pruneOne(entry, inUse, dryRun, reach), ({ message }) => Effect.succeed(message));
    reach();
    if (reason === undefined) removed.push(entry.id);
    else kept.push({ id: entry.id, reason });
    // A job's record goes with the last of its runs.
    const left = (runsLeft.get(entry.groupId) ?? 0) - (reason === undefined ? 1 : 0);
    runsLeft.set(entry.groupId, left);
    if (left === 0 && !dryRun) yield* Effect.ignore(removeFolder(join(folders.jobs, entry.groupId)));
  }
  if (!dryRun) kept.push(...(yield* sweepLeftovers(entries, now)));
  return { olderThan, removed, kept };
});

/** The id of the run that made each worktree that these runs use. */
const worktreesOf = (entries: ReadonlyArray<Entry>): Effect.Effect<ReadonlySet<string>> =>
  Effect.map(
    Effect.forEach(entries, (entry) => Effect.orElseSucceed(worktreeIdOf(entry), () => entry.id)),
    (ids) => new Set(ids),
  );

const worktreeIdOf = Effect.fnUntraced(function* (entry: Entry): Effect.fn.Return<string, RecordError> {
  const { worktree } = yield* notesOf({ entry, stored: yield* readRequest(entry) });
  return worktree ? basename(dirname(worktree.path)) : entry.id;
});

/** Removes one old run, or gives the reason to keep it. */
const pruneOne = Effect.fnUntraced(function* (
  entry: Entry,
  inUse: Effect.Effect<ReadonlySet<string>>,
  isDryRun: boolean,
  reach: () => void,
): Effect.fn.Return<string | undefined, Problem, Services> {
  const { worktrees, snapshots } = yield* stateFolders;
  if (yield* ownerOf(entry)) return "Its call has not ended.";
  const worktreeId = yield* Effect.catch(worktreeIdOf(entry), (error) =>
    error.reason === "corrupt" ? Effect.succeed(entry.id) : Effect.fail(error),
  );
  const worktree = worktreeAt(join(worktrees, worktreeId));
  // Noted early, so that a worktree too large to examine in one call does not hold up the rest for ever.
  if (worktree) reach();
  if (worktree && (yield* inUse).has(worktreeId)) return "A newer follow-up uses its worktree.";
  const reason = worktree && (yield* pruneWorktree(worktree, isDryRun));
  if (reason !== undefined || isDryRun) return reason;
  yield* removeFolder(join(snapshots, entry.groupId));
  yield* removeRecord(entry.folder);
  return undefined;
});
