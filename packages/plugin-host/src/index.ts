export type {
  ApiKey,
  JsonLine,
  Mode,
  Outcome,
  Run,
  RunEvent,
  ScriptedSetup,
  ScriptedTarget,
} from "@pi-cli-subagent/core";
export * from "./api.ts";
export { toAdapter } from "./bridge/adapter.ts";
export { PluginHost, type PluginHostOptions, type PluginStatus, pluginHostLayer } from "./host.ts";
export type { Preset } from "./preset.ts";
