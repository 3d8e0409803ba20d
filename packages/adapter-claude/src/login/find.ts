import { join } from "node:path";
import type { Host, Login, LoginChoice, RunError, Variables } from "@pi-cli-subagent/core";
import { PROXY_VARIABLES, pickVariables } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { helperFiles } from "./helper-files.ts";
import { helperCommands, helperScripts } from "./helpers.ts";
import { chooseSource } from "./source.ts";
import { absolute, readUserSettings } from "./user-settings.ts";
import { NETWORK, TRANSPORT_CREDENTIALS, TUNING } from "./variables.ts";

/** The one login that a run bills, with only the variables and files which that login needs. */
export const findLogin = Effect.fnUntraced(function* (
  host: Host,
  choice: LoginChoice,
): Effect.fn.Return<Login, RunError> {
  const user = yield* readUserSettings(host);
  const source = yield* chooseSource(host, user, choice);
  const providers = source.providers ?? [];
  const pick = (names: ReadonlyArray<string>): Variables => pickVariables(user, names);

  const paths: Record<string, string> = {};
  const named = pick(["CLAUDE_CODE_CLIENT_KEY", ...providers.flatMap((provider) => provider.paths)]);
  for (const [name, path] of Object.entries(named)) paths[name] = yield* absolute(host, name, path);

  const settings: Variables = {
    ...pick([...TUNING, "ANTHROPIC_BASE_URL", ...providers.flatMap((provider) => provider.settings)]),
    ...pick(NETWORK.filter((name) => name in user.env)),
    ...paths,
    // On macOS the keychain entry is named after this variable, so it is set only where the user has set it.
    ...(host.variable("CLAUDE_CONFIG_DIR") ? { CLAUDE_CONFIG_DIR: user.configDir } : {}),
  };
  const credentials = pick([...source.credentials, ...TRANSPORT_CREDENTIALS]);
  const helpers = helperCommands(user, source);
  const forHelpers = yield* Effect.forEach(Object.values(helpers), (command) =>
    helperFiles(host, user.configDir, command),
  );
  return {
    description: source.description,
    status: source.status,
    hint: source.hint,
    credentials: { ...credentials, ...helperScripts(host, user, helpers) },
    settings,
    secrets: [
      ...(source.secrets ?? []),
      ...headerSecrets(credentials.ANTHROPIC_CUSTOM_HEADERS ?? ""),
      ...[...PROXY_VARIABLES, "ANTHROPIC_BASE_URL"].flatMap(
        (name) => /\/\/[^/:]*:([^/]+)@/.exec(settings[name] ?? "")?.[1] ?? [],
      ),
      ...Object.entries(user.env).flatMap(([name, value]) => (SECRET_NAME.test(name) ? value : [])),
    ],
    files: [
      user.tokenFile,
      user.accountFile,
      join(user.configDir, "backups"),
      ...new Set(providers.map(({ folder }) => join(host.home, folder))),
      ...(source.files ?? []),
      ...Object.values(paths),
      ...forHelpers.flat(),
    ],
    stateDirs: [user.configDir],
    warnings: user.warnings,
  };
});

const SECRET_NAME = /(key|token|secret|password|authorization)$/i;

const headerSecrets = (headers: string): ReadonlyArray<string> =>
  headers.split("\n").flatMap((line) => {
    const [, name = "", value = ""] = /^([^:]*):\s*(?:Bearer |Basic )?(.*)/.exec(line) ?? [];
    return SECRET_NAME.test(name.trim()) ? value : [];
  });
