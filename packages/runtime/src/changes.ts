import { InvalidRequest } from "@pi-cli-subagent/core";
import type * as Worktrees from "@pi-cli-subagent/worktree";
import * as Effect from "effect/Effect";
import { findRun } from "./history.ts";
import { notesOf } from "./jobs/notes.ts";
import type { CallError } from "./jobs/planned.ts";
import type { Services } from "./layer.ts";

const withWorktree = Effect.fnUntraced(function* <A, E>(
  id: string,
  act: (worktrees: typeof Worktrees, worktree: Worktrees.Worktree) => Effect.Effect<A, E, Services>,
): Effect.fn.Return<A, E | CallError, Services> {
  const record = yield* findRun(id);
  const { worktree } = yield* notesOf(record);
  if (worktree) return yield* act(yield* Effect.promise(() => import("@pi-cli-subagent/worktree")), worktree);
  const message = `Run ${record.entry.id} was read-only, so it has no change.`;
  return yield* new InvalidRequest({ message, hint: "`subagent implement` lets an agent write, in a worktree." });
});

export const diff = (
  id: string,
  options?: Worktrees.ChangeOptions,
): Effect.Effect<Worktrees.Change, CallError, Services> =>
  withWorktree(id, ({ changeOf }, worktree) => changeOf(worktree, options));

export const apply = (
  id: string,
  options?: Worktrees.ChangeOptions,
): Effect.Effect<Worktrees.Applied, CallError | Worktrees.ApplyConflict, Services> =>
  withWorktree(id, ({ applyChange }, worktree) => applyChange(worktree, options));

export const discard = (id: string): Effect.Effect<void, CallError, Services> =>
  withWorktree(id, ({ discardWorktree }, worktree) => discardWorktree(worktree));
