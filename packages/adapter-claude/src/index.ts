import type { Adapter } from "@pi-cli-subagent/core";
import { plan } from "./launch/plan.ts";
import { probeSandbox } from "./launch/probe.ts";
import { OLDEST_VERSION, VERSION_ARGS } from "./launch/version.ts";
import { findLogin } from "./login/find.ts";

/** Claude Code, inside its own sandbox, with everything that a repository or a user could add to it switched off. */
export const claude: Adapter = {
  name: "claude",
  command: ["claude"],
  installDirs: ["~/.local/bin", "~/.claude/local"],
  installHint: "npm install -g @anthropic-ai/claude-code",
  versionArgs: VERSION_ARGS,
  oldestVersion: OLDEST_VERSION,
  // On SIGTERM it exits without saying what the run cost.
  stopSignal: "SIGINT",
  supports: ["write", "resume", "cost", "images", "tokens"],
  login: findLogin,
  probeSandbox,
  plan,
  scripted: ({ url, key }) => ({ env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: key } }),
};
