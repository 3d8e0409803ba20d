import type { PluginAdapter, PluginFailure } from "@pi-cli-subagent/plugin-host";

/** Any Agent Client Protocol agent. It is written as a plugin's adapter is, and a preset gives it its `command`. */
export const acp: PluginAdapter & { readonly apiVersion: 1 } = {
  apiVersion: 1,
  name: "acp",
  command: ["acp"],
  // An agent says what it can do only once it runs. One that cannot do what is asked fails the run before the prompt.
  supports: ["write", "resume", "images"],
  async plan(run, host) {
    if (!host.fenced) {
      throw {
        kind: "guard-unavailable",
        message: "An ACP agent runs only inside the fence, and there is none here: the protocol itself stops nothing.",
        hint: "The fence needs bubblewrap on Linux, or sandbox-runtime on macOS. Run `subagent doctor` for what is missing.",
      } satisfies PluginFailure;
    }
    // This loads the SDK.
    const { launch } = await import("./launch.ts");
    return launch(run, host);
  },
};
