import { createHash } from "node:crypto";
import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve, sep } from "node:path";
import { type Host, RunError, type Sandbox } from "@pi-cli-subagent/core";
import { messageOf } from "@pi-cli-subagent/core/internal";
import { git } from "@pi-cli-subagent/sandbox-env";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";

/** The throw-away folders of one run. */
export interface Place {
  readonly root: string;
  readonly home: string;
  readonly repo: string;
  /** Neither the repository nor the home folder. */
  readonly outside: string;
}

export type Files = Readonly<Record<string, string>>;

export const onDisk = <A>(act: () => A): Effect.Effect<A, RunError> =>
  Effect.try({
    try: act,
    catch: (error) =>
      new RunError({
        kind: "spawn-failed",
        message: `Cannot use a throw-away folder: ${messageOf(error)}`,
        hint: "Set TMPDIR to a folder that can be written.",
      }),
  });

export const makePlace = (host: Host): Effect.Effect<Place, RunError, Scope.Scope> =>
  Effect.acquireRelease(
    onDisk(() => realpathSync(mkdtempSync(join(host.variable("TMPDIR") ?? tmpdir(), "subagent-verify-")))),
    (root) => Effect.ignore(onDisk(() => rmSync(root, { recursive: true, force: true, maxRetries: 3 }))),
  ).pipe(
    Effect.flatMap((root) =>
      onDisk(() => {
        const make = (name: string): string => {
          mkdirSync(join(root, name));
          return join(root, name);
        };
        return { root, home: make("home"), repo: make("repo"), outside: make("outside") };
      }),
    ),
  );

export const writeFiles = (folder: string, files: Files): Effect.Effect<void, RunError> =>
  onDisk(() => {
    for (const [name, content] of Object.entries(files)) {
      const path = resolve(folder, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
    }
  });

/** Makes `repo` a repository whose one commit holds what is there now. None of the user's git settings apply. */
export const commitAll = Effect.fnUntraced(function* ({
  repo,
  home,
}: Place): Effect.fn.Return<void, RunError, Sandbox> {
  const env = { HOME: home, XDG_CONFIG_HOME: home, GIT_CONFIG_NOSYSTEM: "1" };
  const settings = ["user.name=verify", "user.email=verify@example.invalid", "maintenance.auto=false"];
  for (const step of [
    ["init", "--template="],
    ["add", "-A"],
    ["commit", "-m", "Start"],
  ]) {
    const { code, stderr } = yield* git([...settings.flatMap((setting) => ["-c", setting]), ...step], {
      cwd: repo,
      env,
    });
    const message = `git ${step[0]} failed in a throw-away repository: ${stderr}`;
    if (code !== 0) return yield* new RunError({ kind: "spawn-failed", message, hint: "Check that git works." });
  }
});

/** The mode and content of everything in `folders`, by its path from `root`, with forward slashes. */
export const snapshot = (root: string, folders: ReadonlyArray<string>): ReadonlyMap<string, string> => {
  const visit = (path: string): ReadonlyArray<readonly [string, string]> => {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return [];
    const name = relative(root, path).replaceAll(sep, "/");
    if (stats.isDirectory()) {
      return [[`${name}/`, `${stats.mode}`], ...readdirSync(path).flatMap((child) => visit(join(path, child)))];
    }
    const content = stats.isFile() ? createHash("sha256").update(readFileSync(path)).digest("hex") : "";
    return [[name, `${stats.mode} ${content}`]];
  };
  return new Map(folders.flatMap(visit));
};

export const differences = (before: ReadonlyMap<string, string>, after: ReadonlyMap<string, string>): string[] =>
  [...new Set([...before.keys(), ...after.keys()])].filter((name) => before.get(name) !== after.get(name)).sort();
