import { RunError, type RunHost } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";

export const INSTALL_SANDBOX = "Install bubblewrap and socat, as with `sudo apt-get install bubblewrap socat`.";

const ALLOW_NAMESPACES =
  "Allow unprivileged user namespaces. On Ubuntu 24.04: `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`. " +
  "In Docker: `--security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined`.";

/** The namespaces and mounts that Claude Code asks of bubblewrap for each command. */
const BWRAP = "--unshare-net --unshare-pid --unshare-user --ro-bind / / --dev /dev --proc /proc".split(" ");

const refuse = (message: string, hint: string): Effect.Effect<never, RunError> =>
  Effect.fail(new RunError({ kind: "guard-unavailable", message, hint }));

/** The CLI checks only that its tools exist. Where they cannot work, every command fails and the run "succeeds". */
export const probeSandbox = (host: RunHost): Effect.Effect<void, RunError> => {
  if (host.platform === "darwin") return Effect.void;
  if (host.platform !== "linux") {
    return refuse(
      `Claude Code has no sandbox on ${host.platform} that is known to keep its commands from writing.`,
      host.platform === "win32" ? "Run it inside WSL 2." : "Run it on Linux or macOS.",
    );
  }
  const attempt = (program: string, args: ReadonlyArray<string>, hint: string): Effect.Effect<void, RunError> =>
    Effect.matchEffect(host.exec(args, { program }), {
      onFailure: ({ message }) => refuse(`Claude Code's sandbox needs ${program}. ${message}`, INSTALL_SANDBOX),
      onSuccess: ({ code, stderr }) =>
        code === 0
          ? Effect.void
          : refuse(`Claude Code's sandbox cannot start here: ${stderr.trim() || `${program} failed.`}`, hint),
    });
  return Effect.andThen(
    attempt("socat", ["-V"], INSTALL_SANDBOX),
    attempt("bwrap", [...BWRAP, "/bin/sh", "-c", ":"], ALLOW_NAMESPACES),
  );
};
