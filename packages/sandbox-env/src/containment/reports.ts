import type { ChildProcess } from "node:child_process";
import { constants } from "node:os";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import type { RunError, Tier } from "@pi-cli-subagent/core";
import { guardUnavailable, type Tree } from "@pi-cli-subagent/core/internal";
import { oneLine } from "@pi-cli-subagent/system";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import { cannotStart } from "../errors.ts";

/**
 * The descriptors of every tier's leader, beyond the agent's input and output. Wrappers complain and report on their
 * own standard error, so nothing of theirs mixes with the agent's. The lifeline closes when the host dies.
 */
export const DESCRIPTOR = { reports: 2, lifeline: 3, stderr: 4 } as const;

/** How long a process may take to die of KILL, as one that is stuck in a dead network mount does. */
export const GIVE_UP_MS = 10_000;

interface Subject {
  readonly tier: Tier;
  readonly file: string;
  /** What to do if the wrappers fail. */
  readonly hint: string | null;
}

export interface Reports extends Pick<Tree, "started" | "exit"> {
  /** Calls `orderly` and waits until the leader has exited. After `graceMs`, calls `forcibly`. */
  readonly closeBy: (orderly: () => void, graceMs: number, forcibly: () => void) => Effect.Effect<void>;
  /** The agent's id as its wrappers see it, while it is thought to run. */
  readonly agent: () => number | undefined;
}

/**
 * Follows the wrappers' lines: `started PID`, `unstartable REASON`, `exited CODE SIGNAL`, `gone`, and complaints.
 * `unreported` gives the agent's ending where the leader exits without an `exited` line.
 */
export const followReports = (
  leader: ChildProcess,
  pipe: Readable,
  { tier, file, hint }: Subject,
  unreported: (code: number | null) => number | null,
): Reports => {
  const started = Deferred.makeUnsafe<void, RunError>();
  const exit: Tree["exit"] = Deferred.makeUnsafe();
  const closed = Deferred.makeUnsafe<void>();
  const complaints: string[] = [];
  let agent: number | undefined;
  let signalled = false;

  const end = (code: number | null, signal: string | null): void => {
    const reason = oneLine(complaints.join(" "), 500) || "its wrappers exited";
    const message = `The ${tier} tier cannot start a process here: ${reason}`;
    Deferred.doneUnsafe(started, Effect.fail(guardUnavailable(message, hint)));
    // After that complaint, `setsid` exits with the raw wait status.
    const status = signalled && code !== null ? { code: null, signal: signalName(code & 0x7f) } : { code, signal };
    Deferred.doneUnsafe(exit, Effect.succeed(status));
    agent = undefined;
  };

  const lines = createInterface({ input: pipe }).on("error", () => {});
  lines.on("line", (line) => {
    const [word, first = "", second] = line.split(" ");
    if (word === "started") {
      agent = Number(first);
      Deferred.doneUnsafe(started, Effect.void);
    } else if (word === "unstartable") {
      Deferred.doneUnsafe(started, Effect.fail(cannotStart(file, line.slice(word.length + 1))));
    } else if (word === "exited") end(first === "" ? null : Number(first), second || null);
    else if (word === "gone") agent = undefined;
    else if (/^setsid: child \d+ did not exit normally/.test(line)) signalled = true;
    else if (complaints.length < 10) complaints.push(line);
  });

  const finish = (): void => {
    if (!pipe.closed || isRunning(leader)) return;
    const code = unreported(leader.exitCode);
    end(code, code === null ? "SIGKILL" : null);
    Deferred.doneUnsafe(closed, Effect.void);
  };
  leader.once("exit", finish);
  pipe.once("close", finish);

  const closeBy: Reports["closeBy"] = Effect.fnUntraced(function* (orderly, graceMs, forcibly) {
    orderly();
    yield* Effect.timeoutOption(Effect.interruptible(Deferred.await(closed)), graceMs);
    if (Deferred.isDoneUnsafe(closed)) return;
    forcibly();
    pipe.destroy();
    yield* Deferred.await(closed);
  });

  return { started: Deferred.await(started), exit, closeBy, agent: () => agent };
};

/** Until Node has reaped the leader, no other process can get its id. */
export const isRunning = (leader: ChildProcess): boolean => leader.exitCode === null && leader.signalCode === null;

const signalName = (number: number): string =>
  Object.entries(constants.signals).find(([, value]) => value === number)?.[0] ?? `SIG${number}`;
