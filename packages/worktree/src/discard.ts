import { readdir, rename } from "node:fs/promises";
import { InvalidRequest, type RunError, type Sandbox } from "@pi-cli-subagent/core";
import { withPublicErrors } from "@pi-cli-subagent/core/internal";
import type { GitSteps } from "@pi-cli-subagent/git";
import { type FileError, lstatIfThere, onDisk, oneLine, removeTree, unlessMissing } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { hasKilledApply, undoKilledApply } from "./apply/undo.ts";
import { type CaptureError, capture } from "./capture/capture.ts";
import { isWork, summarize } from "./left-out/find.ts";
import { lockRepository, lockUnlessDiskFull, lockWorktree } from "./lock.ts";
import { type Discarded, readState } from "./state.ts";
import { type Layout, layoutOf, type Worktree } from "./worktree.ts";

/** Removes the worktree and its change, on a full disk too. The user's repository need not exist. */
export const discardWorktree = (worktree: Worktree): Effect.Effect<void, InvalidRequest | RunError> =>
  Effect.gen(function* () {
    const layout = layoutOf(worktree);
    if (yield* needsLock(worktree)) {
      yield* lockUnlessDiskFull(layout, "brief");
      if (yield* hasKilledApply(worktree)) {
        yield* lockRepository(worktree.origin);
        yield* undoKilledApply(worktree);
      }
    }
    yield* remove(layout);
  }).pipe(
    Effect.scoped,
    Effect.catchTag("Discarded", () => Effect.void),
    withPublicErrors,
  );

/** Discards the worktree unless that would lose work, and else gives the reason. One lock covers both steps. */
export const discardUnlessPending = (
  worktree: Worktree,
  { dryRun = false }: { readonly dryRun?: boolean | undefined } = {},
): Effect.Effect<string | undefined, InvalidRequest | RunError, Sandbox> =>
  Effect.gen(function* () {
    const layout = layoutOf(worktree);
    if (yield* needsLock(worktree)) {
      yield* lockWorktree(layout, "brief");
      const reason = yield* Effect.catchTag(pendingWork(worktree), "Discarded", () => Effect.undefined);
      if (reason !== undefined) return reason;
    }
    if (!dryRun) yield* remove(layout);
    return undefined;
  }).pipe(
    Effect.scoped,
    Effect.catchTag("Discarded", () => Effect.undefined),
    withPublicErrors,
  );

/** Whether the worktree holds work that the user was never given, ignored files too. True in doubt, and during a run. */
export const hasPendingWork = (worktree: Worktree): Effect.Effect<boolean, never, Sandbox> =>
  discardUnlessPending(worktree, { dryRun: true }).pipe(
    Effect.map((reason) => reason !== undefined),
    Effect.orElseSucceed(() => true),
  );

const pendingWork = Effect.fnUntraced(function* (
  worktree: Worktree,
): GitSteps<string | undefined, CaptureError | Discarded | InvalidRequest> {
  const layout = layoutOf(worktree);
  const { state, leftOut } = yield* capture(worktree, yield* readState(layout));
  if (state.result !== (state.applied ?? state.start) && state.result !== state.committed) {
    return `Its change was neither applied nor discarded: ${layout.tree}`;
  }
  if (yield* onDisk("read the worktree", () => lstatIfThere(layout.undoLog))) {
    return `An apply of it did not end. Apply it again, or discard it: ${layout.tree}`;
  }
  const [first, ...others] = summarize(leftOut).filter(isWork);
  const names = first && `${oneLine(first.path, 200)}${others.length > 0 ? ` and ${others.length} more` : ""}`;
  return names && `It has the only copy of ${names}, which the agent wrote and its change leaves out: ${layout.tree}`;
});

/** False for a folder that is empty or gone. The path comes from a stored record, so any other must look like ours. */
const needsLock = Effect.fnUntraced(function* (
  worktree: Worktree,
): Effect.fn.Return<boolean, FileError | InvalidRequest> {
  const { folder, tree, state, discarded } = layoutOf(worktree);
  const isOurs = yield* onDisk(
    "read the worktree",
    async () => (await lstatIfThere(state)) ?? (await lstatIfThere(discarded)),
  );
  if (isOurs && worktree.path === tree) return true;
  if (!(yield* onDisk("read the worktree", () => unlessMissing(readdir(folder))))?.length) return false;
  const message = `${worktree.path} does not look like a worktree of ours, so it was not removed.`;
  return yield* new InvalidRequest({ message, hint: `If it is one, delete ${folder} by hand.` });
});

/** It needs no free space. The `discarded` file goes last, so that a discard that is killed can be repeated. */
const remove = (layout: Layout): Effect.Effect<void, FileError> =>
  onDisk("remove the worktree", async () => {
    await unlessMissing(rename(layout.state, layout.discarded));
    for (const folder of [layout.tree, layout.view, layout.cache, layout.backup, layout.folder]) {
      await removeTree(folder);
    }
  });
