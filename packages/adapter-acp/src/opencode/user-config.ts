import { dirname, join, resolve } from "node:path";
import type { LoginHost } from "@pi-cli-subagent/plugin-host";
import { badSettings, isObject, type Json, object, parseSettings, readSettings, userFolder } from "../user-files.ts";

/** The settings that choose a model. The rest, such as plugins, MCP servers and permissions, stay out of a run. */
const KEPT = ["provider", "model", "small_model", "enabled_providers", "disabled_providers"];

const NAMES = ["opencode.json", "opencode.jsonc"];

/** The user's own settings, merged in OpenCode's order, with each `{env:NAME}` and `{file:PATH}` filled in. */
export const readUserConfig = async (host: LoginHost): Promise<Json> => {
  const global = join(userFolder(host, "XDG_CONFIG_HOME", ".config"), "opencode");
  const named = (variable: string): string[] => {
    const path = host.variable(variable);
    // A relative path would lead into the repository.
    return path ? [resolve(host.home, path)] : [];
  };
  const files = [
    ...["config.json", ...NAMES].map((name) => join(global, name)),
    ...named("OPENCODE_CONFIG"),
    ...[join(host.home, ".opencode"), ...named("OPENCODE_CONFIG_DIR")].flatMap((folder) =>
      NAMES.map((name) => join(folder, name)),
    ),
  ];
  const inline = parseSettings(host.variable("OPENCODE_CONFIG_CONTENT"), "OPENCODE_CONFIG_CONTENT");
  const layers = await Promise.all([
    ...files.map(async (file) => fill(host, keep(await readSettings(host, file)), dirname(file))),
    fill(host, keep(inline), global),
  ]);
  return object(layers.reduce(merge, {}));
};

const keep = (config: Json): Json => Object.fromEntries(Object.entries(config).filter(([key]) => KEPT.includes(key)));

const merge = (under: unknown, over: unknown): unknown =>
  isObject(under) && isObject(over)
    ? { ...under, ...Object.fromEntries(Object.entries(over).map(([key, value]) => [key, merge(under[key], value)])) }
    : over;

const fill = async (host: LoginHost, value: unknown, folder: string): Promise<unknown> => {
  if (Array.isArray(value)) return Promise.all(value.map((item) => fill(host, item, folder)));
  if (isObject(value)) {
    const entries = Object.entries(value).map(async ([key, item]) => [key, await fill(host, item, folder)]);
    return Object.fromEntries(await Promise.all(entries));
  }
  if (typeof value !== "string") return value;
  const withVariables = value.replace(/\{env:([^}]+)\}/g, (_, name: string) => host.variable(name) ?? "");
  // Every second part is a file's name.
  const parts = withVariables.split(/\{file:([^}]+)\}/).map(async (part, index) => {
    if (index % 2 === 0) return part;
    const path = part.startsWith("~/") ? join(host.home, part.slice(2)) : resolve(folder, part);
    return (
      (await host.readFile(path))?.trim() ?? badSettings(`OpenCode's settings name ${path}, which cannot be read.`)
    );
  });
  return (await Promise.all(parts)).join("");
};
