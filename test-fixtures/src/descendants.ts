import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { sendSignal } from "@pi-cli-subagent/core/internal";
import { onTestFinished, vi } from "vitest";

const KINDS: Readonly<Record<string, string>> = {
  601: "plain",
  602: "setsid",
  603: "detached",
  604: "double-forked with an empty environment",
  605: "deaf to TERM",
  606: "holding our pipes",
  607: "forked without pause",
  608: "plain with an empty environment",
};

export const DESCENDANT_KINDS: ReadonlyArray<string> = Object.values(KINDS).sort();

const SCRIPT = readFileSync(fileURLToPath(new URL("../agents/descendants.sh", import.meta.url)), "utf8");

/** Files for the repository, which `LEAVE_DESCENDANTS` needs. */
export const DESCENDANT_FILES = { "README.md": "# Sample\n", "descendants.sh": SCRIPT } as const;

/** JavaScript for an agent: it starts one descendant of each kind, and never cleans up. */
export const LEAVE_DESCENDANTS = `
  const { spawn } = process.getBuiltinModule("node:child_process");
  spawn("sh", ["descendants.sh"], { stdio: ["ignore", "inherit", "inherit"] }).unref();
  spawn("sleep", ["603"], { detached: true, stdio: "ignore" }).unref();
`;

export interface Running {
  readonly pid: number;
  /** The kind of descendant, or else its command line. */
  readonly name: string;
}

/** The live processes whose current folder is this one, in any namespace. Linux only. */
export const runningIn = (folder: string): Running[] =>
  readdirSync("/proc").flatMap((pid) => {
    try {
      if (!/^\d+$/.test(pid) || readlinkSync(`/proc/${pid}/cwd`).replace(/ \(deleted\)$/, "") !== folder) return [];
      const argv = readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0");
      return [{ pid: Number(pid), name: KINDS[argv[1] ?? ""] ?? argv.join(" ").trim() }];
    } catch {
      return [];
    }
  });

export const namesIn = (folder: string): string[] => [...new Set(runningIn(folder).map(({ name }) => name))].sort();

export const until = <A>(condition: () => A): Promise<unknown> =>
  vi.waitUntil(condition, { timeout: 60_000, interval: 20 });

export const untilAllKindsRun = (folder: string): Promise<unknown> =>
  until(() => {
    const names = namesIn(folder);
    return DESCENDANT_KINDS.every((kind) => names.includes(kind));
  });

/** When the test ends, kills by id whatever still runs in this folder of the test's own. */
export const killLeftovers = (folder: string): void =>
  onTestFinished(async () => {
    await until(() => {
      const left = runningIn(folder);
      for (const { pid } of left) sendSignal(pid, "SIGKILL");
      return left.length === 0;
    });
  });
