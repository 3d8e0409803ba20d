import type { Adapter } from "@pi-cli-subagent/core";
import { refusingProxy, type ScriptedModel } from "@pi-cli-subagent/verify";
import type { World } from "./make-world.ts";

/**
 * Points an agent in this world at a scripted model, which also refuses its other traffic.
 * Gives the model that the adapter's set-up wants requested, if any.
 */
export const pointAt = (
  world: World,
  adapter: Pick<Adapter, "name" | "scripted">,
  server: ScriptedModel,
): string | undefined => {
  if (!adapter.scripted) throw new Error(`${adapter.name} has no scripted set-up.`);
  const { env, files = {}, model } = adapter.scripted({ url: server.url, key: server.key, home: world.home });
  world.write(Object.fromEntries(Object.entries(files).map(([path, content]) => [`~/${path}`, content])));
  Object.assign(world.env, refusingProxy(server), env);
  return model;
};
