import { spawn } from "node:child_process";
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { World } from "../make-world.ts";

/** Only a hang takes this long. */
const HANG_MS = 60_000;

export interface Ended {
  readonly code: number | null;
  readonly signal: string | null;
  readonly hung: boolean;
  readonly stdout: string;
  readonly stderr: string;
}

export interface Started {
  readonly hangUp: () => void;
  readonly ended: Promise<Ended>;
}

export const start = (world: World, args: ReadonlyArray<string>, env: Record<string, string> = {}): Started => {
  const child = spawn(process.execPath, args, {
    cwd: world.repo,
    env: { ...world.env, ...env },
    stdio: ["ignore", "pipe", "pipe"],
    timeout: HANG_MS,
    killSignal: "SIGKILL",
  });
  const seen = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text: string) => {
      seen[name] += text;
    });
  }
  return {
    hangUp: () => child.stdout.destroy(),
    ended: new Promise((resolve) =>
      child.once("close", (code, signal) => resolve({ code, signal, hung: child.killed, ...seen })),
    ),
  };
};

/** Waits until `condition` holds, or for as long as only a hang takes. */
export const eventually = async (condition: () => boolean, limitMs: number = HANG_MS): Promise<void> => {
  const end = Date.now() + limitMs;
  while (!condition() && Date.now() < end) await sleep(20);
};

/** A live process's command line. A zombie has none. */
export const commandOf = (pid: number): string => {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ");
  } catch {
    return "";
  }
};

/** The processes whose current folder is in this world, or whose command line names it. Linux only. */
export const processesOf = ({ root }: World): number[] =>
  readdirSync("/proc")
    .map(Number)
    .filter((pid) => {
      try {
        return pid > 0 && `${readlinkSync(`/proc/${pid}/cwd`)} ${commandOf(pid)}`.includes(`${root}/`);
      } catch {
        return false;
      }
    });
