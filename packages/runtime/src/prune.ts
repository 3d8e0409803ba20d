import { existsSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InvalidRequest } from "@pi-cli-subagent/core";
import {
  type Entry,
  isOwned,
  listEntries,
  onDisk,
  readRecord,
  removeDrafts,
  removeFolder,
  stampOf,
} from "@pi-cli-subagent/runs";
import type { Worktree } from "@pi-cli-subagent/worktree";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import { notesOf } from "./jobs/notes.ts";
import type { CallError } from "./jobs/planned.ts";
import { type Services, User } from "./layer.ts";
import { DEFAULTS } from "./settings/schema.ts";
import { DURATION_FORM, parseDuration } from "./settings/units.ts";

export interface PruneOptions {
  /** Default: the `keepRuns` setting, or 30 days. */
  readonly olderThan?: string | undefined;
  readonly dryRun?: boolean | undefined;
}

export interface Pruned {
  readonly olderThan: string;
  readonly removed: ReadonlyArray<string>;
  /** Old enough, and kept all the same. */
  readonly kept: ReadonlyArray<{ readonly id: string; readonly reason: string }>;
}

const DAY_MS = 86_400_000;

export const prune = Effect.fnUntraced(function* (
  options: PruneOptions = {},
): Effect.fn.Return<Pruned, CallError, Services> {
  const user = yield* User;
  const olderThan = options.olderThan ?? user.settings.values.keepRuns ?? DEFAULTS.keepRuns;
  const age = parseDuration(olderThan);
  if (age === undefined)
    return yield* new InvalidRequest({
      message: `${JSON.stringify(olderThan)} is not an age.`,
      hint: `Give ${DURATION_FORM}.`,
    });
  const now = yield* Clock.currentTimeMillis;
  const cutoff = stampOf(age === null ? 0 : Math.max(0, now - age));
  const entries = yield* listEntries(user.runs);
  const removed: string[] = [];
  const kept: Array<Pruned["kept"][number]> = [];
  const young = entries.filter(({ stamp }) => stamp > cutoff);

  for (const entry of entries.filter(({ stamp }) => stamp <= cutoff)) {
    const reason = yield* Effect.catch(pruneOne(entry, young, options.dryRun === true), ({ message }) =>
      Effect.succeed(message),
    );
    if (reason === undefined) removed.push(entry.id);
    else kept.push({ id: entry.id, reason });
  }
  if (!options.dryRun) yield* removeDrafts(user.runs, stampOf(now - DAY_MS));
  return { olderThan, removed, kept };
});

const worktreeOf = (entry: Entry): Effect.Effect<Worktree | undefined, Effect.Error<ReturnType<typeof readRecord>>> =>
  Effect.map(Effect.flatMap(readRecord(entry), notesOf), ({ worktree }) => worktree);

/** Removes one old run, or gives the reason to keep it. */
const pruneOne = Effect.fnUntraced(function* (
  entry: Entry,
  young: ReadonlyArray<Entry>,
  isDryRun: boolean,
): Effect.fn.Return<string | undefined, CallError, Services> {
  const user = yield* User;
  if (isOwned(entry)) return "It has not ended.";
  const read = yield* Effect.result(worktreeOf(entry));
  if (Result.isFailure(read) && (read.failure.reason !== "corrupt" || existsSync(join(user.worktrees, entry.id)))) {
    return read.failure.message;
  }
  const worktree = Result.getOrUndefined(read);
  if (worktree) {
    const { hasPendingWork, discardWorktree } = yield* Effect.promise(() => import("@pi-cli-subagent/worktree"));
    if (yield* hasPendingWork(worktree)) return "Its change was neither applied nor discarded.";
    const neighbours = young.filter(({ repositoryKey }) => repositoryKey === entry.repositoryKey);
    const inUse = yield* Effect.forEach(neighbours, (other) =>
      Effect.orElseSucceed(worktreeOf(other), () => undefined),
    );
    const hasFollowUp = inUse.some((other) => other?.path === worktree.path);
    if (!isDryRun && !hasFollowUp && existsSync(worktree.path)) yield* discardWorktree(worktree);
  }
  if (isDryRun) return undefined;
  yield* removeFolder(join(user.snapshots, entry.groupId));
  yield* removeFolder(entry.folder);
  return undefined;
});

/** Runs beside a call, at most once a day. The call does not wait for it: what is left goes next time. */
export const pruneDaily: Effect.Effect<void, never, Services> = Effect.gen(function* () {
  const marker = join((yield* User).runs, ".pruned");
  const last = yield* onDisk("prune", () => statSync(marker, { throwIfNoEntry: false })?.mtimeMs ?? 0);
  if (Math.abs((yield* Clock.currentTimeMillis) - last) < DAY_MS) return;
  yield* prune();
  yield* onDisk("prune", () => writeFileSync(marker, "", { mode: 0o600 }));
}).pipe(Effect.ignore);
