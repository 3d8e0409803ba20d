import { basename, dirname } from "node:path";
import type { Policy } from "@pi-cli-subagent/core";
import { objectAt, pathAndParents } from "@pi-cli-subagent/system";
import type { Config } from "../config.ts";
import type { TomlTable } from "./toml.ts";

const FEATURES_OFF = [
  "hooks",
  "plugins",
  "apps",
  // `agents.enabled` alone does not stop sub-agents where the user has turned this on.
  "multi_agent_v2",
  "image_generation",
  "goals",
  "memories",
  // It runs the user's shell profile outside the sandbox.
  "shell_snapshot",
  "unbounded_connection_retries",
  "skill_mcp_dependency_install",
];

/** Off by default, and named only where the user has turned one on: Codex rejects a name that it does not know. */
const OPTIONAL_FEATURES_OFF = ["use_legacy_landlock", "shell_snapshot_v2", "config_tools", "network_proxy"];

/** What every start of Codex gets, whatever the user's configuration says. `docs/agents/codex.md` has the reasons. */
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
  approval_policy: "never",
  notify: [],
  web_search: "disabled",
  agents: { enabled: false },
  analytics: { enabled: false },
  allow_login_shell: false,
  skills: { include_instructions: false },
  projects: Object.fromEntries(projectsOf(policy).map((path) => [path, { trust_level: "untrusted" }])),
});

/** Codex looks for trust in each folder that it takes settings from, and for a worktree in the main repository. */
const projectsOf = ({ cwd, gitDirs }: Policy): ReadonlyArray<string> => [
  ...pathAndParents(cwd),
  ...gitDirs.filter((path) => basename(path) === ".git").map((path) => dirname(path)),
];
