import { type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Outcome } from "@pi-cli-subagent/core";
import { until } from "@pi-cli-subagent/test-fixtures/descendants";
import { onTestFinished } from "vitest";
import type { HostSpec } from "./host.ts";

/** The file that brings each ending about, and the status and kind of failure that follow. */
export const ENDINGS = [
  ["success", "succeeded", undefined],
  ["crash", "failed", "crashed"],
  ["deadline", "failed", "timeout"],
  ["cancel", "cancelled", "cancelled"],
  ["shutdown", "cancelled", "cancelled"],
] as const;

/** Starts `host.ts` in a process group of its own, until the test ends. */
export const startHost = (
  [file, ...args]: readonly [string, ...string[]],
  spec: HostSpec,
  options: SpawnOptions & { readonly cwd: string },
) => {
  const log = join(options.cwd, "host.log");
  const output = openSync(log, "a");
  const host = spawn(file, [...args, JSON.stringify(spec)], {
    ...options,
    stdio: ["ignore", output, output],
    detached: true,
  });
  closeSync(output);
  const exited = once(host, "exit");
  onTestFinished(async () => {
    host.kill("SIGKILL");
    await exited;
  });
  const printed = (): string => readFileSync(log, "utf8");
  return {
    pid: Number(host.pid),
    exited,
    outcome: async (): Promise<Outcome> => {
      await until(() => printed().includes("\nover\n") || host.exitCode !== null);
      const line = /^\{.*/m.exec(printed())?.[0];
      if (line === undefined) throw new Error(`The host gave no outcome: ${printed()}`);
      return JSON.parse(line);
    },
  };
};
