import type { Adapter } from "@pi-cli-subagent/core";
import {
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
import { pointAt } from "./point-at.ts";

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
  const server = await scriptedModel(script, options);
  return { ...server, model: pointAt(world, adapter, server) };
};
