import type { ChildProcess } from "node:child_process";
import type { Socket } from "node:net";
import { type Child, type Command, type RunError, sendSignal, spawnTree, type Tree } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { launcher, type Target, tool, type Which } from "./launch.ts";
import { childrenOf, sessionLeaderBelow } from "./process-table.ts";
import { DESCRIPTOR, followReports } from "./reports.ts";

/**
 * The leader. Its watcher stays outside the namespace, where the agent cannot reach it, and kills the wrappers' group
 * when the lifeline closes. Unlike a parent-death signal, a pipe has no start-up race, no tie to a thread, and is not
 * cleared by a change of AppArmor profile.
 */
const WATCH = `{ read _ <&3; kill -s KILL 0; } >&- 2>&- 4>&- &
"$@" 3>&-; status=$?; kill -s KILL $!; wait; exit $status`;

/** Process 1, which reaps orphans while it waits. When it exits, the kernel kills the rest. */
const INIT = `"$@"; exit $?`;

const HINT =
  "Allow unprivileged user namespaces: on Ubuntu, `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`; in " +
  "Docker, `--security-opt seccomp=unconfined --security-opt systempaths=unconfined`. Or choose another tier.";

export const inPidNamespace = Effect.fnUntraced(function* (
  command: Command,
  target: Target,
  which: Which,
): Effect.fn.Return<Child, RunError, Scope.Scope> {
  const inner = yield* launcher(target, command.env, which);
  const init = ["/bin/sh", "-c", INIT, "subagent-init"];
  const start = (wrappers: ReadonlyArray<string>): Effect.Effect<Child, RunError, Scope.Scope> =>
    spawnTree(
      {
        ...command,
        file: "/bin/sh",
        args: ["-c", WATCH, "subagent-watch", ...wrappers, ...inner.argv],
        env: inner.env,
      },
      { stderr: DESCRIPTOR.stderr, steer: (leader, pipe) => steer(leader, pipe, target.file) },
    );

  const withUnshare = Effect.flatMap(tool("unshare", which), (unshare) => {
    const options = ["--user", "--map-current-user", "--pid", "--fork", "--kill-child", "--mount-proc"];
    return start([unshare, ...options, ...init, ...(target.fence.length > 0 ? [...target.fence, "--"] : [])]);
  });

  // Where only bwrap may make namespaces it may not nest either, so the fence and the namespace are one call.
  const withBwrap = Effect.fnUntraced(function* (refusal: RunError): Effect.fn.Return<Child, RunError, Scope.Scope> {
    // As root, bwrap covers parts of /proc, and the agent's own sandbox can then mount no other.
    if (refusal.kind !== "guard-unavailable" || process.getuid?.() === 0) return yield* refusal;
    const bwrap = target.fence[0] ?? (yield* which("bwrap"));
    if (bwrap === undefined) return yield* refusal;
    const mounts = target.fence.length > 0 ? target.fence.slice(1) : ["--dev-bind", "/", "/"];
    return yield* start([bwrap, ...mounts, "--unshare-pid", "--as-pid-1", "--proc", "/proc", "--", ...init]);
  });

  return yield* Effect.catch(withUnshare, withBwrap);
});

const steer = (leader: ChildProcess, pipe: (descriptor: number) => Socket, file: string): Tree => {
  const pid = Number(leader.pid);
  let killed = false;
  let running = true;
  const reports = followReports(
    leader,
    pipe(DESCRIPTOR.reports),
    { tier: "pid-namespace", file, hint: HINT },
    (code) => {
      running = false;
      // If the leader was killed, its watcher is still there to end the rest.
      pipe(DESCRIPTOR.lifeline).destroy();
      return killed ? null : code;
    },
  );

  // Process 1 is not reaped until its namespace is empty, so the leader's exit proves that everything is gone.
  const killInit = (): void => {
    if (!running) return;
    const inits = childrenOf(pid).flatMap((wrapper) => childrenOf(wrapper.pid));
    for (const init of inits) killed = sendSignal(init.pid, "SIGKILL");
  };

  return {
    started: reports.started,
    exit: reports.exit,
    signal: (name) => {
      const agent = running ? sessionLeaderBelow(pid) : undefined;
      if (agent !== undefined) sendSignal(-agent, name);
      else if (running && reports.agent() === undefined) pipe(DESCRIPTOR.lifeline).destroy();
    },
    kill: Effect.suspend(() => {
      killInit();
      const giveUp = Effect.sync(() => pipe(DESCRIPTOR.lifeline).destroy()).pipe(Effect.andThen(reports.closed));
      return Effect.timeoutOrElse(Effect.interruptible(reports.closed), { duration: 5000, orElse: () => giveUp });
    }),
  };
};
