import { readdirSync, readFileSync } from "node:fs";
import { collect, Sandbox } from "@pi-cli-subagent/core";
import { sendSignal, spawnGroup } from "@pi-cli-subagent/core/internal";
import { attempt } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { startUpVariables } from "./without-login.ts";

export interface Descendant {
  readonly pid: number;
  readonly kind: string;
}

const LISTERS = {
  posix: ["ps", "-axww", "-o", "pid=,command="],
  windows: [
    ...["powershell", "-NoProfile", "-Command"],
    "Get-CimInstance Win32_Process | ForEach-Object { '{0} {1}' -f $_.ProcessId, $_.CommandLine }",
  ],
} as const;

const fromProc = (): string[] =>
  readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => attempt(() => `${pid} ${readFileSync(`/proc/${pid}/cmdline`, "latin1")}`) ?? []);

/** A line a process: its id, then its arguments. Empty where nothing can list them. */
const listProcesses: Effect.Effect<ReadonlyArray<string>, never, Sandbox> = Effect.gen(function* () {
  const { host, which } = yield* Sandbox;
  if (host.platform === "linux") return yield* Effect.try(fromProc);
  const [program, ...args] = LISTERS[host.platform === "win32" ? "windows" : "posix"];
  const file = yield* which(program);
  if (file === undefined) return [];
  const { stdout } = yield* collect(yield* spawnGroup({ file, args, cwd: host.home, env: startUpVariables(host) }));
  return stdout.toString().split("\n");
}).pipe(
  Effect.scoped,
  Effect.orElseSucceed(() => []),
);

/** The probe's living descendants, seen from outside every sandbox. `undefined` where processes cannot be listed. */
export const findDescendants = (marker: string): Effect.Effect<ReadonlyArray<Descendant> | undefined, never, Sandbox> =>
  Effect.map(listProcesses, (lines) => {
    const pattern = new RegExp(`^\\s*(\\d+) .*${marker}:([\\w-]+)`, "s");
    if (!lines.some((line) => line.trim())) return undefined;
    return lines.flatMap((line) => {
      const [, pid, kind] = pattern.exec(line) ?? [];
      return kind ? [{ pid: Number(pid), kind }] : [];
    });
  });

/** Ends what a broken guard left. The marker is random, so only this probe's descendants carry it. */
export const endDescendants = (marker: string): Effect.Effect<void, never, Sandbox> =>
  Effect.map(findDescendants(marker), (found = []) => {
    for (const { pid } of found) sendSignal(pid, "SIGKILL");
  });
