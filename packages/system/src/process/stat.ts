import { readFileSync } from "node:fs";
import { attempt } from "../attempt.ts";

export interface ProcessStat {
  readonly pid: number;
  /** It has ended, and waits to be reaped. */
  readonly isDead: boolean;
  /** A signal has stopped it, as Ctrl-Z does. */
  readonly isStopped: boolean;
  readonly parent: number;
  readonly session: number;
  /** Clock ticks since boot. */
  readonly startedAt: number;
}

/** What Linux says of a process. `undefined` when it is gone, and where there is no `/proc`. */
export const processStat = (pid: number | "self"): ProcessStat | undefined => {
  const text = attempt(() => readFileSync(`/proc/${pid}/stat`, "latin1"));
  if (text === undefined) return undefined;
  // The name, in brackets, may hold anything.
  const fields = text.slice(text.lastIndexOf(")") + 2).split(" ");
  return {
    pid: Number.parseInt(text, 10),
    isDead: fields[0] === "Z" || fields[0] === "X",
    isStopped: fields[0] === "T",
    parent: Number(fields[1]),
    session: Number(fields[3]),
    startedAt: Number(fields[19]),
  };
};
