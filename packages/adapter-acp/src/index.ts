import type { PluginAdapter } from "@pi-cli-subagent/plugin-host";
import { requireFence } from "./fence.ts";

export { copilot } from "./copilot/index.ts";
export { opencode } from "./opencode/index.ts";

/** Any Agent Client Protocol agent. It is written as a plugin's adapter is, and a preset gives it its `command`. */
export const acp: PluginAdapter & { readonly apiVersion: 1 } = {
  apiVersion: 1,
  name: "acp",
  command: ["acp"],
  // An agent says what it can do only once it runs. One that cannot do what is asked fails the run before the prompt.
  supports: ["write", "resume", "images"],
  async plan(run, host) {
    requireFence(host);
    // This loads the SDK.
    const { launch } = await import("./launch.ts");
    return launch(run, host);
  },
};
