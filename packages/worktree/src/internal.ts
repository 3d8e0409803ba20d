// What jobs build write runs from. It carries no compatibility promise.
export { captureChange } from "./change.ts";
export { asToolCall } from "./run/commands.ts";
export { checkRetries } from "./run/retry.ts";
export { runShell } from "./run/shell.ts";
export { changeWorktree, movedTo } from "./run/steps.ts";
export { statOf } from "./stat.ts";
