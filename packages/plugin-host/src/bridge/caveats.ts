import type { RunHost, Warning } from "@pi-cli-subagent/core";
import type { PluginAdapter, PluginLaunch } from "../api.ts";

/** What the fence leaves open. The host says it, so that no plugin can forget to. */
export const caveats = (adapter: PluginAdapter, launch: PluginLaunch, host: RunHost): ReadonlyArray<Warning> => {
  const { credentials, files = [], stateDirs = [] } = host.login;
  // Without the fence, a run starts only if the CLI itself confines its commands or has none.
  const commandsAreCli = host.fenced && !adapter.probeSandbox;
  const found: ReadonlyArray<readonly [boolean, string, string]> = [
    [
      !launch.ignoresRepositoryConfig,
      "repository-config",
      "This agent is not known to ignore the repository's configuration, apart from any that is masked.",
    ],
    [
      commandsAreCli && Object.keys(credentials).length + files.length > 0,
      "login-visible",
      "This agent's commands can read its own login.",
    ],
    [
      commandsAreCli && stateDirs.length > 0,
      "weaker-guard",
      `This agent's commands can write ${stateDirs.join(", ")}, and so change your next session with it.`,
    ],
  ];
  return found.flatMap(([holds, kind, message]) => (holds ? [{ kind, message }] : []));
};
