import { randomBytes } from "node:crypto";
import { dirname, isAbsolute, join, resolve } from "node:path";
import type { Access, Adapter, RunHost, ScriptedSetup, Variables } from "@pi-cli-subagent/core";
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
  /** Names to hide in the working folder and each one above it, but the home folder. A JSON file reads as `{}`. */
  readonly masks?: ReadonlyArray<string> | undefined;
  /** Shows the file `from`, an absolute path, at `to` in the session folder. Read-only unless it is in `stateDirs`. */
  readonly loginFiles?: ReadonlyArray<{ readonly from: string; readonly to: string }> | undefined;
  /** How `verify` points the CLI at a scripted model. A value may hold `{url}`, `{key}` or `{home}`. */
  readonly scripted?: ScriptedSetup | undefined;
}

export const applyPreset = (base: Adapter, name: string, preset: Preset): Adapter => {
  const { command, env = {}, loginEnv = [], stateDirs = [], loginFiles = [], scripted } = preset;
  const having = (pattern: RegExp, isWanted = true): Variables =>
    Object.fromEntries(Object.entries(env).filter(([, value]) => pattern.test(value) === isWanted));
  return {
    ...base,
    name,
    command: command ?? base.command,
    installHint: command ? `Check \`command\` of the agent "${name}" in the settings.` : base.installHint,
    env: { ...base.env, ...having(/\{(sessionDir|tmpDir|random)\}/, false) },
    loginEnv: [...(base.loginEnv ?? []), ...loginEnv],
    stateDirs: [...(base.stateDirs ?? []), ...stateDirs],
    scripted: scripted
      ? (target) => ({
          ...scripted,
          env: fill(scripted.env, { ...target }),
          files: fill(scripted.files, { ...target }),
        })
      : base.scripted,
    login: Effect.fnUntraced(function* (host, choice) {
      const login = yield* base.login(host, choice);
      const stored = yield* Effect.forEach(loginFiles, ({ from }) => host.readFile(from));
      const files = loginFiles.map(({ from }) => from).filter((_, index) => stored[index] !== undefined);
      const found = [...loginEnv.filter((variable) => host.variable(variable) !== undefined), ...files];
      const isNews = login.status === "unknown" && found.length > 0;
      return {
        ...login,
        ...(isNews ? { status: "found" as const, description: found.join(", "), hint: undefined } : {}),
        credentials: {
          ...login.credentials,
          ...fill(having(/\{random\}/), { random: randomBytes(24).toString("hex") }),
        },
        secrets: [...(login.secrets ?? []), ...stored.flatMap((text) => text?.match(TOKEN) ?? [])],
        files: [...(login.files ?? []), ...files],
      };
    }),
    plan: (run, host) =>
      Effect.map(base.plan(run, host), (launch) => {
        const folders = { sessionDir: run.sessionDir, tmpDir: host.tmpDir };
        const placed = Object.entries(having(/\{(sessionDir|tmpDir)\}/)).map(
          ([variable, value]) => [variable, host.login.credentials[variable] ?? value] as const,
        );
        const { masks, binds } = accessOf(preset, run.sessionDir, host);
        const unmet = !host.fenced && masks.length + binds.length > 0;
        const message = `The masks and loginFiles of "${name}" need the fence, and there is none here.`;
        return {
          ...launch,
          // The adapter's own variables come last, since its guards may rest on them.
          env: { ...fill(Object.fromEntries(placed), folders), ...launch.env },
          access: {
            ...launch.access,
            masks: [...(launch.access?.masks ?? []), ...masks],
            binds: [...(launch.access?.binds ?? []), ...binds],
          },
          warnings: [...(launch.warnings ?? []), ...(unmet ? [{ kind: "weaker-guard", message }] : [])],
        };
      }),
  };
};

/** We do not know a login file's format, so any long word with a digit in it counts as a secret. */
const TOKEN = /(?<![\w.+/~-])(?=[\w.+/~-]*\d)[\w.+/~-]{20,}/g;

const fill = (templates: Variables = {}, values: Variables): Variables =>
  Object.fromEntries(
    Object.entries(templates).map(([name, template]) => [
      name,
      template.replace(/\{(\w+)\}/g, (whole, key: string) => (Object.hasOwn(values, key) && values[key]) || whole),
    ]),
  );

const accessOf = (
  { masks = [], loginFiles = [], stateDirs = [] }: Preset,
  sessionDir: string,
  { policy, home, login }: RunHost,
): { readonly masks: NonNullable<Access["masks"]>; readonly binds: NonNullable<Access["binds"]> } => {
  // What is in the home folder is the user's own, and is often where the CLI is installed.
  const folders = ancestors(policy.cwd).filter((folder) => folder !== home);
  return {
    masks: masks
      .flatMap((name) => (isAbsolute(name) ? [name] : folders.map((folder) => resolve(folder, name))))
      .map((path) => ({ path, content: /\.json[c5]?$/.test(path) ? "{}" : undefined })),
    binds: loginFiles
      .filter(({ from }) => login.files?.includes(from))
      .map(({ from, to }) => ({
        source: from,
        target: join(sessionDir, join("/", to)),
        writable: stateDirs.includes(from),
      })),
  };
};

const ancestors = (folder: string): ReadonlyArray<string> =>
  dirname(folder) === folder ? [folder] : [folder, ...ancestors(dirname(folder))];
