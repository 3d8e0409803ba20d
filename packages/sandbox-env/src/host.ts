import { readdir, readFile } from "node:fs/promises";
import { userInfo } from "node:os";
import { isAbsolute } from "node:path";
import type { Host } from "@pi-cli-subagent/core";
import { attempt, foldName } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";

export type Environment = Readonly<Record<string, string | undefined>>;

export const makeHost = (env: Environment, platform: NodeJS.Platform): Host => {
  const variables = new Map(Object.entries(env).map(([name, value]) => [foldName(platform, name), value]));
  const variable: Host["variable"] = (name) => variables.get(foldName(platform, name)) || undefined;
  const homes = [platform === "win32" ? variable("USERPROFILE") : undefined, variable("HOME")];
  return {
    platform,
    // A container may run under an id that has no account.
    home: homes.find((path) => path && isAbsolute(path)) ?? attempt(() => userInfo().homedir) ?? "/",
    variable,
    readFile: (path) => Effect.promise(() => readFile(path, "utf8").catch(() => undefined)),
    listDir: (path) => Effect.promise(() => readdir(path).catch(() => [])),
  };
};
