// What this project's own packages share. It carries no compatibility promise.
export { CONVENTION_FILES } from "./conventions.ts";
export { refuseInsideSandbox } from "./enclosure/agent-shell.ts";
export { type GitOptions, git } from "./git/index.ts";
export { projectRoot } from "./policy/repository.ts";
export { type ProductDirs, productDirs } from "./product-dirs.ts";
