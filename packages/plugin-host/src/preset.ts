import { randomBytes } from "node:crypto";
import { isAbsolute, join, resolve } from "node:path";
import type {
  Adapter,
  ApiKey,
  Host,
  Launch,
  Login,
  Run,
  RunHost,
  ScriptedSetup,
  ScriptedTarget,
  Variables,
} from "@pi-cli-subagent/core";
import { pathAndParents } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";

/** An agent in the settings: an adapter under a name, with what this user's CLI needs. */
export interface Preset {
  /** A built-in adapter or a plugin's. Default: the one that has the preset's name. */
  readonly adapter?: string | undefined;
  readonly command?: readonly [string, ...string[]] | undefined;
  /** A value may hold `{sessionDir}`, `{tmpDir}` or `{random}`, which is a new secret for each run. */
  readonly env?: Variables | undefined;
  readonly loginEnv?: ReadonlyArray<string> | undefined;
  /** Absolute paths. */
  readonly stateDirs?: ReadonlyArray<string> | undefined;
  /** What the CLI must reach: `name`, `*.name`, `name:port` or a base address. The rest of the network is then closed. */
  readonly hosts?: ReadonlyArray<string> | undefined;
  /** Keys that the run's proxy holds in the CLI's place. With one of them set, the network is closed too. */
  readonly apiKeys?: ReadonlyArray<ApiKey> | undefined;
  /** Names to hide in the working folder and each one above it, but the home folder. A JSON file reads as `{}`. */
  readonly masks?: ReadonlyArray<string> | undefined;
  /** Shows the file `from`, an absolute path, at `to` in the session folder. Read-only unless it is in `stateDirs`. */
  readonly loginFiles?: ReadonlyArray<{ readonly from: string; readonly to: string }> | undefined;
  /** How `verify` points the CLI at a scripted model. A value may hold `{url}`, `{key}` or `{home}`. */
  readonly scripted?: ScriptedSetup | undefined;
}

export const applyPreset = (base: Adapter, name: string, preset: Preset): Adapter => {
  const { command, env, loginEnv = [], stateDirs = [], hosts, apiKeys = [], scripted } = preset;
  return {
    ...base,
    name,
    command: command ?? base.command,
    installHint: command ? `Check \`command\` of the agent "${name}" in the settings.` : base.installHint,
    // The others are known only once there is a run.
    env: { ...base.env, ...filterByValue(env, (value) => !/\{(sessionDir|tmpDir|random)\}/.test(value)) },
    loginEnv: [...(base.loginEnv ?? []), ...loginEnv],
    stateDirs: [...(base.stateDirs ?? []), ...stateDirs],
    hosts: hosts ? [...(base.hosts ?? []), ...hosts] : base.hosts,
    apiKeys: [...(base.apiKeys ?? []), ...apiKeys],
    scripted: scripted ? (target) => scriptedSetup(scripted, target) : base.scripted,
    login: (host, choice) => Effect.flatMap(base.login(host, choice), (login) => presetLogin(login, preset, host)),
    plan: (run, host) => Effect.map(base.plan(run, host), (launch) => presetLaunch(launch, preset, run, host)),
  };
};

/** We do not know a login file's format, so any long word with a digit in it counts as a secret. */
const TOKEN = /(?<![\w.+/~-])(?=[\w.+/~-]*\d)[\w.+/~-]{20,}/g;

/** Set in a scripted world alone, so that `scripted.env` lets none of a real user's variables through. */
const SCRIPTED = "SUBAGENT_SCRIPTED";

const scriptedSetup = (setup: ScriptedSetup, target: ScriptedTarget): ScriptedSetup => ({
  ...setup,
  env: { ...fill(setup.env, { ...target }), [SCRIPTED]: "1" },
  files: fill(setup.files, { ...target }),
});

