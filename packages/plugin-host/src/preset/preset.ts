import type { ScriptedSetup, Variables } from "@pi-cli-subagent/core";

/** An agent in the settings: an adapter under a name, with what this user's CLI needs. */
export interface Preset {
  /** A built-in adapter or a plugin's. Default: the one that has the preset's name. */
  readonly adapter?: string | undefined;
  readonly command?: readonly [string, ...string[]] | undefined;
  /** A value may hold `{sessionDir}`, `{tmpDir}` or `{random}`, which is a new secret for each run. */
  readonly env?: Variables | undefined;
  readonly loginEnv?: ReadonlyArray<string> | undefined;
  /** Absolute paths. */
  readonly stateDirs?: ReadonlyArray<string> | undefined;
  /** Names to hide in the working folder and each one above it, but the home folder. A JSON file reads as `{}`. */
  readonly masks?: ReadonlyArray<string> | undefined;
  /** Shows the file `from`, an absolute path, at `to` in the session folder. Read-only unless it is in `stateDirs`. */
  readonly loginFiles?: ReadonlyArray<{ readonly from: string; readonly to: string }> | undefined;
  /** How `verify` points the CLI at a scripted model. A value may hold `{url}`, `{key}` or `{home}`. */
  readonly scripted?: ScriptedSetup | undefined;
}

/** Replaces each `{name}` that `values` has, and leaves other braces alone. */
export const fill = (templates: Variables | undefined, values: Variables): Variables =>
  Object.fromEntries(
    Object.entries(templates ?? {}).map(([name, template]) => [
      name,
      template.replace(/\{(\w+)\}/g, (whole, key: string) => (Object.hasOwn(values, key) && values[key]) || whole),
    ]),
  );

export const filterByValue = (variables: Variables | undefined, holds: (value: string) => boolean): Variables =>
  Object.fromEntries(Object.entries(variables ?? {}).filter(([, value]) => holds(value)));
