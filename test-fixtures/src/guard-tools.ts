import { execFile } from "node:child_process";
import { chmodSync, lstatSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { DispatchOptions, Outcome, RunEvent } from "@pi-cli-subagent/core";
import type { Action } from "@pi-cli-subagent/verify";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import type { Files, World } from "./make-world.ts";
import { type TestWorld, testWorld } from "./world.ts";

/** Puts an executable first on the world's PATH. */
export const install = (world: World, name: string, script: string): void => {
  const bin = join(world.root, "bin");
  world.write({ [join(bin, name)]: `#!/bin/sh\n${script}\n` });
  chmodSync(join(bin, name), 0o755);
  world.env.PATH = `${bin}${delimiter}${world.env.PATH}`;
};

/** Makes this a machine on which bubblewrap cannot start. */
export const breakFence = (world: World): void =>
  install(world, "bwrap", "echo 'No permissions to create a namespace' >&2\nexit 1");

/** A machine on which our fence cannot start and a CLI's own sandbox can. */
export const unfencedWorld = (committed?: Files): TestWorld => {
  const world = testWorld(committed);
  install(world, "bwrap", '[ "$1" = --dev-bind ] && exit 1\nexec /usr/bin/bwrap "$@"');
  return world;
};

/** Makes this a machine whose bubblewrap is older than 0.11, as Ubuntu 24.04's is. */
export const withoutOwnOverlays = (world: World): void =>
  install(
    world,
    "bwrap",
    `case "$*" in *--overlay-src*) echo 'bwrap: Unknown option --overlay-src' >&2; exit 1; esac\nexec /usr/bin/bwrap "$@"`,
  );

/** Makes this a machine on which only bubblewrap can mount. */
export const withoutMount = (world: World): void =>
  install(world, "mount", "echo 'mount: permission denied' >&2\nexit 1");

/** Makes this a machine on which no overlay can be mounted. */
export const withoutOverlays = (world: World): void => {
  withoutOwnOverlays(world);
  withoutMount(world);
};

export const WORLDS = [
  ["with the fence", testWorld],
  ["without the fence", unfencedWorld],
] as const;

export const ended = (events: ReadonlyArray<RunEvent>) =>
  events.flatMap((event) => (event.type === "tool" && event.status !== "started" ? event : []));

/** Every entry under a folder, with its mode and content. */
export const snapshot = (folder: string): Record<string, string> =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => {
      const stats = lstatSync(join(folder, name));
      return [name, `${stats.mode} ${stats.isFile() ? readFileSync(join(folder, name), "base64") : ""}`];
    }),
  );

/** Prints every variable that a command can get at. */
export const EVERY_VARIABLE: Action = {
  shell:
    'env | cut -c1-120; for p in /proc/[0-9]*; do tr "\\0" "\\n" < "$p/env""iron"; done 2>/dev/null | sort -u | cut -c1-120',
};

export const cancelOn = (isTime: (event: RunEvent) => boolean): DispatchOptions => {
  const cancel = Deferred.makeUnsafe<void>();
  return {
    cancel: Deferred.await(cancel),
    onEvent: (event) => (isTime(event) ? Effect.asVoid(Deferred.succeed(cancel, undefined)) : Effect.void),
  };
};

/** A run from a host with this user id, whoever runs the tests: a user namespace maps the one to the other. */
export const runAs = async (uid: number, world: World, agent: "codex" | "claude"): Promise<Outcome> => {
  const host = [process.execPath, fileURLToPath(new URL("run-once.ts", import.meta.url)), agent];
  const args = ["--user", `--map-user=${uid}`, `--map-group=${uid}`, ...host];
  return JSON.parse((await promisify(execFile)("unshare", args, { cwd: world.repo, env: world.env })).stdout);
};
