import { dirname, join } from "node:path";
import type { DispatchOptions, WriteGrant } from "@pi-cli-subagent/core";
import { type Adapter, type Outcome, Registry, type RunRequest } from "@pi-cli-subagent/core";
import { checkRun, placeRun, runAgent, runAlone } from "@pi-cli-subagent/core/internal";
import { type PluginHost, type PluginHostOptions, pluginHostLayer } from "@pi-cli-subagent/plugin-host";
import { createWorktree } from "@pi-cli-subagent/worktree";
import * as Effect from "effect/Effect";
import { PROJECT_ROOT } from "./make-world.ts";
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

/** Where `runWriting` keeps its worktree. The agent sees it at the repository's own path, where the fence allows. */
export const treeOf = ({ home }: TestWorld): string => join(home, ".local/state/subagent/worktrees/one/tree");

/** One run in write mode, in a worktree that the product makes. */
export const runWriting = (
  world: TestWorld,
  adapter: Adapter,
  request: Partial<RunRequest>,
  options?: DispatchOptions,
): Promise<Outcome> =>
  createWorktree({ cwd: world.repo, folder: dirname(treeOf(world)) }).pipe(
    Effect.flatMap((worktree) =>
      dispatchWriting({ agent: adapter.name, task: "Change it.", cwd: worktree.cwd, ...request }, worktree, options),
    ),
    Effect.provide(world.layer(adapter)),
    Effect.runPromise,
  );

/** As `dispatch`, in write mode: the agent's step alone, in a worktree that the test has made. */
export const dispatchWriting = Effect.fnUntraced(function* (
  request: RunRequest,
  worktree: WriteGrant,
  options: DispatchOptions = {},
) {
  const checked = yield* checkRun(request, options.format, "write");
  const placement = yield* placeRun(checked, { ...worktree, cwd: request.cwd });
  return yield* runAlone(checked, options, (run) => runAgent(run, { ...checked, placement }));
});
