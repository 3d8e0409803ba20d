import type { Registry, Sandbox } from "@pi-cli-subagent/core";
import type { PluginHost } from "@pi-cli-subagent/plugin-host";
import * as Context from "effect/Context";
import type { Settings } from "./settings.ts";

/** Settings whose paths are absolute. */
export interface LoadedSettings {
  readonly values: Settings;
  /** Where they are, or would be. Plugins are found from its folder. */
  readonly file: string;
  readonly exists: boolean;
}

export interface SettingsSource {
  /** A settings file, in place of the user's. */
  readonly config?: string | undefined;
  /** The settings themselves, in place of any file. Relative paths start from the user's settings folder. */
  readonly settings?: Settings | undefined;
}

export interface SubagentOptions extends SettingsSource {
  /** The user's variables, from which the allowlist picks. Default: `process.env`. */
  readonly env?: Readonly<Record<string, string | undefined>> | undefined;
}

/** This user's settings, as one call read them. */
export class User extends Context.Service<
  User,
  { readonly options: SubagentOptions; readonly home: string; readonly settings: LoadedSettings }
>()("@pi-cli-subagent/runtime/User") {}

/** What a job needs. Reading or ending a stored run needs only `Sandbox`, so no typo in the settings can stop that. */
export type Services = Sandbox | Registry | PluginHost | User;
