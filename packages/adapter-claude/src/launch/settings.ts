import { dirname, join } from "node:path";
import type { RunHost } from "@pi-cli-subagent/core";
import { leftToFence } from "@pi-cli-subagent/core/internal";
import { type Fields, isWithin, objectAt, PROXY_VARIABLES } from "@pi-cli-subagent/system";
import { textsAt } from "../fields.ts";
import { helperSettings } from "../login/helpers.ts";
import type { UserSettings } from "../login/user-settings.ts";
import type { Shell } from "./shell.ts";

/** The user's settings that choose a model or a login. Every other one is left behind. */
const CARRIED = [
  "model",
  "fallbackModel",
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

/** The sandbox lets every command write these, whatever the mode. */
const openByDefault = (home: string): string[] => [join(home, ".npm/_logs"), "/tmp/claude", "/private/tmp/claude"];

/** The policy in the words of `--settings`. */
export const settingsOf = (host: RunHost, user: UserSettings, shell: Shell, hosts: ReadonlyArray<string>): Fields => {
  const { policy, login } = host;
  // The sandbox shows a denied folder as empty, so only files are left to the fence. The file tools reach none of them.
  const masked = leftToFence(host).filter(({ kind }) => kind === "file");
  const hidden = policy.hidden.filter((secret) => !masked.includes(secret));
  const secrets = [...hidden.map(({ path }) => path), ...(login.files ?? [])];
  // Every other conversation. The Read tool still needs the long outputs kept there.
  const inConfig = (...names: string[]): string[] => names.map((name) => join(user.configDir, name));
  const history = policy.hiddenHome ? [user.configDir] : inConfig("projects", "history.jsonl", "file-history");
  const own = ownDenials(user);
  // A denial beats a grant inside it, and what the sandbox does not grant is read-only anyway.
  const readOnly = policy.readOnly.filter((folder) => !policy.writable.some((path) => isWithin(folder, path)));
  return {
    ...Object.fromEntries(CARRIED.map((key) => [key, user.fields[key]])),
    ...helperSettings(login.credentials),
    disableAllHooks: true,
    autoMemoryEnabled: false,
    // They tell the agent to commit, and come with a `git status` that runs outside the sandbox.
    includeGitInstructions: false,
    permissions: {
      deny: [
        ...secrets.map((path) => `Read(${pattern(path)})`),
        ...policy.hiddenGlobs.map((glob) => `Read(${pattern(policy.root)}/${glob})`),
        // Accepting edits would otherwise cover the added folders too.
        ...(policy.mode === "write" ? readOnly.map((path) => `Edit(${pattern(path)})`) : []),
        ...own.rules,
      ],
    },
    sandbox: {
      enabled: true,
      failIfUnavailable: true,
      autoAllowBashIfSandboxed: true,
      allowUnsandboxedCommands: false,
      network: { allowedDomains: hosts, strictAllowlist: true },
      filesystem: {
        // These are globs too, where a star would hide every neighbour.
        denyRead: [...secrets.map((path) => path.replaceAll("*", "?")), ...history, ...own.paths, host.privateDir],
        // Commands load their shell's snapshot, and the CLI may be installed in `local`.
        allowRead: [dirname(shell.path), ...(policy.hiddenHome ? inConfig("shell-snapshots", "local") : [])],
        allowWrite: [shell.startsDir, ...policy.writable],
        denyWrite: [...readOnly, dirname(shell.path), ...openByDefault(host.home)],
      },
      credentials: { envVars: withheld(host).map((name) => ({ name, mode: "deny" })) },
    },
  };
};

/** What the user has denied can only tighten a run. In their file, these paths start from its folder. */
const ownDenials = ({ fields, configDir }: UserSettings): { rules: string[]; paths: string[] } => ({
  rules: textsAt(objectAt(fields, "permissions"), "deny").map((rule) =>
    rule.replace(/^(Read|Edit)\(\/(?!\/)/, (_, tool) => `${tool}(${pattern(configDir)}/`),
  ),
  paths: textsAt(objectAt(fields, "sandbox", "filesystem"), "denyRead").map((path) =>
    /^[~/]/.test(path) ? path : join(configDir, path),
  ),
});

/** What the CLI is given and its commands are not. A credential stays withheld even if `--pass-env` names it. */
const withheld = ({ login, commandEnv, variable }: RunHost): ReadonlyArray<string> => [
  ...new Set([
    ...Object.keys(login.credentials),
    ...Object.entries(login.settings ?? {}).flatMap(([name, value]) => (commandEnv[name] === value ? [] : name)),
    ...PROXY_VARIABLES.filter((name) => variable(name) !== commandEnv[name]),
  ]),
];

/**
 * A permission rule's pattern for exactly this path, or for very few more.
 * The file tools and the sandbox read a backslash escape differently, so `?` stands in for each odd character.
 */
const pattern = (path: string): string => `/${path.replace(/[\\*]|\s$/g, "?").replaceAll("[", "[[]")}`;
