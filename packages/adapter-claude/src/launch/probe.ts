import type { RunError, RunHost } from "@pi-cli-subagent/core";
import { guardUnavailable } from "@pi-cli-subagent/core/internal";
import * as Effect from "effect/Effect";
import { writeShell } from "./shell.ts";

export const INSTALL_SANDBOX = "Install bubblewrap and socat, as with `sudo apt-get install bubblewrap socat`.";

const ALLOW_NAMESPACES =
  "Allow unprivileged user namespaces. On Ubuntu 24.04: `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`. " +
  "In Docker: `--security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined`.";

const ALLOW_NESTING =
  "Claude Code makes a second user namespace inside bubblewrap's. On Ubuntu, the AppArmor profile bwrap-userns-restrict " +
  "forbids that: `sudo apparmor_parser -R /etc/apparmor.d/bwrap-userns-restrict`, then " +
  "`sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`. Elsewhere, raise `user.max_user_namespaces`, " +
  "or run it outside the sandbox that limits them.";

/** The namespaces, mounts and capabilities that Claude Code asks of bubblewrap for each command. */
const sandboxArgs = (): ReadonlyArray<string> => [
  ..."--unshare-net --unshare-pid --unshare-user --ro-bind / / --dev /dev --proc /proc --cap-drop ALL".split(" "),
  // Root needs it to map itself into the inner namespace.
  ...(process.getuid?.() === 0 ? ["--cap-add", "CAP_SETFCAP"] : []),
];

/** In there, the helper that applies its seccomp filter makes user, PID and mount namespaces of its own. */
const NESTED = "bwrap --unshare-user --unshare-pid --ro-bind / /".split(" ");

const WORD = "started";

/**
 * Starts a command in the way that the CLI will, through the run's own shell.
 * The CLI checks only that its tools exist, so it would spend tokens on a run in which every command fails.
 */
export const probeSandbox = Effect.fnUntraced(function* (host: RunHost): Effect.fn.Return<void, RunError> {
  if (host.platform !== "linux" && host.platform !== "darwin") {
    return yield* guardUnavailable(
      `Claude Code has no sandbox on ${host.platform} that is known to keep its commands from writing.`,
      host.platform === "win32" ? "Run it inside WSL 2." : "Run it on Linux or macOS.",
    );
  }
  /** Why the program did not print `expected`, or `undefined` if it did. */
  const problemWith = (
    [program, ...args]: readonly [string, ...string[]],
    expected: string,
  ): Effect.Effect<string | undefined, RunError> =>
    Effect.matchEffect(host.exec(args, { program }), {
      onFailure: ({ message }) =>
        guardUnavailable(
          `Claude Code's sandbox needs ${program}. ${message}`,
          host.platform === "linux" ? INSTALL_SANDBOX : null,
        ),
      onSuccess: ({ code, stdout, stderr }) =>
        Effect.succeed(code === 0 && stdout.includes(expected) ? undefined : stderr.trim() || `${program} failed.`),
    });
  const cannotStart = (problem: string, hint: string): RunError =>
    guardUnavailable(`Claude Code's sandbox cannot start here: ${problem}`, hint);

  const { path } = yield* writeShell(host);
  const command = [path, "-c", `echo ${WORD}`] as const;
  // Where it cannot run ours, the CLI takes the user's shell and start-up files without a word.
  const noShell = yield* problemWith(["/usr/bin/env", ...command], WORD);
  if (noShell) {
    const hint = "Install bash, and set XDG_STATE_HOME and TMPDIR to folders that are not mounted with noexec.";
    return yield* guardUnavailable(`The shell for Claude Code's commands cannot start: ${noShell}`, hint);
  }
  if (host.platform === "darwin") {
    const problem = yield* problemWith(["sandbox-exec", "-p", "(version 1) (allow default)", ...command], WORD);
    if (problem) yield* cannotStart(problem, "macOS does not nest sandboxes. Run it outside any other sandbox.");
    return;
  }
  const noSocat = yield* problemWith(["socat", "-V"], "socat");
  if (noSocat) return yield* cannotStart(noSocat, INSTALL_SANDBOX);
  const noNesting = yield* problemWith(["bwrap", ...sandboxArgs(), ...NESTED, ...command], WORD);
  if (!noNesting) return;
  const noSandbox = yield* problemWith(["bwrap", ...sandboxArgs(), ...command], WORD);
  return yield* noSandbox ? cannotStart(noSandbox, ALLOW_NAMESPACES) : cannotStart(noNesting, ALLOW_NESTING);
});
