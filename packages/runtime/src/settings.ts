import { lstatSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { type Host, InvalidRequest } from "@pi-cli-subagent/core";
import type { LoadedSettings, SettingsSource } from "@pi-cli-subagent/jobs";
import { type AgentSettings, decodeInput, type PerRun, Settings } from "@pi-cli-subagent/jobs";
import { productDirs } from "@pi-cli-subagent/sandbox-env/internal";
import { attempt, futureRealPath, kindOf, resolveUserPath } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { readJsonFile } from "./files.ts";

/** Only the user's settings count: nothing is looked for in the repository. */
export const loadSettings = Effect.fnUntraced(function* (
  host: Host,
  { config, settings }: SettingsSource,
): Effect.fn.Return<LoadedSettings, InvalidRequest> {
  const file =
    config === undefined ? join(productDirs(host).config, "config.json") : resolveUserPath(host.home, ".", config);
  // A dangling link, or a folder that cannot be read, may hold paths to hide: that is an error, not "no settings".
  const isThere = attempt(() => lstatSync(file, { throwIfNoEntry: false }) !== undefined) ?? true;
  const exists = settings === undefined && (config !== undefined || isThere);
  const input = exists ? yield* readJsonFile(file) : settings;
  if (input === undefined) return { values: {}, file, exists };

  const values = yield* decodeInput(Settings, input, exists ? file : "The settings");
  const misnamed = Object.keys(values.agents ?? {}).find((name) => !/^[\p{L}\p{N}][\p{L}\p{N}._-]{0,63}$/u.test(name));
  if (misnamed !== undefined) {
    const message = `${file}: ${JSON.stringify(misnamed)} cannot be an agent's name.`;
    return yield* new InvalidRequest({ message, hint: "Use up to 64 letters, digits, dots, dashes and underscores." });
  }
  const at = (path: string): string => resolveUserPath(host.home, dirname(file), path);
  const agents = Object.entries(values.agents ?? {}).map(([name, agent]) => [name, anchorAgent(agent, at)]);
  const plugins = values.plugins?.map((plugin) => (plugin.startsWith("~") ? at(plugin) : plugin));
  const projects = yield* anchorProjects(values.projects ?? {}, host.home, file);
  return { values: { ...anchor(values, at), plugins, agents: Object.fromEntries(agents), projects }, file, exists };
});

/** A folder need not exist, since one settings file may serve several machines. Its entry's paths start from it. */
const anchorProjects = Effect.fnUntraced(function* (
  projects: NonNullable<Settings["projects"]>,
  home: string,
  file: string,
): Effect.fn.Return<Settings["projects"], InvalidRequest> {
  const anchored: Record<string, (typeof projects)[string]> = {};
  const names = new Map<string, string>();
  for (const [name, entry] of Object.entries(projects)) {
    const wrong = (problem: string, hint: string): InvalidRequest =>
      new InvalidRequest({ message: `${file}: the project ${JSON.stringify(name)} ${problem}.`, hint });
    const folder = resolveUserPath(home, dirname(file), name);
    const isPath = isAbsolute(name) || /^(~|\.\.?)($|[/\\])/.test(name);
    if (!isPath || /[*\0]/.test(name) || kindOf(folder) === "file") {
      return yield* wrong(
        "is not the path of a folder",
        'Write it as "~/code/shop" or from the root, with no pattern or variable. It applies to the folders below too.',
      );
    }
    const real = futureRealPath(folder);
    const twin = names.get(real);
    if (twin !== undefined)
      return yield* wrong(`is the same folder as ${JSON.stringify(twin)}`, "Join the two entries.");
    names.set(real, name);
    anchored[folder] = anchor(entry, (path) => resolveUserPath(home, folder, path));
  }
  return anchored;
});

const anchor = <A extends PerRun>(values: A, at: (path: string) => string): A => ({
  ...values,
  denyRead: values.denyRead?.map(at),
  allowRead: values.allowRead?.map(at),
});

const anchorAgent = (agent: AgentSettings, at: (path: string) => string): AgentSettings => {
  const [program, ...args] = typeof agent.command === "string" ? [agent.command] : (agent.command ?? []);
  // Left relative, "./agent.js" would be looked for in the repository under review.
  const anchorArg = (arg: string): string => (/^(~|\.\.?)[/\\]/.test(arg) ? at(arg) : arg);
  return {
    ...anchor(agent, at),
    command:
      program === undefined ? undefined : [/[/\\]/.test(program) ? at(program) : program, ...args.map(anchorArg)],
    stateDirs: agent.stateDirs?.map(at),
    loginFiles: agent.loginFiles?.map(({ from, to }) => ({ from: at(from), to })),
  };
};
