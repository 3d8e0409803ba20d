import type { Adapter } from "@pi-cli-subagent/core";
import { PLACEHOLDERS, plan } from "./launch/plan.ts";
import { OLDEST_VERSION, probeSandbox } from "./launch/probe.ts";
import { login } from "./login/login.ts";

export const codex: Adapter = {
  name: "codex",
  command: ["codex"],
  installDirs: ["~/.local/bin"],
  installHint: "npm install --global @openai/codex",
  versionArgs: ["--version"],
  oldestVersion: OLDEST_VERSION,
  supports: ["write", "resume", "images", "tokens"],
  maxPromptLength: 1_048_576,
  // A rule for such a link would open whatever a command makes it lead to.
  rejectsLinks: PLACEHOLDERS,
  login,
  probeSandbox,
  plan,
  // A provider of its own, because the built-in one first tries a WebSocket. Its table comes last, to be added to.
  scripted: ({ url, key }) => ({
    env: { SCRIPTED_MODEL_KEY: key },
    files: {
      ".codex/config.toml": [
        'model_provider = "scripted"',
        "[model_providers.scripted]",
        'name = "Scripted model"',
        `base_url = "${url}/v1"`,
        'env_key = "SCRIPTED_MODEL_KEY"',
        "",
      ].join("\n"),
    },
  }),
};
