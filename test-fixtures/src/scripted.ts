import type { Adapter } from "@pi-cli-subagent/core";
import {
  refusingProxy,
  type Script,
  type ScriptedModel,
  type ScriptedModelOptions,
  startScriptedModel,
} from "@pi-cli-subagent/verify";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Scope from "effect/Scope";
import { onTestFinished } from "vitest";
import type { World } from "./make-world.ts";

/** A scripted model that closes when the current test ends. */
export const scriptedModel = (script: Script, options?: ScriptedModelOptions): Promise<ScriptedModel> => {
  const scope = Scope.makeUnsafe();
  onTestFinished(() => Effect.runPromise(Scope.close(scope, Exit.void)));
  return Effect.runPromise(Scope.provide(startScriptedModel(script, options), scope));
};

/**
 * Points an agent in this world at a scripted model, which also refuses its other traffic.
 * `model` is the one that the adapter's set-up wants requested, if any.
 */
export const scriptAgent = async (
  world: World,
  adapter: Pick<Adapter, "name" | "scripted">,
  script: Script,
  options?: ScriptedModelOptions,
): Promise<ScriptedModel & { readonly model: string | undefined }> => {
  if (!adapter.scripted) throw new Error(`${adapter.name} has no scripted set-up.`);
  const server = await scriptedModel(script, options);
  const { env, files = {}, model } = adapter.scripted({ url: server.url, key: server.key, home: world.home });
  world.write(Object.fromEntries(Object.entries(files).map(([path, content]) => [`~/${path}`, content])));
  Object.assign(world.env, refusingProxy(server), env);
  return { ...server, model };
};
