import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import * as Schema from "effect/Schema";
import { attempt, hasCode } from "../attempt.ts";
import { processStat } from "./stat.ts";

/**
 * A process, told apart from a later one with its pid. On Linux `start` is the boot's id and the clock tick;
 * elsewhere it is the time in milliseconds.
 */
export const Owner = Schema.Struct({ pid: Schema.Int.check(Schema.isGreaterThan(0)), start: Schema.String });
export type Owner = typeof Owner.Type;

/** `ps` gives whole seconds, and Node's own clock starts a moment after the process does. */
const TOLERANCE_MS = 10_000;

export const currentOwner = (): Owner => ({
  pid: process.pid,
  start: startInProc(process.pid) ?? String(Math.round(performance.timeOrigin)),
});

export const isAlive = ({ pid, start }: Owner): boolean => {
  if (start.includes(":")) {
    const current = startInProc(pid);
    // `/proc` cannot be read while we are out of descriptors, which proves nothing about the owner.
    return current === undefined ? existsSync(`/proc/${pid}`) && !processStat(pid)?.isDead : current === start;
  }
  if (!exists(pid)) return false;
  const started = startByClock(pid);
  return Number.isNaN(started) || Math.abs(started - Number(start)) < TOLERANCE_MS;
};

/** Whether a live owner is stopped, as by Ctrl-Z, and so can answer nothing. */
export const isStopped = ({ pid }: Owner): boolean =>
  process.platform === "darwin"
    ? attempt(() => ps("stat", pid).startsWith("T")) === true
    : processStat(pid)?.isStopped === true;

const QUIET = { encoding: "utf8", stdio: "pipe", timeout: 5000, windowsHide: true } as const;

const ps = (field: string, pid: number): string =>
  execFileSync("/bin/ps", ["-o", `${field}=`, "-p", String(pid)], { ...QUIET, env: { TZ: "UTC", LC_ALL: "C" } }).trim();

const startInProc = (pid: number): string | undefined => {
  const stat = processStat(pid);
  if (!stat || stat.isDead) return undefined;
  return attempt(() => `${readFileSync("/proc/sys/kernel/random/boot_id", "utf8").trim()}:${stat.startedAt}`);
};

const exists = (pid: number): boolean => {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, "EPERM");
  }
};

const startByClock = (pid: number): number => {
  if (pid === process.pid) return performance.timeOrigin;
  try {
    if (process.platform !== "win32") return Date.parse(`${ps("lstart", pid)} UTC`);
    // By its whole path, since Windows would look in the current folder first.
    const shell = `${process.env.SystemRoot ?? "C:\\Windows"}\\System32\\WindowsPowerShell\\v1.0\\powershell.exe`;
    const query = `(Get-Process -Id ${pid}).StartTime.ToUniversalTime().ToString('o')`;
    return Date.parse(execFileSync(shell, ["-NoProfile", "-Command", query], QUIET).trim());
  } catch {
    return Number.NaN;
  }
};
