export { type Child, type Collected, collect, type ExitStatus } from "./child.ts";
export { spawnGroup } from "./group.ts";
export { type Command, sendSignal, spawnTree, type Tree } from "./tree.ts";
