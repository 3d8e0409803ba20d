export * from "./locate.ts";
export * from "./output.ts";
export * from "./repository.ts";
export * from "./run.ts";
export { type GitOptions, gitCommand, runGit } from "./spawn.ts";
