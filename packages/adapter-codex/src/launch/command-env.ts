import { join } from "node:path";
import type { RunHost, Variables, Warning } from "@pi-cli-subagent/core";
import { objectAt } from "@pi-cli-subagent/system";
import type { Config } from "../config.ts";
import type { TomlTable } from "./toml.ts";

export interface CommandEnv {
  readonly policy: TomlTable;
  readonly warnings: ReadonlyArray<Warning>;
}

/**
 * Codex takes its own environment, drops `exclude`, adds `set` and keeps `include_only`, matching names in any case.
 * `startUp` is present where commands run behind Codex's proxy.
 * A passed variable is only ever named here, because everyone on the machine can read argv.
 */
export const commandEnv = (
  { commandEnv: allowed, commandOnlyEnv, policy, login, tmpDir }: RunHost,
  { values }: Config,
  startUp: Variables | undefined,
): CommandEnv => {
  // There, Codex would open a way to each loopback address that it finds in a proxy variable.
  const isDropped = (name: string): boolean => startUp !== undefined && /_proxy$/i.test(name);
  const names = Object.keys(allowed).filter((name) => !isDropped(name));
  const isPassed = (name: string): boolean => policy.passEnv.includes(name);
  const usersOwn = Object.keys(objectAt(values.shell_environment_policy, "set"));
  // Codex's own proxy address may hold a password, under the name of a harmless one in another case.
  const proxies = ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"].filter((proxy) => !hasName(names.filter(isPassed), proxy));
  const exclude = [...Object.keys(login.credentials).filter((name) => !isPassed(name)), ...proxies];
  const isChanged = (name: string): boolean => usersOwn.includes(name) || hasName(exclude, name);
  const restored = Object.entries(allowed).filter(([name]) => isChanged(name) && !isPassed(name) && !isDropped(name));
  const forShells = {
    // Without it, bash takes its socket for a remote login and reads ~/.bashrc.
    SHLVL: "1",
    // zsh keeps here-documents under this prefix, whatever TMPDIR says.
    TMPPREFIX: join(tmpDir, "zsh"),
    ...startUp,
  };
  const whyNotPassed = (name: string): string => {
    if (isDropped(name)) return `Commands do not get ${name}: Codex's own proxy takes its place.`;
    return usersOwn.includes(name)
      ? `Commands get ${name} from shell_environment_policy.set in Codex's configuration, not the value passed.`
      : `Commands do not get ${name}: Codex cannot tell it from a variable of its login.`;
  };
  return {
    policy: {
      inherit: "all",
      ignore_default_excludes: true,
      experimental_use_profile: false,
      exclude,
      set: { ...Object.fromEntries(restored), ...commandOnlyEnv, ...forShells },
      // Where there is only a process group, SUBAGENT_TREE is how a descendant that left it is found.
      include_only: [...names, ...Object.keys(forShells), "SUBAGENT_TREE"],
    },
    warnings: Object.keys(allowed)
      .filter((name) => (isChanged(name) || isDropped(name)) && isPassed(name))
      .map((name) => ({ kind: "pass-env", message: whyNotPassed(name) })),
  };
};

const hasName = (names: ReadonlyArray<string>, name: string): boolean =>
  names.some((other) => other.toUpperCase() === name.toUpperCase());
