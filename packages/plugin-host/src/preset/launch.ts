import { isAbsolute, join, resolve } from "node:path";
import type { Launch, Run, RunHost } from "@pi-cli-subagent/core";
import { pathAndParents } from "@pi-cli-subagent/system";
import { fill, filterByValue, type Preset } from "./preset.ts";

/** The adapter's launch, with the preset's masks, login files and private folders. */
export const presetLaunch = (launch: Launch, preset: Preset, { sessionDir }: Run, host: RunHost): Launch => {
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
    warnings: [...(launch.warnings ?? []), ...(isUnmet ? [{ kind: "weaker-guard", message }] : [])],
  };
};
