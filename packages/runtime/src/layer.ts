import { dirname } from "node:path";
import { type InvalidRequest, type Registry, Sandbox } from "@pi-cli-subagent/core";
import { type AgentSettings, type SubagentOptions, User } from "@pi-cli-subagent/jobs";
import { type PluginHost, type Preset, pluginHostLayer } from "@pi-cli-subagent/plugin-host";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { loadSettings } from "./settings.ts";

/** Each is loaded when it is first asked for. */
const BUILT_IN = {
  codex: async () => (await import("@pi-cli-subagent/adapter-codex")).codex,
  claude: async () => (await import("@pi-cli-subagent/adapter-claude")).claude,
  gemini: async () => (await import("@pi-cli-subagent/adapter-gemini")).gemini,
  acp: async () => (await import("@pi-cli-subagent/adapter-acp")).acp,
};

/** These were the user's to define before they were built in, so a plugin's agent of the same name comes first. */
const FALLBACKS = {
  opencode: async () => (await import("@pi-cli-subagent/adapter-acp")).opencode,
  copilot: async () => (await import("@pi-cli-subagent/adapter-acp")).copilot,
};

/** Everything that depends on the settings. */
export const userLayer = (
  options: SubagentOptions,
): Layer.Layer<Registry | PluginHost | User, InvalidRequest, Sandbox> =>
  Layer.unwrap(
    Effect.gen(function* () {
      const { host } = yield* Sandbox;
      const settings = yield* loadSettings(host, options);
      const { plugins = [], agents = {} } = settings.values;
      const presets = Object.fromEntries(Object.entries(agents).map(([name, agent]) => [name, presetOf(agent)]));
      return Layer.merge(
        pluginHostLayer({ builtIn: BUILT_IN, fallbacks: FALLBACKS, plugins, presets, from: dirname(settings.file) }),
        Layer.succeed(User, { options, home: host.home, settings }),
      );
    }),
  );

const presetOf = ({ command, ...agent }: AgentSettings): Preset => ({
  ...agent,
  command: typeof command === "string" ? [command] : command,
});
