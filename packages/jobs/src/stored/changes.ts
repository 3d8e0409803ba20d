import { InvalidRequest, type Sandbox } from "@pi-cli-subagent/core";
import type * as Worktrees from "@pi-cli-subagent/worktree";
import * as Effect from "effect/Effect";
import type { CallError } from "../result.ts";
import { findRun } from "./history.ts";
import { notesOf } from "./notes.ts";

const withWorktree = Effect.fnUntraced(function* <A, E>(
  id: string,
  act: (worktrees: typeof Worktrees, worktree: Worktrees.Worktree) => Effect.Effect<A, E, Sandbox>,
): Effect.fn.Return<A, E | CallError, Sandbox> {
  const record = yield* findRun(id);
  const { worktree } = yield* notesOf(record);
  if (worktree) return yield* act(yield* Effect.promise(() => import("@pi-cli-subagent/worktree")), worktree);
  const message = `Run ${record.entry.id} was read-only, so it has no change.`;
  return yield* new InvalidRequest({ message, hint: "`subagent implement` lets an agent write, in a worktree." });
});

export const diff = (
  id: string,
  options?: Worktrees.ChangeOptions,
): Effect.Effect<Worktrees.Change, CallError, Sandbox> =>
  withWorktree(id, ({ changeOf }, worktree) => changeOf(worktree, options));

export const apply = (
  id: string,
  options?: Worktrees.ChangeOptions,
): Effect.Effect<Worktrees.Applied, CallError | Worktrees.ApplyConflict, Sandbox> =>
  withWorktree(id, ({ applyChange }, worktree) => applyChange(worktree, options));

export const discard = (id: string): Effect.Effect<void, CallError, Sandbox> =>
  withWorktree(id, ({ discardWorktree }, worktree) => discardWorktree(worktree));
