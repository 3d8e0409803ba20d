import type { PluginAdapter } from "@pi-cli-subagent/plugin-host";

/** GitHub Copilot CLI, with the user's login or provider and none of a repository's configuration. */
export const copilot: PluginAdapter & { readonly apiVersion: 1 } = {
  apiVersion: 1,
  name: "copilot",
  command: ["copilot"],
  installHint: "npm install -g @github/copilot",
  // Unlike `--version`, this does not unpack the program.
  versionArgs: ["--binary-version"],
  supports: ["write", "resume", "images"],
  login: async (host, choice) => (await import("./login.ts")).findLogin(host, choice),
  plan: async (run, host) => (await import("./plan.ts")).plan(run, host),
  scripted: ({ url, key }) => ({
    env: { COPILOT_PROVIDER_BASE_URL: `${url}/v1`, COPILOT_PROVIDER_API_KEY: key, COPILOT_MODEL: "m" },
  }),
};
