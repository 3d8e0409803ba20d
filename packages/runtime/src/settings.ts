import { lstatSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Host, InvalidRequest } from "@pi-cli-subagent/core";
import type { LoadedSettings, SettingsSource } from "@pi-cli-subagent/jobs";
import { type AgentSettings, decodeInput, type PerRun, Settings } from "@pi-cli-subagent/jobs";
import { productDirs } from "@pi-cli-subagent/sandbox-env/internal";
import { attempt, resolveUserPath } from "@pi-cli-subagent/system";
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
  return { values: { ...anchor(values, at), plugins, agents: Object.fromEntries(agents) }, file, exists };
});

const anchor = <A extends PerRun>(values: A, at: (path: string) => string): A => ({
  ...values,
  denyRead: values.denyRead?.map(at),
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
