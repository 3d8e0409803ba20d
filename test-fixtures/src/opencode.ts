import { readFileSync } from "node:fs";
import { join } from "node:path";
import { acp } from "@pi-cli-subagent/adapter-acp";
import { type Adapter, Registry } from "@pi-cli-subagent/core";
import { type Preset, pluginHostLayer } from "@pi-cli-subagent/plugin-host";
import * as Effect from "effect/Effect";
import { PROJECT_ROOT } from "./make-world.ts";

/** The ACP adapter under this preset. */
export const acpAgent = (name: string, preset: Preset): Promise<Adapter> => {
  const presets = { [name]: { adapter: "acp", ...preset } };
  const layer = pluginHostLayer({ builtIn: { acp: async () => acp }, plugins: [], from: PROJECT_ROOT, presets });
  return Effect.runPromise(
    Effect.provide(
      Registry.use(({ get }) => get(name)),
      layer,
    ),
  );
};

/** OpenCode's settings exactly as the manual gives them, so that the page cannot drift from what is tested. */
export const openCodePreset = (home: string): Preset => {
  const page = readFileSync(join(PROJECT_ROOT, "docs/agents/acp.md"), "utf8");
  const block = [...page.matchAll(/```json\n(.*?)```/gs)].find(([text]) => text.includes('"opencode"'))?.[1] ?? "";
  return JSON.parse(block.replaceAll('"~/', `"${home}/`)).agents.opencode;
};

/** `home` matters only to a test that stores a login there. */
export const openCode = (home = "/nonexistent"): Promise<Adapter> => acpAgent("opencode", openCodePreset(home));
