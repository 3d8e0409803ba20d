import type { Host, Variables } from "@pi-cli-subagent/core";
import { pickVariables, shellWord } from "@pi-cli-subagent/system";
import { textAt } from "../fields.ts";
import type { Source } from "./source.ts";
import type { UserSettings } from "./user-settings.ts";

/** The variable that carries a helper's script, so that the script stays off the disk and the CLI does not use its variables. */
const carrier = (setting: string): string => `SUBAGENT_${setting.toUpperCase()}`;

const ALWAYS = ["customHeadersHelper", "proxyAuthHelper"];
const SETTINGS = ["apiKeyHelper", "awsAuthRefresh", "awsCredentialExport", "gcpAuthRefresh", ...ALWAYS];

/** The user's commands that fetch a credential for this login, by setting. */
export const helperCommands = (user: UserSettings, source: Source): Variables => {
  const wanted = [
    ...(source.usesKeyHelper ? ["apiKeyHelper"] : []),
    ...(source.providers ?? []).flatMap(({ helpers }) => helpers),
    ...ALWAYS,
  ];
  return pickVariables({ variable: (setting) => textAt(user.fields, setting) }, wanted);
};

/** Helpers run outside the sandbox, so they run in the config folder: `./key.sh` is never the repository's. */
export const helperScripts = (host: Host, user: UserSettings, commands: Variables): Variables =>
  Object.fromEntries(
    Object.entries(commands).map(([setting, command]) => {
      const lines = [
        `cd ${shellWord(user.configDir)} || exit 1`,
        "unset GIT_CONFIG_GLOBAL",
        ...Object.entries(helperEnv(host, user, command)).map(([name, value]) => `export ${name}=${shellWord(value)}`),
        command,
      ];
      return [carrier(setting), lines.join("\n")];
    }),
  );

/** The settings that run those scripts. */
export const helperSettings = (credentials: Variables): Variables =>
  Object.fromEntries(
    SETTINGS.filter((setting) => carrier(setting) in credentials).map((setting) => [
      setting,
      `eval "$${carrier(setting)}"`,
    ]),
  );

/** Where a password manager finds its configuration and its agent. */
const DESKTOP = ["XDG_CONFIG_HOME", "XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS", "GNUPGHOME"];
const OWN = /^(PWD|OLDPWD|PATH|TMPDIR)$/;

const helperEnv = (host: Host, user: UserSettings, command: string): Variables => {
  const named = [...command.matchAll(/\$\{?([A-Za-z_]\w*)/g)].flatMap(([, name]) => name ?? []);
  const ambient = Object.entries(pickVariables(host, [...DESKTOP, ...named.filter((name) => !OWN.test(name))]));
  return Object.fromEntries([...ambient, ...Object.entries(user.env)].filter(([name]) => /^[A-Za-z_]\w*$/.test(name)));
};
