import { isAbsolute, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { type Host, RunError } from "@pi-cli-subagent/core";
import { guardUnavailable } from "@pi-cli-subagent/core/internal";
import { attempt, type Fields, messageOf, objectAt, parseJson } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { parse } from "smol-toml";
import { merge, nonEmptyString, stringsIn } from "./table.ts";

export const MANAGED_CONFIG = "/etc/codex/managed_config.toml";
export const REQUIREMENTS = "/etc/codex/requirements.toml";
export const CLOUD_CONFIG = "cloud-config-bundle-cache.json";

/** Codex's configuration as a run will see it. The repository's own is never part of it. */
export interface Config {
  /** `CODEX_HOME`. */
  readonly home: string;
  readonly values: Fields;
  /** An administrator's values, which Codex lays over our arguments. */
  readonly managed: Fields;
  /** Every file that was looked for. */
  readonly files: ReadonlyArray<string>;
}

export const readConfig = Effect.fnUntraced(function* (host: Host): Effect.fn.Return<Config, RunError> {
  const named = host.variable("CODEX_HOME") ?? join(host.home, ".codex");
  if (!isAbsolute(named)) {
    // Codex would look for it from the repository, which could then supply the whole configuration.
    const message = `CODEX_HOME is the relative path ${JSON.stringify(named)}.`;
    return yield* guardUnavailable(message, "Set it to an absolute path.");
  }
  const home = resolve(named);
  const { profile, overrides } = presetOf(host.commandArgs ?? []);
  const own = ["/etc/codex/config.toml", join(home, "config.toml")];
  if (profile !== undefined) own.push(join(home, `${profile}.config.toml`));
  const layers = yield* Effect.forEach(own, (path) => readLayer(host, path));
  const managed = yield* readLayer(host, MANAGED_CONFIG);
  // Our own `-c` for this key comes later, and replaces the preset's.
  const kept = overrides.filter((override) => !("mcp_servers" in override));
  const values = [...layers, ...kept, managed].reduce(merge, {});
  return { home, values, managed, files: [...own, MANAGED_CONFIG] };
});

export interface Layer {
  readonly file: string;
  readonly values: Fields;
}

/** What an organisation imposes: its requirements, and each TOML text that Codex last fetched from its workspace. */
export const readImposed = Effect.fnUntraced(function* (
  host: Host,
  { home }: Config,
): Effect.fn.Return<ReadonlyArray<Layer>, RunError> {
  const file = join(home, CLOUD_CONFIG);
  const fetched = stringsIn(parseJson(yield* host.readFile(file))).map((text) => attempt(() => parseToml(text)) ?? {});
  return [
    { file: REQUIREMENTS, values: yield* readLayer(host, REQUIREMENTS) },
    ...fetched.map((values) => ({ file, values })),
  ];
});

/** The provider that a run uses. Its `table` is empty for a built-in one that the user has not changed. */
export const providerOf = ({ values }: Config): { readonly id: string; readonly table: Fields } => {
  const id = nonEmptyString(values.model_provider) ?? "openai";
  return { id, table: objectAt(values.model_providers, id) };
};

const readLayer = (host: Host, path: string): Effect.Effect<Fields, RunError> =>
  Effect.flatMap(host.readFile(path), (text = "") => parseConfigFile(text, path));

export const parseConfigFile = (text: string, path: string): Effect.Effect<Fields, RunError> =>
  Effect.try({
    try: () => parseToml(text.replace(/^\uFEFF/, "")),
    catch: (error) => {
      // The rest of the parser's message quotes the file, which may hold a key.
      const [cause] = messageOf(error).split("\n");
      const line = error instanceof Error && "line" in error ? `, line ${error.line}` : "";
      return new RunError({ kind: "agent-error", message: `${path}${line}: ${cause}`, hint: "Mend that file." });
    },
  });

export const parseToml = (text: string): Fields => parse(text, { integersAsBigInt: "asNeeded" });

/** What a preset's `command` adds: `-p NAME` and `-c KEY=VALUE`. */
const presetOf = (args: ReadonlyArray<string>): { profile: string | undefined; overrides: ReadonlyArray<Fields> } => {
  const { values } = parseArgs({
    args: [...args],
    strict: false,
    options: { profile: { type: "string", short: "p" }, config: { type: "string", short: "c", multiple: true } },
  });
  return { profile: nonEmptyString(values.profile), overrides: stringsIn(values.config).map(overrideOf) };
};

const overrideOf = (override: string): Fields => {
  const [key = "", ...rest] = override.split("=");
  const text = rest.join("=").trim();
  // As in Codex, what is not TOML is a string.
  const value = attempt(() => parseToml(`value = ${text}`).value) ?? text;
  const names = key.trim().split(".");
  return objectAt(names.reduceRight((inner, name) => ({ [name]: inner }), value));
};
