import { basename } from "node:path";
import { type Host, RunError, type SandboxShape, type Variables } from "@pi-cli-subagent/core";
import type { Command } from "@pi-cli-subagent/core/internal";
import * as Effect from "effect/Effect";

export type Which = SandboxShape["which"];

export interface Context {
  readonly host: Host;
  readonly which: Which;
}

/** A command line, taken apart where it is `bwrap <options> -- program…`. */
export interface Target {
  /** `bwrap` and its options. Empty without a fence. */
  readonly fence: ReadonlyArray<string>;
  readonly file: string;
  readonly args: ReadonlyArray<string>;
}

/** Sessions and process namespaces are the tier's to make: it finds the agent by them. */
const TIER_OPTIONS = new Set(["--new-session", "--unshare-pid", "--as-pid-1", "--die-with-parent"]);

export const targetOf = ({ file, args }: Command): Target => {
  const end = basename(file) === "bwrap" ? args.indexOf("--") : -1;
  const [program, ...rest] = args.slice(end + 1);
  if (end === -1 || program === undefined) return { fence: [], file, args };
  return { fence: [file, ...args.slice(0, end).filter((arg) => !TIER_OPTIONS.has(arg))], file: program, args: rest };
};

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
  { file, args }: Target,
  env: Variables,
  which: Which,
): Effect.fn.Return<{ readonly argv: ReadonlyArray<string>; readonly env: Variables }, RunError> {
  const packed = Object.entries(env).map(([name, value], index) => [`V${index}`, `${name}=${value}`] as const);
  const unpack = ["-i", "--", ...packed.map(([name]) => `\${${name}}`)].join(" ");
  // `env` would take a path with "=" in it for a variable.
  const program = file.includes("=") ? [yield* tool("nice", which), "-n", "0", file] : [file];
  const waiter = [yield* tool("setsid", which), "--fork", "--wait"];
  return {
    argv: [...waiter, "/bin/sh", "-c", ENTER, file, "/usr/bin/env", "-S", unpack, ...program, ...args],
    env: Object.fromEntries(packed),
  };
});

const PACKAGES: Readonly<Record<string, string>> = { setsid: "util-linux", unshare: "util-linux", nice: "coreutils" };

/** A program that containment itself needs. The user's `PATH` may be too narrow to hold it. */
export const tool = (name: string, which: Which): Effect.Effect<string, RunError> =>
  which(name).pipe(
    Effect.flatMap((path) => (path === undefined ? which(`/usr/bin/${name}`) : Effect.succeed(path))),
    Effect.flatMap((path) => (path === undefined ? which(`/bin/${name}`) : Effect.succeed(path))),
    Effect.filterOrFail(
      (path) => path !== undefined,
      () =>
        new RunError({
          kind: "guard-unavailable",
          message: `Containment needs "${name}", which is not installed.`,
          hint: `Install ${PACKAGES[name] ?? name}, and put it on PATH.`,
        }),
    ),
  );
