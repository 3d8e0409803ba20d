// What jobs build write runs from. It carries no compatibility promise.
export { changeWorktree, movedTo } from "./run/steps.ts";
