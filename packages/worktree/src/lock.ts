// The two locks of write mode, and what the user is told when one cannot be taken.

import { join } from "node:path";
import { InvalidRequest } from "@pi-cli-subagent/core";
import { acquireLock, FileError, type LockUse } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { Discarded, readState, type State } from "./state.ts";
import type { Layout } from "./worktree.ts";

/** Locks a worktree. On a full disk it gives `full` once nobody else holds the lock, and nobody can take it then. */
export const lockUnlessDiskFull = Effect.fnUntraced(function* (
  layout: Layout,
  use: LockUse,
): Effect.fn.Return<"taken" | "full", InvalidRequest | FileError | Discarded, Scope.Scope> {
  const result = yield* acquireLock(layout.lock, use);
  if (result === "gone") return yield* new Discarded();
  if (result !== "held") return result;
  return yield* new InvalidRequest({
    message: `The worktree ${layout.tree} is in use by a run or another command.`,
    hint: "Wait for it with `subagent wait`, or stop it with `subagent cancel`.",
  });
});

export const lockWorktree = (
  layout: Layout,
  use: LockUse,
): Effect.Effect<void, InvalidRequest | FileError | Discarded, Scope.Scope> =>
  Effect.flatMap(lockUnlessDiskFull(layout, use), (result) =>
    result === "taken"
      ? Effect.void
      : diskFull(layout.tree, "The work is kept there. Free some space, or drop it all with `subagent discard`."),
  );

/** Locks a worktree that must still exist, and reads its state. */
export const lockAndReadState = (
  layout: Layout,
  use: LockUse,
): Effect.Effect<State, InvalidRequest | FileError, Scope.Scope> => {
  const message = `The worktree ${layout.tree} was discarded, and its change with it.`;
  return Effect.andThen(lockWorktree(layout, use), readState(layout)).pipe(
    Effect.catchTag("Discarded", () => new InvalidRequest({ message, hint: "Start again with `subagent implement`." })),
  );
};

/** Locks one of the user's repositories. The lock is in its tree, so every path to it and every state folder meet it. */
export const lockRepository = Effect.fnUntraced(function* (
  root: string,
): Effect.fn.Return<void, InvalidRequest | FileError, Scope.Scope> {
  const path = join(root, ".subagent-lock");
  const result = yield* acquireLock(path, "brief");
  if (result === "full") return yield* diskFull(root, "Nothing was changed. Free some space, and try again.");
  if (result === "taken") return;
  return yield* new InvalidRequest({
    message: result === "gone" ? `The repository ${root} is no longer there.` : `Another apply is writing to ${root}.`,
    hint: `Nothing was changed. Try again${result === "gone" ? "" : `, or delete ${path} if no apply is running`}.`,
  });
});

const diskFull = (folder: string, hint: string): FileError =>
  new FileError({ message: `There is no space left on the disk of ${folder}.`, hint, code: "ENOSPC" });
