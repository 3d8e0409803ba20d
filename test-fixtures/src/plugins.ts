import { chmodSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Adapter, type Outcome, Registry, type RunRequest } from "@pi-cli-subagent/core";
import { executeRun, prepareRun } from "@pi-cli-subagent/core/internal";
import { type PluginHost, type PluginHostOptions, pluginHostLayer } from "@pi-cli-subagent/plugin-host";
import * as Effect from "effect/Effect";
import { PROJECT_ROOT, type World } from "./make-world.ts";
import type { TestWorld } from "./world.ts";

/** Runs an effect under a plugin host that has only what `options` give it. */
export const withHost = <A, E>(
  options: Partial<PluginHostOptions>,
  effect: Effect.Effect<A, E, Registry | PluginHost>,
): Promise<A> => {
  const layer = pluginHostLayer({ builtIn: {}, plugins: [], from: PROJECT_ROOT, presets: {}, ...options });
  return Effect.runPromise(Effect.provide(effect, layer));
};

export const agentNamed = (name: string, options: Partial<PluginHostOptions>): Promise<Adapter> =>
  withHost(
    options,
    Registry.use(({ get }) => get(name)),
  );

/** Makes this a machine on which bubblewrap cannot start. */
export const breakFence = (world: World): void => {
  world.write({ "~/broken/bwrap": "#!/bin/sh\necho 'No permissions to create a namespace' >&2\nexit 1\n" });
  chmodSync(join(world.home, "broken/bwrap"), 0o755);
  world.env.PATH = [join(world.home, "broken"), world.env.PATH].join(delimiter);
};

/** One run in write mode, in a new worktree at `<root>/tree`. */
export const runWriting = (world: TestWorld, adapter: Adapter, request: Partial<RunRequest>): Promise<Outcome> => {
  const path = join(world.root, "tree");
  world.git("worktree", "add", "-q", "--detach", path);
  const whole = { agent: adapter.name, task: "Change it.", cwd: path, ...request };
  const run = Effect.flatMap(prepareRun(whole, { worktree: { path, origin: world.repo } }), (run) => executeRun(run));
  return Effect.runPromise(Effect.provide(run, world.layer(adapter)));
};

/** A seeded stream of JSON values, mostly made of these keys and words. */
export const fuzzer = (seed: number, keys: ReadonlyArray<string>, words: ReadonlyArray<string>) => {
  let state = seed;
  const below = (limit: number): number => {
    state = (state * 48_271) % 2_147_483_647;
    return state % limit;
  };
  const oneOf = <A>(values: ReadonlyArray<A>): A => values[below(values.length)] as A;
  const object = (depth = 0): Record<string, unknown> =>
    Object.fromEntries(Array.from({ length: below(8) }, () => [oneOf([...keys, "__proto__"]), value(depth + 1)]));
  const value = (depth: number): unknown => {
    const shape = below(depth > 3 ? 2 : 4);
    if (shape === 0) return oneOf([null, true, 0, 7, -1, 1.5, 1e308, "", "\0", "\ud800", "constructor"]);
    if (shape === 1) return oneOf(words);
    return shape === 2 ? object(depth) : Array.from({ length: below(3) }, () => value(depth + 1));
  };
  return { oneOf, object };
};
