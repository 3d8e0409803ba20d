export { type Applied, ApplyConflict, applyChange } from "./apply/apply.ts";
export { type Change, type ChangedFile, changeOf } from "./change.ts";
export { createWorktree, type WorktreeSpec } from "./create.ts";
export { discardWorktree, hasPendingWork } from "./discard.ts";
export { type ImplementOptions, implement } from "./run/implement.ts";
export { Worktree } from "./worktree.ts";
