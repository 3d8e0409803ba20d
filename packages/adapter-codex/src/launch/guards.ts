import { basename, dirname } from "node:path";
import type { Policy } from "@pi-cli-subagent/core";
import { objectAt, pathAndParents } from "@pi-cli-subagent/system";
import type { Config } from "../config.ts";
import type { TomlTable } from "./toml.ts";

const FEATURES_OFF = [
  // These three start programs outside the sandbox, as do `notify` and the installs for skills.
  "hooks",
  "plugins",
  "apps",
  // `agents.enabled` alone does not stop sub-agents where the user has turned this on.
  "multi_agent_v2",
  // It reaches the network for the model.
  "image_generation",
  // With these two, work and state would go beyond the one task.
  "goals",
  "memories",
  // It runs the user's shell profile outside the sandbox.
  "shell_snapshot",
  // An unreachable provider would be retried until the deadline.
  "unbounded_connection_retries",
  "skill_mcp_dependency_install",
];

/** Off by default, and named only where the user has turned one on: Codex rejects a name that it does not know. */
const OPTIONAL_FEATURES_OFF = ["use_legacy_landlock", "shell_snapshot_v2", "config_tools", "network_proxy"];

/** What every start of Codex gets, whatever the user's configuration says. */
export const guards = (policy: Policy, { values }: Config, hasLoopback = false): TomlTable => ({
  features: {
    ...Object.fromEntries(
      [...FEATURES_OFF, ...OPTIONAL_FEATURES_OFF.filter((name) => objectAt(values.features)[name])].map((name) => [
        name,
        false,
      ]),
    ),
    ...(hasLoopback && { network_proxy: true }),
  },
  // An automatic reviewer could otherwise let a command out of the sandbox.
  approval_policy: "never",
  notify: [],
  web_search: "disabled",
  agents: { enabled: false },
  // Sending them can delay the exit by seconds.
  analytics: { enabled: false },
  // Start-up files would bring back the variables that the allowlist left out.
  allow_login_shell: false,
  skills: { include_instructions: false },
  // A trusted repository starts MCP servers and gives instructions.
  projects: Object.fromEntries(projectsOf(policy).map((path) => [path, { trust_level: "untrusted" }])),
});

/** Codex looks for trust in each folder that it takes settings from, and for a worktree in the main repository. */
const projectsOf = ({ cwd, gitDirs }: Policy): ReadonlyArray<string> => [
  ...pathAndParents(cwd),
  ...gitDirs.filter((path) => basename(path) === ".git").map((path) => dirname(path)),
];
