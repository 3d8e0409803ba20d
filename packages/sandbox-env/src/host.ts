import { userInfo } from "node:os";
import { isAbsolute } from "node:path";
import type { Host } from "@pi-cli-subagent/core";
import { attempt, foldName, withFiles } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { FileSystem } from "effect/FileSystem";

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
    // `readFileString` would drop a byte order mark.
    readFile: (path) =>
      readOr(undefined, (files) => Effect.map(files.readFile(path), (bytes) => Buffer.from(bytes).toString())),
    listDir: (path) => readOr([], (files) => files.readDirectory(path)),
  };
};

/** Any error gives `fallback`. It stays interruptible, since reading a pipe may never end. */
const readOr = <A, E>(fallback: A, read: (files: FileSystem) => Effect.Effect<A, E>): Effect.Effect<A> =>
  Effect.uninterruptibleMask((restore) => withFiles("read", (files) => restore(read(files)))).pipe(
    Effect.orElseSucceed(() => fallback),
  );
