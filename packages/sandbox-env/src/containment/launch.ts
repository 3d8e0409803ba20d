import { basename } from "node:path";
import type { RunError, SandboxShape, Variables } from "@pi-cli-subagent/core";
import { type Command, guardUnavailable } from "@pi-cli-subagent/core/internal";
import * as Effect from "effect/Effect";

export type Which = SandboxShape["which"];

export type Context = Pick<SandboxShape, "host" | "which">;

/**
 * A fence's command line, to which containment appends the command that runs inside it. It makes no session and no PID
 * namespace unless asked, since a tier finds the agent by those.
 */
export interface Wrapper {
  readonly argv: ReadonlyArray<string>;
  /** The same fence, with the command as process 1 of a new PID namespace. Absent if it cannot make one. */
  readonly argvWithPidNamespace?: ReadonlyArray<string>;
  /**
   * For a fence that starts the command itself, passes signals to it and ends as it does: the command to contain in its
   * place. `argv` is then unused, and so is `launcher`, whose tools only Linux has.
   */
  readonly replace?: (command: Command) => Command;
}

/**
 * Runs as the agent's process just before it becomes the agent. It hands over the real standard error, and closes the
 * descriptors that belong to the wrappers.
 */
const ENTER = `[ -f "$0" ] && [ -x "$0" ] || { echo "unstartable it is not an executable file inside the fence" >&2; exit 127; }
echo "started $$" >&2 && exec "$@" 2>&4 3>&- 4>&-`;

/**
 * The innermost wrappers on Linux, which go inside the fence.
 *
 * A shell and `bwrap` both report death by signal N as exit code 128+N, which an agent can also choose. `setsid --wait`
 * tells the two apart, and gives the agent a process group with no wrapper in it.
 *
 * The environment travels under neutral names, which no wrapper obeys, alters or adds to, and `env -S` unpacks it
 * without showing a value on any command line.
 */
export const launcher = Effect.fnUntraced(function* (
  { file, args, env }: Command,
  which: Which,
): Effect.fn.Return<{ readonly argv: ReadonlyArray<string>; readonly env: Variables }, RunError> {
  const packed = packVariables(env);
  const unpack = ["-i", "--", ...Object.keys(packed).map((name) => `\${${name}}`)].join(" ");
  // `env` would take a path with "=" in it for a variable.
  const program = file.includes("=") ? [yield* findTool("nice", which), "-n", "0", file] : [file];
  const waiter = [yield* findTool("setsid", which), "--fork", "--wait"];
  return {
    argv: [...waiter, "/bin/sh", "-c", ENTER, file, "/usr/bin/env", "-S", unpack, ...program, ...args],
    env: packed,
  };
});

/** Each variable as `NAME=value`, under the names `V0`, `V1` and so on. */
export const packVariables = (env: Variables): Variables =>
  Object.fromEntries(Object.entries(env).map(([name, value], index) => [`V${index}`, `${name}=${value}`]));

/** The host may be a Bun or Electron executable. */
export const findNode = (which: Which): Effect.Effect<string, RunError> =>
  /^node/i.test(basename(process.execPath)) ? Effect.succeed(process.execPath) : findTool("node", which);

const PACKAGES: Readonly<Record<string, string>> = {
  setsid: "util-linux",
  unshare: "util-linux",
  nice: "coreutils",
  mknod: "coreutils",
};

/** A program that containment itself needs. The user's `PATH` may be too narrow to hold it. */
export const findTool = Effect.fnUntraced(function* (name: string, which: Which): Effect.fn.Return<string, RunError> {
  const path = (yield* which(name)) ?? (yield* which(`/usr/bin/${name}`)) ?? (yield* which(`/bin/${name}`));
  if (path !== undefined) return path;
  const hint = `Install ${PACKAGES[name] ?? name}, and put it on PATH.`;
  return yield* guardUnavailable(`Containment needs "${name}", which is not installed.`, hint);
});
