export { type Child, type Collected, collect, type ExitStatus } from "./child.ts";
export { type Command, spawnGroup } from "./group.ts";
