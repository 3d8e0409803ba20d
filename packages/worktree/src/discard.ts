import { readdir } from "node:fs/promises";
import { InvalidRequest, type RunError, type Sandbox } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import { undoKilledApply } from "./apply/undo.ts";
import { capture } from "./capture.ts";
import { look, onDisk, removeTree, unlessMissing } from "./files.ts";
import { lock } from "./lock.ts";
import { readState, VACANT, writeState } from "./state.ts";
import { type Layout, layoutOf, type Worktree } from "./worktree.ts";

/** Removes the worktree and its change. The user's repository never knew of it, and need not exist. */
export const discardWorktree = (worktree: Worktree): Effect.Effect<void, InvalidRequest | RunError> =>
  Effect.gen(function* () {
    const layout = layoutOf(worktree);
    if (yield* isEmpty(layout)) return yield* onDisk("remove the worktree", () => removeTree(layout.folder));
    // The path comes from a stored record, and what follows removes a folder whole.
    if (worktree.path !== layout.tree || !(yield* onDisk("read the worktree", () => look(layout.state)))) {
      if (yield* isEmpty(layout)) return;
      const message = `${worktree.path} does not look like a worktree of ours, so it was not removed.`;
      return yield* new InvalidRequest({ message, hint: `If it is one, delete ${layout.folder} by hand.` });
    }
    yield* lock(layout, "brief");
    yield* undoKilledApply(worktree);
    yield* writeState(layout, VACANT);
    // The state goes last, so that a discard that is killed can be repeated.
    yield* onDisk("remove the worktree", async () => {
      for (const folder of [layout.tree, layout.view, layout.cache, layout.folder]) await removeTree(folder);
    });
  }).pipe(
    Effect.scoped,
    Effect.catchTag("Discarded", () => Effect.void),
  );

const isEmpty = ({ folder }: Layout): Effect.Effect<boolean, RunError> =>
  onDisk("read the worktree", async () => !(await unlessMissing(readdir(folder)))?.length);

/** Whether the worktree holds a change that was neither applied nor discarded. In doubt, and during a run, it does. */
export const hasPendingWork = (worktree: Worktree): Effect.Effect<boolean, never, Sandbox> =>
  Effect.gen(function* () {
    const layout = layoutOf(worktree);
    if (yield* isEmpty(layout)) return false;
    yield* lock(layout, "brief");
    const { start, applied, result } = yield* capture(worktree, yield* readState(layout));
    return result !== (applied ?? start);
  }).pipe(
    Effect.scoped,
    Effect.catch((error) => Effect.succeed(error._tag !== "Discarded")),
  );
