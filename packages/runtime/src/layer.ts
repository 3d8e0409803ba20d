import { dirname, join } from "node:path";
import { type InvalidRequest, type Registry, Sandbox } from "@pi-cli-subagent/core";
import { type PluginHost, type Preset, pluginHostLayer } from "@pi-cli-subagent/plugin-host";
import { productDirs } from "@pi-cli-subagent/sandbox-env/internal";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { type LoadedSettings, loadSettings, type SettingsSource } from "./settings/load.ts";
import type { AgentSettings } from "./settings/schema.ts";

export interface SubagentOptions extends SettingsSource {
  /** The user's variables, from which the allowlist picks. Default: `process.env`. */
  readonly env?: Readonly<Record<string, string | undefined>> | undefined;
}

/** This user's settings, and the folders that hold their runs. */
export class User extends Context.Service<
  User,
  {
    readonly options: SubagentOptions;
    readonly home: string;
    readonly settings: LoadedSettings;
    readonly runs: string;
    readonly worktrees: string;
    readonly snapshots: string;
  }
>()("@pi-cli-subagent/runtime/User") {}

export type Services = Sandbox | Registry | PluginHost | User;

/** Each is loaded when it is first asked for. */
const BUILT_IN = {
  codex: async () => (await import("@pi-cli-subagent/adapter-codex")).codex,
  claude: async () => (await import("@pi-cli-subagent/adapter-claude")).claude,
  gemini: async () => (await import("@pi-cli-subagent/adapter-gemini")).gemini,
  acp: async () => (await import("@pi-cli-subagent/adapter-acp")).acp,
};

/** Everything that depends on the settings. */
export const userLayer = (
  options: SubagentOptions,
): Layer.Layer<Registry | PluginHost | User, InvalidRequest, Sandbox> =>
  Layer.unwrap(
    Effect.gen(function* () {
      const { host } = yield* Sandbox;
      const settings = yield* loadSettings(host, options);
      const { state } = productDirs(host);
      const { plugins = [], agents = {} } = settings.values;
      const presets = Object.fromEntries(Object.entries(agents).map(([name, agent]) => [name, presetOf(agent)]));
      return Layer.merge(
        pluginHostLayer({ builtIn: BUILT_IN, plugins, presets, from: dirname(settings.file) }),
        Layer.succeed(User, {
          options,
          home: host.home,
          settings,
          runs: join(state, "runs"),
          worktrees: join(state, "worktrees"),
          snapshots: join(state, "snapshots"),
        }),
      );
    }),
  );

const presetOf = ({ command, ...agent }: AgentSettings): Preset => ({
  ...agent,
  command: typeof command === "string" ? [command] : command,
});
