import { type Adapter, InvalidRequest, Registry, RunError } from "@pi-cli-subagent/core";
import { unknownAgent } from "@pi-cli-subagent/core/internal";
import { messageOf } from "@pi-cli-subagent/system";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Result from "effect/Result";
import type * as Scope from "effect/Scope";
import type { PluginAdapter } from "./api.ts";
import { HOOK_TIMEOUT_MS, toAdapter } from "./bridge/adapter.ts";
import { type Loaded, pluginSet } from "./load.ts";
import { type Notify, observe } from "./observe.ts";
import { applyPreset, type Preset } from "./preset.ts";

/** A built-in adapter that is written like a plugin's says so with `apiVersion`. */
export type BuiltIn = Adapter | (PluginAdapter & { readonly apiVersion: 1 });

export interface PluginHostOptions {
  readonly builtIn: Readonly<Record<string, () => Promise<BuiltIn>>>;
  /** Built-in agents that give way to a plugin's of the same name. */
  readonly fallbacks?: Readonly<Record<string, () => Promise<BuiltIn>>> | undefined;
  /** Paths and package names, from the user's settings. */
  readonly plugins: ReadonlyArray<string>;
  /** The settings' folder. */
  readonly from: string;
  readonly presets: Readonly<Record<string, Preset>>;
  /** How long a plugin may take to load, or to return from a hook. Default: 15 seconds. */
  readonly patienceMs?: number | undefined;
}

export interface PluginStatus {
  readonly source: string;
  readonly name: string | null;
  readonly agents: ReadonlyArray<string>;
  readonly problem: string | null;
}

export class PluginHost extends Context.Service<
  PluginHost,
  {
    /** Loads every plugin. */
    readonly plugins: Effect.Effect<ReadonlyArray<PluginStatus>>;
    /** One for each run. Closing its scope waits a few seconds at most for the observers to catch up. */
    readonly observer: Effect.Effect<Notify, never, Scope.Scope>;
  }
>()("@pi-cli-subagent/plugin-host/PluginHost") {}

/** Adapters for a protocol: no agent until a preset names a command. */
const PROTOCOLS = ["acp"];

/** Building it loads nothing. */
export const pluginHostLayer = (options: PluginHostOptions): Layer.Layer<Registry | PluginHost> =>
  Layer.effectContext(
    Effect.gen(function* () {
      const { from, patienceMs = HOOK_TIMEOUT_MS } = options;
      const builtIn = new Map(Object.entries(options.builtIn));
      const fallbacks = new Map(Object.entries(options.fallbacks ?? {}));
      const presets = new Map(Object.entries(options.presets));
      const { loadUntil, each } = yield* pluginSet(options.plugins, from, [...builtIn.keys()], patienceMs);
      const all = loadUntil(() => false);

      const names = Effect.map(all, (loaded) => [
        ...new Set([
          ...[...builtIn.keys()].filter((name) => !PROTOCOLS.includes(name)),
          ...fallbacks.keys(),
          ...presets.keys(),
          ...loaded.flatMap(({ plugin, agents }) => (Result.isSuccess(plugin) ? agents : [])),
        ]),
      ]);

      const adapterNamed = Effect.fnUntraced(function* (name: string): Effect.fn.Return<Adapter | undefined, RunError> {
        const load = builtIn.get(name);
        if (load) return yield* loadBuiltIn(name, load);
        const has = ({ agents }: Loaded): boolean => agents.includes(name);
        const owner = (yield* loadUntil((loaded) => has(loaded) && Result.isSuccess(loaded.plugin))).findLast(has);
        const fallback = fallbacks.get(name);
        if (!owner) return fallback && (yield* loadBuiltIn(name, fallback));
        const plugin = yield* Effect.fromResult(owner.plugin);
        const plain = plugin.adapters?.find((adapter) => adapter.name === name);
        return plain && toAdapter(plain, { plugin: plugin.name, patienceMs });
      });

      const get = Effect.fnUntraced(function* (name: string): Effect.fn.Return<Adapter, InvalidRequest | RunError> {
        const preset = presets.get(name);
        const baseName = preset?.adapter ?? name;
        if (PROTOCOLS.includes(baseName) && !preset?.command) return yield* needsCommand(name, baseName);
        const base = yield* adapterNamed(baseName);
        if (!base) return yield* notFound(name, preset && baseName, yield* names, yield* all);
        // What the settings say of an adapter itself, such as where it is installed, holds for its presets too.
        const own = baseName === name ? undefined : presets.get(baseName);
        const adjusted = own && (own.adapter ?? baseName) === baseName ? applyPreset(base, baseName, own) : base;
        return preset ? applyPreset(adjusted, name, preset) : adjusted;
      });

      return Context.make(Registry, { names, get }).pipe(
        Context.add(PluginHost, {
          plugins: Effect.map(all, (loaded) => loaded.map(statusOf)),
          observer: observe(each),
        }),
      );
    }),
  );

const loadBuiltIn = (name: string, load: () => Promise<BuiltIn>): Effect.Effect<Adapter, RunError> =>
  Effect.tryPromise({
    try: () => load().then((adapter) => ("apiVersion" in adapter ? toAdapter(adapter) : adapter)),
    catch: (error) =>
      new RunError({
        kind: "agent-not-found",
        message: `The adapter for ${name} could not be loaded: ${messageOf(error)}`,
        hint: "Install pi-cli-subagent again.",
      }),
  });

const statusOf = ({ plugin, ...known }: Loaded): PluginStatus => ({
  ...known,
  problem: Result.isFailure(plugin) ? plugin.failure.message : null,
});

const needsCommand = (name: string, protocol: string): InvalidRequest =>
  new InvalidRequest({
    message: `"${name}" has no command: ${protocol} is a protocol, not an agent.`,
    hint: `Name one under \`agents\` in the settings: "mine": { "adapter": "${protocol}", "command": ["my-agent", "--acp"] }.`,
  });

/** A plugin that did not load cannot say which agents it has, so each is named as a suspect. */
const notFound = (
  name: string,
  presetAdapter: string | undefined,
  names: ReadonlyArray<string>,
  loaded: ReadonlyArray<Loaded>,
): InvalidRequest | RunError => {
  const problems = loaded.flatMap((plugin) => statusOf(plugin).problem ?? []);
  const withProblems = (message: string): string => [message, ...problems].join(" ");
  if (presetAdapter === undefined) {
    const { message, hint } = unknownAgent(name, names);
    return new InvalidRequest({ message: withProblems(message), hint });
  }
  return new RunError({
    kind: "agent-not-found",
    message: withProblems(`The agent "${name}" needs an adapter named "${presetAdapter}", and there is none.`),
    hint: "Set its `adapter` in the settings to a built-in adapter or a plugin's. Another preset will not do.",
  });
};
