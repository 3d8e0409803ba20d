import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { messageOf, RunError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import type { Variables } from "../sandbox.ts";
import type { Child, ExitStatus } from "./child.ts";
import { reader, settled, tail } from "./pipes.ts";

export interface Command {
  /** An absolute path. */
  readonly file: string;
  readonly args: ReadonlyArray<string>;
  readonly cwd: string;
  /** The whole environment. */
  readonly env: Variables;
  readonly stopSignal?: NodeJS.Signals | undefined;
}

/** Starts a command as the leader of a process group, which ends with the scope. */
export const spawnGroup = (command: Command): Effect.Effect<Child, RunError, Scope.Scope> =>
  Effect.acquireRelease(
    Effect.flatMap(start(command), (leader) => control(leader, command.stopSignal ?? "SIGTERM")),
    (child) => child.stop,
  );

const start = ({ file, args, cwd, env }: Command): Effect.Effect<ChildProcessWithoutNullStreams, RunError> =>
  Effect.callback((resume) => {
    const fail = (error: unknown): void =>
      resume(
        Effect.fail(
          new RunError({ kind: "spawn-failed", message: `Cannot start ${file}: ${messageOf(error)}`, hint: null }),
        ),
      );
    try {
      const leader = spawn(file, args, { cwd, env, detached: true, windowsHide: true }).on("error", fail);
      if (leader.pid !== undefined) resume(Effect.succeed(leader));
    } catch (error) {
      fail(error);
    }
  });

const control = Effect.fnUntraced(function* (
  leader: ChildProcessWithoutNullStreams,
  stopSignal: NodeJS.Signals,
): Effect.fn.Return<Child> {
  const exited = Deferred.makeUnsafe<Omit<ExitStatus, "stderr">>();
  leader.once("exit", (code, signal) => Deferred.doneUnsafe(exited, Effect.succeed({ code, signal })));
  // An agent may exit before it reads its task.
  for (const pipe of [leader.stdin, leader.stdout, leader.stderr]) pipe.on("error", () => {});
  const stdout = reader(leader.stdout);
  const stderr = tail(leader.stderr);
  const signal = (name: NodeJS.Signals): Effect.Effect<void> =>
    Effect.ignore(Effect.try(() => leader.pid !== undefined && process.kill(-leader.pid, name)));

  const stop = yield* Effect.cached(
    Effect.gen(function* () {
      if (!Deferred.isDoneUnsafe(exited)) {
        yield* signal(stopSignal);
        yield* Effect.timeoutOption(Effect.interruptible(Deferred.await(exited)), LIMITS.stopMs);
      }
      yield* signal("SIGKILL");
      yield* Deferred.await(exited);
      stdout.release();
      yield* settled(leader.stdout);
      yield* settled(leader.stderr);
      for (const pipe of [leader.stdin, leader.stdout, leader.stderr]) pipe.destroy();
    }),
  );

  return {
    stdout: stdout.stream,
    send: (data) => Effect.sync(() => void leader.stdin.write(data)),
    end: Effect.sync(() => void leader.stdin.end()),
    exit: Deferred.await(exited).pipe(
      Effect.tap(settled(leader.stderr)),
      Effect.map((status) => ({ ...status, stderr: stderr() })),
    ),
    stop: Effect.uninterruptible(stop),
  };
});
