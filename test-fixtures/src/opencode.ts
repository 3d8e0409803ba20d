import { readFileSync } from "node:fs";
import { join } from "node:path";
import { acp } from "@pi-cli-subagent/adapter-acp";
import type { Adapter } from "@pi-cli-subagent/core";
import type { Preset } from "@pi-cli-subagent/plugin-host";
import { PROJECT_ROOT } from "./make-world.ts";
import { agentNamed } from "./plugins.ts";

/** The ACP adapter under this preset. */
export const acpAgent = (name: string, preset: Preset): Promise<Adapter> =>
  agentNamed(name, { builtIn: { acp: async () => acp }, presets: { [name]: { adapter: "acp", ...preset } } });

/** OpenCode's settings exactly as the manual gives them, so that the page cannot drift from what is tested. */
export const openCodePreset = (home: string): Preset => {
  const page = readFileSync(join(PROJECT_ROOT, "docs/agents/acp.md"), "utf8");
  const block = [...page.matchAll(/```json\n(.*?)```/gs)].find(([text]) => text.includes('"opencode"'))?.[1] ?? "";
  return JSON.parse(block.replaceAll('"~/', () => JSON.stringify(`${home}/`).slice(0, -1))).agents.opencode;
};

/** `home` matters only to a test that stores a login there. */
export const openCode = (home = "/nonexistent"): Promise<Adapter> => acpAgent("opencode", openCodePreset(home));
