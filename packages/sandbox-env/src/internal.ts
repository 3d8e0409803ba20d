// What this project's own packages share. It carries no compatibility promise.
export { DEPTH_VARIABLE, depthOf, plainVariables } from "./allowlist.ts";
export { findNode } from "./containment/launch.ts";
export { type ConventionFile, gatherConventions } from "./convention-files.ts";
export { refuseInsideSandbox } from "./enclosure/agent-shell.ts";
export { type ProductDirs, productDirs } from "./product-dirs.ts";