/** The adapter's login, and what the preset adds to it. */
const presetLogin = Effect.fnUntraced(function* (
  login: Login,
  { env, loginEnv = [], loginFiles = [], apiKeys = [], scripted }: Preset,
  host: Host,
): Effect.fn.Return<Login> {
  const stored = yield* Effect.forEach(loginFiles, ({ from }) => host.readFile(from));
  const files = loginFiles.map(({ from }) => from).filter((_, index) => stored[index] !== undefined);
  const names = [...new Set([...loginEnv, ...apiKeys.map(({ variable }) => variable)])];
  const found = [...names.filter((name) => host.variable(name) !== undefined), ...files];
  const isNewlyFound = login.status === "unknown" && found.length > 0;
  const random = filterByValue(env, (value) => value.includes("{random}"));
  const staged = Object.keys((host.variable(SCRIPTED) && scripted?.env) || {});
  return {
    ...login,
    ...(isNewlyFound ? { status: "found", description: found.join(", "), hint: undefined } : {}),
    credentials: { ...login.credentials, ...fill(random, { random: randomBytes(24).toString("hex") }) },
    settings: { ...login.settings, ...Object.fromEntries(staged.map((name) => [name, host.variable(name) ?? ""])) },
    secrets: [...(login.secrets ?? []), ...stored.flatMap((text) => text?.match(TOKEN) ?? [])],
    files: [...(login.files ?? []), ...files],
  };
});

/** The adapter's launch, with the preset's masks, login files and private folders. */
const presetLaunch = (launch: Launch, preset: Preset, { sessionDir }: Run, host: RunHost): Launch => {
  const { policy, login, tmpDir } = host;
  // What is in the home folder is the user's own, and is often where the CLI is installed.
  const folders = pathAndParents(policy.cwd).filter((folder) => folder !== host.home);
  const masks = (preset.masks ?? [])
    .flatMap((name) => (isAbsolute(name) ? [name] : folders.map((folder) => resolve(folder, name))))
    .map((path) => ({ path, content: /\.json[c5]?$/.test(path) ? "{}" : undefined }));
  const binds = (preset.loginFiles ?? [])
    .filter(({ from }) => login.files?.includes(from))
    .map(({ from, to }) => ({
      source: from,
      // Through the root first, so that `..` cannot leave the session folder.
      target: join(sessionDir, join("/", to)),
      writable: preset.stateDirs?.includes(from),
    }));
  const placed = Object.entries(filterByValue(preset.env, (value) => /\{(sessionDir|tmpDir)\}/.test(value))).map(
    // One that also holds `{random}` is among the credentials, with that part filled.
    ([name, value]) => [name, login.credentials[name] ?? value] as const,
  );
  // A secret that we made up for this run is no login of the user's.
  const names = Object.keys(login.credentials);
  const isMadeUp =
    names.length > 0 && !login.files?.length && names.every((name) => preset.env?.[name]?.includes("{random}"));
  const warnings = (launch.warnings ?? []).filter(({ kind }) => !isMadeUp || kind !== "login-visible");
  const isUnmet = !host.fenced && masks.length + binds.length > 0;
  const message = "This agent's masks and loginFiles need the fence, and there is none here.";
  return {
    ...launch,
    // The adapter's own variables come last, since its guards may rest on them.
    env: { ...fill(Object.fromEntries(placed), { sessionDir, tmpDir }), ...launch.env },
    access: {
      ...launch.access,
      masks: [...(launch.access?.masks ?? []), ...masks],
      binds: [...(launch.access?.binds ?? []), ...binds],
    },
    warnings: [...warnings, ...(isUnmet ? [{ kind: "weaker-guard", message }] : [])],
  };
};

/** Replaces each `{name}` that `values` has, and leaves other braces alone. */
const fill = (templates: Variables | undefined, values: Variables): Variables =>
  Object.fromEntries(
    Object.entries(templates ?? {}).map(([name, template]) => [
      name,
      template.replace(/\{(\w+)\}/g, (whole, key: string) => (Object.hasOwn(values, key) && values[key]) || whole),
    ]),
  );

const filterByValue = (variables: Variables | undefined, holds: (value: string) => boolean): Variables =>
  Object.fromEntries(Object.entries(variables ?? {}).filter(([, value]) => holds(value)));
