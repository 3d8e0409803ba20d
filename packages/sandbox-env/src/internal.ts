// What this project's own packages share. It carries no compatibility promise.
export { type ConventionFile, gatherConventions } from "./convention-files.ts";
export { refuseInsideSandbox } from "./enclosure/agent-shell.ts";
export { fencedGit } from "./git/fenced.ts";
export { type GitOptions, git } from "./git/index.ts";
export { absoluteGitVariables, type GitLocation, locateRepository } from "./git/locate.ts";
export { projectRoot } from "./policy/repository.ts";
export { type ProductDirs, productDirs } from "./product-dirs.ts";
