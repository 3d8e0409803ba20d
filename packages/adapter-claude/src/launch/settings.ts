import { dirname, join, sep } from "node:path";
import type { RunHost } from "@pi-cli-subagent/core";
import { helperSettings } from "../login/helpers.ts";
import { type Fields, objectAt, textsAt, type UserSettings } from "../login/user-settings.ts";
import { PROXIES } from "../login/variables.ts";
import type { Shell } from "./shell.ts";

/** The user's settings that choose a model or a login. Every other one is left behind. */
const CARRIED = [
  "model",
  "fallbackModel",
  "availableModels",
  "modelOverrides",
  "modelSettings",
  "effortLevel",
  "maxEffortLevel",
  "alwaysThinkingEnabled",
  "language",
  "forceLoginMethod",
  "forceLoginOrgUUID",
  // Without it, the CLI could take the default and delete transcripts that the user wants kept.
  "cleanupPeriodDays",
];

const START_UP_FILES = [".bashrc", ".bash_profile", ".bash_login", ".profile", ".zshenv", ".zprofile", ".zshrc"];

/** The policy in the words of `--settings`. */
export const settingsOf = (host: RunHost, user: UserSettings, shell: Shell): Fields => {
  const { policy, login } = host;
  const secrets = [...policy.hidden.map(({ path }) => path), ...(login.files ?? [])];
  const fromCommands = [
    host.privateDir,
    // Copies of the account file, and every other conversation.
    ...["backups", "projects", "history.jsonl"].map((name) => join(user.configDir, name)),
    // In a repository of dotfiles they are what the agent came to read.
    ...START_UP_FILES.map((name) => join(host.home, name)).filter((path) => !isInside(path, policy.root)),
  ];
  return {
    ...Object.fromEntries(CARRIED.map((key) => [key, user.fields[key]])),
    ...helperSettings(login.credentials),
    disableAllHooks: true,
    autoMemoryEnabled: false,
    // They tell the agent to commit, and come with a `git status` that runs outside the sandbox.
    includeGitInstructions: false,
    permissions: {
      deny: [
        ...secrets.map((path) => `Read(/${literal(path)})`),
        ...policy.hiddenGlobs.map((glob) => `Read(/${literal(policy.root)}/${glob})`),
        ...textsAt(objectAt(user.fields, "permissions"), "deny"),
      ],
    },
    sandbox: {
      enabled: true,
      failIfUnavailable: true,
      autoAllowBashIfSandboxed: true,
      allowUnsandboxedCommands: false,
      network: { allowedDomains: [], strictAllowlist: true },
      filesystem: {
        denyRead: fromCommands,
        allowRead: [dirname(shell.path)],
        allowWrite: [shell.startsDir],
        denyWrite: policy.readOnly,
      },
      credentials: { envVars: withheld(host).map((name) => ({ name, mode: "deny" })) },
    },
  };
};

export const isInside = (path: string, folder: string): boolean =>
  path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);

const literal = (path: string): string => path;

/** What the CLI is given and its commands are not. A credential stays withheld even if `--pass-env` names it. */
const withheld = ({ login, commandEnv, variable }: RunHost): ReadonlyArray<string> => [
  ...new Set([
    ...Object.keys(login.credentials),
    ...Object.entries(login.settings ?? {}).flatMap(([name, value]) => (commandEnv[name] === value ? [] : name)),
    ...PROXIES.filter((name) => variable(name) !== commandEnv[name]),
  ]),
];
