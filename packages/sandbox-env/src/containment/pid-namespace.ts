import type { ChildProcess } from "node:child_process";
import type { Socket } from "node:net";
import type { Child, RunError } from "@pi-cli-subagent/core";
import { type Command, sendSignal, spawnTree, type Tree } from "@pi-cli-subagent/core/internal";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { bwrapWrapper, PASS_THROUGH } from "../fence/bubblewrap/wrapper.ts";
import { findTool, launcher, type Which, type Wrapper } from "./launch.ts";
import { childrenOf, sessionLeaderBelow } from "./process-table.ts";
import { DESCRIPTOR, followReports, GIVE_UP_MS, isRunning } from "./reports.ts";

/**
 * The leader. Its watcher stays outside the namespace, where the agent cannot reach it, and kills the wrappers' group
 * when the lifeline closes. Unlike a parent-death signal, a pipe has no start-up race, no tie to a thread, and is not
 * cleared by a change of AppArmor profile.
 */
const WATCH = `{ trap '' HUP TERM; read _ <&3; kill -s KILL 0; } >&- 2>&- 4>&- &
"$@" 3>&-; status=$?; trap '' USR1; kill -s USR1 0; wait 2>&-; exit $status`;

/** Process 1, which reaps orphans while it waits. When it exits, the kernel kills the rest. */
const INIT = `"$@"; exit $?`;

const HINT =
  "Allow unprivileged user namespaces: on Ubuntu, `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`; in " +
  "Docker, `--security-opt seccomp=unconfined --security-opt systempaths=unconfined`. Or choose another tier.";

export const inPidNamespace = Effect.fnUntraced(function* (
  command: Command,
  fence: Wrapper | undefined,
  which: Which,
): Effect.fn.Return<Child, RunError, Scope.Scope> {
  const inner = yield* launcher(command, which);
  const init = ["/bin/sh", "-c", INIT, "subagent-init"];
  const start = (wrappers: ReadonlyArray<string>): Effect.Effect<Child, RunError, Scope.Scope> =>
    spawnTree(
      {
        ...command,
        file: "/bin/sh",
        args: ["-c", WATCH, "subagent-watch", ...wrappers, ...inner.argv],
        env: inner.env,
      },
      { name: command.file, stderr: DESCRIPTOR.stderr, steer: (leader, pipe) => steer(leader, pipe, command.file) },
    );

  const withUnshare = Effect.flatMap(findTool("unshare", which), (unshare) => {
    const options = ["--user", "--map-current-user", "--pid", "--fork", "--kill-child", "--mount-proc"];
    return start([unshare, ...options, ...init, ...(fence?.argv ?? [])]);
  });

  // Where only bwrap may make namespaces it may not nest either, so the fence and the namespace are one call.
  const withoutUnshare = Effect.fnUntraced(function* (
    refusal: RunError,
  ): Effect.fn.Return<Child, RunError, Scope.Scope> {
    // As root, bwrap covers parts of /proc, and the agent's own sandbox can then mount no other.
    if (refusal.kind !== "guard-unavailable" || process.getuid?.() === 0) return yield* refusal;
    const bwrap = fence ? undefined : yield* which("bwrap");
    const argv = (bwrap ? bwrapWrapper(bwrap, PASS_THROUGH) : fence)?.argvWithPidNamespace;
    return yield* argv ? start([...argv, ...init]) : refusal;
  });

  return yield* Effect.catch(withUnshare, withoutUnshare);
});

const steer = (leader: ChildProcess, pipe: (descriptor: number) => Socket, file: string): Tree => {
  const pid = Number(leader.pid);
  const cutLifeline = (): void => void pipe(DESCRIPTOR.lifeline).destroy();
  // If somebody kills the leader, its watcher is still there to end the rest.
  leader.once("exit", cutLifeline);
  let killed = false;
  const subject = { tier: "pid-namespace", file, hint: HINT } as const;
  const reports = followReports(leader, pipe(DESCRIPTOR.reports), subject, (code) => (killed ? null : code));

  // Process 1 is not reaped until its namespace is empty, so the leader's own exit proves that everything is gone.
  const kill = (): void => {
    if (!isRunning(leader)) return;
    const [init] = childrenOf(pid).flatMap((wrapper) => childrenOf(wrapper.pid));
    if (init === undefined) cutLifeline();
    else killed = sendSignal(init.pid, "SIGKILL");
  };

  const signal = (name: NodeJS.Signals): void => {
    const agent = isRunning(leader) ? sessionLeaderBelow(pid) : undefined;
    if (reports.agent() === undefined) kill();
    else if (agent !== undefined) sendSignal(-agent, name);
  };

  return { started: reports.started, exit: reports.exit, signal, kill: reports.closeBy(kill, GIVE_UP_MS, cutLifeline) };
};
