import { join, relative } from "node:path";
import type { Host, Policy, Variables } from "@pi-cli-subagent/core";
import { toRaw } from "@pi-cli-subagent/git";
import { isWithin, kindOf, pathFrom, pathVariable, realPath } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { Layer } from "./layer.ts";
import type { Overlays } from "./overlays.ts";

interface Cache {
  /** The variable that moves it. */
  readonly variable: string;
  /** Its place without that, from the home folder. `undefined` where it then lies in another of these. */
  readonly usual?: string;
  /** Its tool needs to write it more than to read it, so without an overlay it starts empty. */
  readonly mustBeWritable?: true;
}

const CACHES: ReadonlyArray<Cache> = [
  { variable: "XDG_CACHE_HOME", usual: ".cache" },
  { variable: "npm_config_cache", usual: ".npm" },
  { variable: "GRADLE_USER_HOME", usual: ".gradle" },
  { variable: "GOCACHE", mustBeWritable: true },
  { variable: "UV_CACHE_DIR", mustBeWritable: true },
  { variable: "YARN_CACHE_FOLDER" },
  { variable: "PIP_CACHE_DIR" },
];

export interface Caches {
  readonly layers: ReadonlyArray<Layer>;
  readonly env: Variables;
}

/**
 * Shows each of the user's caches inside `folder`, with its writes thrown away, and points its tool there. At their own
 * paths, a command could change what the agent's CLI runs outside its sandbox.
 */
export const planCaches = Effect.fnUntraced(function* (
  host: Host,
  { hidden, hiddenHome: home }: Policy,
  overlays: Overlays,
  folder: string,
  agentFiles: ReadonlyArray<string>,
): Effect.fn.Return<Caches> {
  const layers: Layer[] = [];
  const env: Record<string, string> = {};
  const isHidden = (source: string): boolean => hidden.some((secret) => isWithin(secret.path, source));
  const sourcesOf = Effect.fnUntraced(function* (source: string): Effect.fn.Return<ReadonlyArray<string> | undefined> {
    if (isHidden(source) || (yield* overlays.problemWith(source))) return undefined;
    const secrets = hidden.flatMap((secret) => pathFrom(source, secret.path) ?? []).map(toRaw);
    if (secrets.length === 0) return [source];
    return yield* Effect.match(overlays.whiteouts({ source, hidden: secrets }), {
      onSuccess: (top) => [top, source],
      onFailure: () => undefined,
    });
  });
  for (const { variable, usual, mustBeWritable } of CACHES) {
    const named = pathVariable(host, variable) ?? (usual && join(host.home, usual));
    const source = named && kindOf(named) === "directory" ? realPath(named) : undefined;
    const path = join(folder, variable.toLowerCase());
    if (source === undefined) {
      if (named || (mustBeWritable && !env.XDG_CACHE_HOME)) env[variable] = path;
      continue;
    }
    if (agentFiles.some((file) => isWithin(source, file))) continue;
    if (
      home &&
      (isWithin(home.path, source) || isWithin(source, home.path)) &&
      !home.shown.some((one) => isWithin(one, source))
    ) {
      // The layer would show what the home folder no longer does, so only its shown parts get one.
      layers.push({ path, sources: [], writes: "thrown-away" });
      env[variable] = path;
      for (const part of home.shown.filter((one) => isWithin(source, one) && kindOf(one) === "directory")) {
        const at = join(path, relative(source, part));
        const sources = yield* sourcesOf(part);
        if (sources) layers.push({ path: at, sources, writes: "thrown-away" });
      }
      continue;
    }
    const sources = yield* sourcesOf(source);
    if (sources) layers.push({ path, sources, writes: "thrown-away" });
    if (sources || isHidden(source) || mustBeWritable) env[variable] = path;
  }
  return { layers, env };
});
