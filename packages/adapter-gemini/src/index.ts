import type { PluginAdapter } from "@pi-cli-subagent/plugin-host";
import { findLogin } from "./login.ts";
import { plan } from "./plan.ts";

/** The Gemini CLI, written as any plugin's adapter is. `toAdapter` in `plugin-host` makes core's adapter of it. */
export const gemini: PluginAdapter & { readonly apiVersion: 1 } = {
  apiVersion: 1,
  name: "gemini",
  command: ["gemini"],
  installHint: "npm install -g @google/gemini-cli",
  versionArgs: ["--version"],
  // 0.43.0 ignores NO_PROXY, and so fails `verify`.
  oldestVersion: "0.44.0",
  supports: ["write", "resume", "images", "tokens"],
  // Gemini cuts standard input at 8 MiB without failing.
  maxPromptBytes: 8_250_000,
  env: { GEMINI_CLI_NO_RELAUNCH: "true" },
  login: findLogin,
  plan,
  scripted: ({ url, key }) => ({
    env: { GEMINI_API_KEY: key, GOOGLE_GEMINI_BASE_URL: url },
    model: "gemini-2.5-flash",
  }),
};
