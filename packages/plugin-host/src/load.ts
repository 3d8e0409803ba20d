import type { RunError } from "@pi-cli-subagent/core";
import { formatDuration } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Predicate from "effect/Predicate";
import * as Result from "effect/Result";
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

export const loadPlugin = (source: string, from: string, patienceMs: number): Effect.Effect<Loaded> =>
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
export const refuseRepeats = (
  loaded: Loaded,
  earlier: ReadonlyArray<Loaded>,
  builtIn: ReadonlyArray<string>,
): Loaded => {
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
