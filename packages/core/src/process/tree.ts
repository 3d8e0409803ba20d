import { type ChildProcess, spawn } from "node:child_process";
import { Socket } from "node:net";
import { attempt, messageOf } from "@pi-cli-subagent/system";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { RunError } from "../model/errors.ts";
import { LIMITS } from "../model/limits.ts";
import type { Variables } from "../model/sandbox.ts";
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

/** A command and its descendants, as one way of containing them sees it. */
export interface Tree {
  /** Fails if the command never ran. */
  readonly started: Effect.Effect<void, RunError>;
  /** How the command itself ended. */
  readonly exit: Deferred.Deferred<Omit<ExitStatus, "stderr">>;
  readonly signal: (name: NodeJS.Signals) => void;
  /** Kills everything, and waits until it is gone. */
  readonly kill: Effect.Effect<void>;
}

interface Steering {
  /** The command, for messages. */
  readonly name: string;
  /** The leader's descriptor that becomes the command's standard error. It gets a pipe for each up to this one. */
  readonly stderr: number;
  /** Called only for a leader that really started. */
  readonly steer: (leader: ChildProcess, pipe: (descriptor: number) => Socket) => Tree;
}

/** Starts `leader` in a session of its own. The tree below it ends with the scope. */
export const spawnTree = (leader: Command, steering: Steering): Effect.Effect<Child, RunError, Scope.Scope> =>
  Effect.acquireRelease(
    Effect.flatMap(start(leader, steering), (running) => control(running, steering, leader.stopSignal ?? "SIGTERM")),
    ({ child }) => child.stop,
  ).pipe(
    Effect.tap(({ child, started }) => Effect.tapError(started, () => child.stop)),
    Effect.map(({ child }) => child),
  );

const start = ({ file, args, cwd, env }: Command, { name, stderr }: Steering): Effect.Effect<ChildProcess, RunError> =>
  Effect.callback((resume) => {
    const fail = (error: unknown): void => {
      const message = `Cannot start ${name}: ${messageOf(error)}`;
      resume(Effect.fail(new RunError({ kind: "spawn-failed", message, hint: null })));
    };
    try {
      const leader = spawn(file, args, {
        cwd,
        // Node copies this one variable from the host unless it is named.
        env: { NODE_V8_COVERAGE: undefined, ...env },
        stdio: Array.from({ length: stderr + 1 }, () => "pipe" as const),
        // On Windows a detached process has no console, so each program that it starts would open a window.
        detached: process.platform !== "win32",
        windowsHide: true,
      }).on("error", fail);
      if (leader.pid !== undefined) resume(Effect.succeed(leader));
    } catch (error) {
      fail(error);
    }
  });

const control = Effect.fnUntraced(function* (
  leader: ChildProcess,
  steering: Steering,
  stopSignal: NodeJS.Signals,
): Effect.fn.Return<{ readonly child: Child; readonly started: Tree["started"] }> {
  const pipes = leader.stdio.filter((stream) => stream instanceof Socket);
  // An agent may exit before it reads its task.
  for (const each of pipes) each.on("error", () => {});
  const pipe = (descriptor: number): Socket => pipes[descriptor] as Socket;
  const [input, output, errors] = [pipe(0), pipe(1), pipe(steering.stderr)];
  const stdout = reader(output);
  const stderr = tail(errors);
  const tree = steering.steer(leader, pipe);

  const stop = yield* Effect.cached(
    Effect.gen(function* () {
      if (!Deferred.isDoneUnsafe(tree.exit)) {
        tree.signal(stopSignal);
        yield* Effect.timeoutOption(Effect.interruptible(Deferred.await(tree.exit)), LIMITS.stopMs);
      }
      yield* tree.kill;
      stdout.release();
      yield* settled(output);
      yield* settled(errors);
      for (const each of pipes) each.destroy();
    }),
  );

  const child: Child = {
    stdout: stdout.stream,
    send: (data) => Effect.sync(() => void input.write(data)),
    end: Effect.sync(() => void input.end()),
    exit: Deferred.await(tree.exit).pipe(
      Effect.tap(settled(errors)),
      Effect.map((status) => ({ ...status, stderr: stderr() })),
    ),
    stop: Effect.uninterruptible(stop),
  };
  return { child, started: tree.started };
});

/** Signals a process, or with a negative id a group. False if there is none. */
export const sendSignal = (id: number, name: NodeJS.Signals | 0): boolean =>
  attempt(() => process.kill(id, name)) ?? false;
