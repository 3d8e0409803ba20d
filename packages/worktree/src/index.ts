export { type Applied, applyChange } from "./apply/apply.ts";
export { ApplyConflict } from "./apply/conflict.ts";
export { type Change, type ChangedFile, changeOf } from "./change.ts";
export { createWorktree, type WorktreeSpec } from "./create.ts";
export { discardUnlessPending, discardWorktree, hasPendingWork } from "./discard.ts";
export type { LeftOut } from "./left-out/find.ts";
export type { ChangeOptions } from "./left-out/include.ts";
export { type ImplementOptions, implement } from "./run/implement.ts";
export { Worktree } from "./worktree.ts";
