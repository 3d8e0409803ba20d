import type { ChildProcess } from "node:child_process";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { RunError } from "../model/errors.ts";
import type { Child } from "./child.ts";
import { type Command, sendSignal, spawnTree, type Tree } from "./tree.ts";

/**
 * Starts a trusted program as the leader of a process group, which ends with the leader or the scope. What leaves the
 * group escapes, and so does everything if the host is killed: an agent needs a `Sandbox`.
 */
export const spawnGroup = (command: Command): Effect.Effect<Child, RunError, Scope.Scope> =>
  spawnTree(command, { name: command.file, stderr: 2, steer: steerGroup });

const steerGroup = (leader: ChildProcess): Tree => {
  const exit: Tree["exit"] = Deferred.makeUnsafe();
  const toGroup = (name: NodeJS.Signals | 0): boolean =>
    process.platform === "win32" ? leader.kill(name) : sendSignal(-Number(leader.pid), name);
  // Once the leader is reaped and the group is empty, its id can go to a stranger. So this is the last signal.
  let hadMembers = false;
  leader.once("exit", (code, signal) => {
    hadMembers = toGroup("SIGKILL");
    Deferred.doneUnsafe(exit, Effect.succeed({ code, signal }));
  });
  const signal = (name: NodeJS.Signals): void => void (Deferred.isDoneUnsafe(exit) || toGroup(name));
  const kill = Effect.gen(function* () {
    signal("SIGKILL");
    yield* Deferred.await(exit);
    // Bounded, because a dead member counts until it is reaped, which a container with no init never does.
    for (let tries = 0; hadMembers && tries < 50 && toGroup(0); tries++) yield* Effect.sleep(5);
  });
  return { started: Effect.void, exit, signal, kill };
};
