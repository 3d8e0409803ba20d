import type { PluginAdapter } from "@pi-cli-subagent/plugin-host";

/** OpenCode, with the user's providers and none of a repository's configuration. */
export const opencode: PluginAdapter & { readonly apiVersion: 1 } = {
  apiVersion: 1,
  name: "opencode",
  command: ["opencode"],
  installDirs: ["~/.opencode/bin"],
  installHint: "npm install -g opencode-ai",
  supports: ["write", "resume", "images"],
  login: async (host, choice) => (await import("./login.ts")).findLogin(host, choice),
  plan: async (run, host) => (await import("./plan.ts")).plan(run, host),
  scripted: ({ url, key }) => ({
    env: { SCRIPTED_API_KEY: key },
    files: {
      ".config/opencode/opencode.json": JSON.stringify({
        model: "scripted/m",
        provider: {
          scripted: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${url}/v1`, apiKey: "{env:SCRIPTED_API_KEY}" },
            models: { m: {}, n: {} },
          },
        },
      }),
    },
  }),
};
