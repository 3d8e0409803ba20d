import { statSync } from "node:fs";
import { attempt } from "@pi-cli-subagent/system";
import type { Anchored, CallFields } from "./paths.ts";
import { projectsAt } from "./projects.ts";
import { type AgentSettings, PerRun, type ProjectSettings } from "./settings.ts";
import type { User } from "./user.ts";

/** The settings for a folder: the entries of the projects that hold it, over the top. */
export const settingsIn = ({ settings: { values } }: User["Service"], folder: string): ProjectSettings =>
  mergeLayers([values, ...projectsAt(values.projects ?? {}, folder)]);

/** The call, then the agent's entry, then the settings for the call's folder. */
export const settingsFor = (user: User["Service"], agent: string, call: Anchored<CallFields>): AgentSettings => {
  const { settings, options } = user;
  const { agents = {} } = settings.values;
  const entry = Object.hasOwn(agents, agent) ? agents[agent] : undefined;
  // The sandbox hides only the usual settings file. A pipe or a device, such as /dev/null, holds nothing to hide.
  const ownFile = options.config !== undefined && isFile(settings.file) ? [settings.file] : [];
  return mergeLayers([settingsIn(user, call.cwd), entry ?? {}, call, { passEnv: [], denyRead: ownFile }]);
};

/** The paths that are hidden from any of these agents. */
export const deniedToAny = (
  user: User["Service"],
  agents: ReadonlyArray<string>,
  call: Anchored<CallFields>,
): string[] => [...new Set(agents.flatMap((agent) => settingsFor(user, agent, call).denyRead ?? []))];

/** The last layer wins, but the lists among the per-run settings add up. */
const mergeLayers = <A extends PerRun>(layers: ReadonlyArray<A>): A => {
  const merged: Record<string, unknown> = {};
  for (const [key, value] of layers.flatMap((layer) => Object.entries<unknown>(layer))) {
    const earlier = merged[key];
    const addsUp = key in PerRun.fields && Array.isArray(earlier) && Array.isArray(value);
    if (value !== undefined) merged[key] = addsUp ? [...new Set([...earlier, ...value])] : value;
  }
  return merged as A;
};

/** The commands that a write run has before and after its agent. */
export const commandsFor = (
  user: User["Service"],
  agent: string,
  call: Anchored<CallFields>,
): Pick<PerRun, "setup" | "check"> => {
  const { setup, check } = settingsFor(user, agent, call);
  return { setup: setup === "off" ? undefined : setup, check: check === "off" ? undefined : check };
};

const isFile = (path: string): boolean => attempt(() => statSync(path).isFile()) === true;
