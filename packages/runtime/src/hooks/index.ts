// Every call loads this file. The rest of the folder loads when a hook runs.
import { Sandbox } from "@pi-cli-subagent/core";
import { ownFault } from "@pi-cli-subagent/core/internal";
import { type CallError, type Services, type SubagentOptions, settingsIn } from "@pi-cli-subagent/jobs";
import { depthOf } from "@pi-cli-subagent/sandbox-env/internal";
import * as Effect from "effect/Effect";
import { userLayer } from "../layer.ts";
import { loadSettings } from "../settings.ts";
import { letGo, skipped } from "./result.ts";
import type { HookListeners, HookOptions, HookResult } from "./types.ts";

export type { HookListeners, HookOptions, HookResult };

/** A git hook fails where a review would. A stop hook never does, not even on broken settings. */
export const runHook = (
  source: SubagentOptions,
  options: HookOptions,
  listeners: HookListeners = {},
): Effect.Effect<HookResult, CallError, Sandbox> => {
  const run: Effect.Effect<HookResult, CallError, Services> = Effect.flatMap(
    Effect.promise(() => import("./run.ts")),
    ({ checkAndRun }) => checkAndRun(options, listeners),
  );
  const withSettings = Effect.provide(run, userLayer(source), { local: true });
  if (options.hook !== "stop") return withSettings;
  // An agent that we started may have the user's hooks, and its review would start another.
  return Sandbox.use(({ host }) => (depthOf(host) > 0 ? Effect.succeed(skipped()) : withSettings)).pipe(
    Effect.catch((error) => Effect.succeed(letGo(error))),
    Effect.catchDefect((defect) => Effect.succeed(letGo(ownFault(defect)))),
  );
};

/** Whether the settings turn the stop review on in a folder. Broken settings do not. It loads no plugin. */
export const wantsStopReview = (options: SubagentOptions, cwd: string): Effect.Effect<boolean, never, Sandbox> =>
  Sandbox.use(({ host }) =>
    Effect.match(loadSettings(host, options), {
      onSuccess: (settings) => Boolean(settingsIn({ options, home: host.home, settings }, cwd).stopReview),
      onFailure: () => false,
    }),
  );
