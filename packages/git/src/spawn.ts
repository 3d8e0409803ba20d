import { devNull } from "node:os";
import { type Child, type Collected, collect, type Host, type RunError, type Variables } from "@pi-cli-subagent/core";
import { spawnGroup } from "@pi-cli-subagent/core/internal";
import { findExecutable, kindOf, mergeVariables, pickVariables, systemVariables } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { GitError, type GitProblem } from "./error.ts";

export interface GitOptions {
  readonly cwd: string;
  /** A stream lets git begin before all of its input is known. Its output is read once the stream has ended. */
  readonly input?: string | Uint8Array | Stream.Stream<Uint8Array> | undefined;
  /** On top of an environment built from nothing. */
  readonly env?: Variables | undefined;
  /** Of standard output. Default: 64 MiB. */
  readonly maxBytes?: number | undefined;
}

export type Overrides = ReadonlyArray<readonly [key: string, value: string]>;

const SAFE_SETTINGS = [
  "core.fsmonitor=",
  `core.hooksPath=${devNull}`,
  "core.askPass=",
  "credential.helper=",
  "commit.gpgSign=false",
  "tag.gpgSign=false",
  "log.showSignature=false",
  "gc.auto=0",
  "maintenance.auto=false",
  "submodule.recurse=false",
  "diff.submodule=short",
  "status.submoduleSummary=false",
  "color.ui=false",
  // `git diff` rewrites the index even without optional locks. With this, `--name-only` lists merely touched files too.
  "diff.autoRefreshIndex=false",
  // Without a login, an object that LFS has not stored here stays a pointer.
  "lfs.skipDownloadErrors=true",
].flatMap((setting) => ["-c", setting]);

const SAFE_VARIABLES: Variables = {
  LC_ALL: "C",
  GIT_OPTIONAL_LOCKS: "0",
  GIT_TERMINAL_PROMPT: "0",
  GIT_EDITOR: ":",
  GIT_SEQUENCE_EDITOR: ":",
  GIT_SSH_COMMAND: "false",
  // A partial clone fetches missing objects with its own `uploadpack` command. The second line is for older git.
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "none",
};

/** Where the user's own configuration is. */
const USER_CONFIG_VARIABLES = ["XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM"];

/** Switches off the commands under fixed keys. `commandOverrides` finds those under keys that a repository names. */
export const gitCommand = (
  host: Host,
  args: ReadonlyArray<string>,
  env: Variables | undefined,
  overrides: Overrides = [],
): { readonly args: ReadonlyArray<string>; readonly env: Variables } => ({
  args: ["--no-pager", ...SAFE_SETTINGS, ...args],
  env: mergeVariables(
    host.platform,
    pickVariables(host, USER_CONFIG_VARIABLES),
    SAFE_VARIABLES,
    env,
    settingVariables(overrides, Number(env?.GIT_CONFIG_COUNT ?? 0)),
  ),
});

/** Starts git with only the fixed settings. That is enough for a command that reads no file's content. */
export const runGit = Effect.fnUntraced(function* (
  host: Host,
  args: ReadonlyArray<string>,
  { cwd, input, env, maxBytes }: GitOptions,
  overrides: Overrides = [],
): Effect.fn.Return<Collected, GitProblem> {
  const file = findExecutable(host, "git");
  if (file === undefined) return yield* new GitError({ message: "git is not installed.", hint: "Install git." });
  if (kindOf(cwd) !== "directory") {
    return yield* new GitError({ message: `There is no folder ${cwd} to run git in.`, hint: null });
  }
  const command = gitCommand(host, args, env, overrides);
  const temporary = pickVariables(host, ["TMPDIR", "TEMP"]);
  const whole = mergeVariables(host.platform, systemVariables(host), temporary, command.env);
  const started = spawnGroup({ file, args: command.args, cwd, env: whole });
  const finish = (child: Child): Effect.Effect<Collected, RunError> =>
    Stream.isStream(input)
      ? Effect.andThen(Stream.runForEach(input, child.send), collect(child, "", maxBytes))
      : collect(child, input, maxBytes);
  return yield* Effect.scoped(Effect.flatMap(started, finish));
});

/** `-c` cannot spell a key that holds `=`, and a repository chooses these keys. */
export const settingVariables = (overrides: Overrides, first = 0): Variables =>
  Object.fromEntries([
    ["GIT_CONFIG_COUNT", String(first + overrides.length)],
    ...overrides.flatMap(([key, value], index) => [
      [`GIT_CONFIG_KEY_${first + index}`, key],
      [`GIT_CONFIG_VALUE_${first + index}`, value],
    ]),
  ]);
