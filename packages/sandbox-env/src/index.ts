export { type ConfineOptions, confine } from "./confine.ts";
export { type SandboxOptions, sandboxLayer } from "./layer.ts";
