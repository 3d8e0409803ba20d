import type { RunError } from "@pi-cli-subagent/core";
import { formatDuration } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Predicate from "effect/Predicate";
import * as Result from "effect/Result";
import type * as Scope from "effect/Scope";
import type { Plugin } from "./api.ts";
import { describeThrown, pluginError } from "./bridge/errors.ts";
import { importPlugin } from "./import.ts";
import { readPlugin } from "./shapes.ts";

/** What came of one entry of `plugins`. A broken plugin keeps as much of its name and agents as could be read. */
export interface Loaded {
  readonly source: string;
  readonly name: string | null;
  readonly agents: ReadonlyArray<string>;
  readonly plugin: Result.Result<Plugin, RunError>;
}

export interface PluginSet {
  /** The plugins in order, up to the first that is `wanted`: a later one cannot hold that one up. */
  readonly loadUntil: (wanted: (loaded: Loaded) => boolean) => Effect.Effect<ReadonlyArray<Loaded>>;
  /** For observers, who cannot wait for a hung plugin before them: a run may be over by then. */
  readonly each: ReadonlyArray<{ readonly source: string; readonly loaded: Effect.Effect<Loaded> }>;
}

/** How long observers wait to learn whether an earlier plugin has the same name. */
const NAME_CHECK_MS = 1000;

/** The user's plugins. All start to load when the first is needed, and none loads twice. */
export const pluginSet = Effect.fnUntraced(function* (
  sources: ReadonlyArray<string>,
  from: string,
  builtIn: ReadonlyArray<string>,
  patienceMs: number,
): Effect.fn.Return<PluginSet, never, Scope.Scope> {
  const scope = yield* Effect.scope;
  // The scope owns each load, so that a caller who gives up does not spoil it for the next.
  const loads = yield* Effect.forEach([...new Set(sources)], (source) =>
    Effect.map(Effect.cached(Effect.forkIn(loadPlugin(source, from, patienceMs), scope)), (start) => ({
      source,
      start: Effect.uninterruptible(start),
    })),
  );

  const loadUntil: PluginSet["loadUntil"] = Effect.fnUntraced(function* (wanted) {
    const done: Loaded[] = [];
    for (const fiber of yield* Effect.forEach(loads, ({ start }) => start)) {
      const loaded = refuseRepeats(yield* Fiber.join(fiber), done, builtIn);
      done.push(loaded);
      if (wanted(loaded)) break;
    }
    return done;
  });

  const each = loads.map(({ source, start }) => ({
    source,
    loaded: loadUntil((loaded) => loaded.source === source).pipe(
      Effect.timeoutOrElse({ duration: NAME_CHECK_MS, orElse: () => Effect.succeed([]) }),
      Effect.flatMap((inOrder) => {
        const last = inOrder.at(-1);
        return last ? Effect.succeed(last) : Effect.flatMap(start, Fiber.join);
      }),
    ),
  }));
  return { loadUntil, each };
});

const loadPlugin = (source: string, from: string, patienceMs: number): Effect.Effect<Loaded> =>
  Effect.tryPromise({
    try: async () => checkPlugin(source, await importPlugin(source, from)),
    catch: (thrown) => `could not be loaded: ${describeThrown(thrown)}`,
  }).pipe(
    Effect.timeoutOrElse({
      duration: patienceMs,
      orElse: () => Effect.fail(`did not finish loading within ${formatDuration(patienceMs)}.`),
    }),
    Effect.catch((problem) => Effect.succeed(refuse({ source, name: null, agents: [] }, problem))),
  );

const refuse = (
  known: Omit<Loaded, "plugin">,
  problem: string,
  kind: RunError["kind"] = "agent-not-found",
): Loaded => ({
  ...known,
  plugin: Result.fail(pluginError(known.source, problem, kind)),
});

const nameOf = (value: unknown): ReadonlyArray<string> =>
  Predicate.hasProperty(value, "name") && Predicate.isString(value.name) ? [value.name] : [];

const checkPlugin = (source: string, value: unknown): Loaded => {
  if (!Predicate.isObject(value)) {
    const problem = "needs a default export that is an object: { apiVersion: 1, name, adapters, observers }.";
    return refuse({ source, name: null, agents: [] }, problem);
  }
  const { apiVersion, adapters } = value;
  const known = {
    source,
    name: nameOf(value)[0] ?? null,
    agents: Array.isArray(adapters) ? adapters.flatMap(nameOf) : [],
  };
  if (apiVersion !== 1) {
    const has = apiVersion === undefined ? "no apiVersion" : `apiVersion ${JSON.stringify(apiVersion)}`;
    return refuse(known, `has ${has}, and this release takes apiVersion 1.`, "incompatible-version");
  }
  return Result.match(readPlugin(value), {
    onSuccess: (plugin) => ({ ...known, plugin: Result.succeed(plugin) }),
    onFailure: (problem) => refuse(known, `has the wrong shape: ${problem}`),
  });
};

/** The first to take a name keeps it, so that no plugin can stand in for another agent. */
const refuseRepeats = (loaded: Loaded, earlier: ReadonlyArray<Loaded>, builtIn: ReadonlyArray<string>): Loaded => {
  if (Result.isFailure(loaded.plugin)) return loaded;
  const working = earlier.filter(({ plugin }) => Result.isSuccess(plugin));
  const namesake = working.find(({ name }) => name === loaded.name);
  if (namesake) return refuse(loaded, `repeats the name "${loaded.name}" of the plugin "${namesake.source}".`);
  for (const [index, agent] of loaded.agents.entries()) {
    const owner = loaded.agents.indexOf(agent) < index ? loaded : working.find(({ agents }) => agents.includes(agent));
    if (owner || builtIn.includes(agent)) {
      return refuse(loaded, `repeats the agent "${agent}", which ${owner ? `"${owner.source}" has` : "is built in"}.`);
    }
  }
  return loaded;
};
