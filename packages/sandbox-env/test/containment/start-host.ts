import { type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import type { Outcome } from "@pi-cli-subagent/core";
import { until } from "@pi-cli-subagent/test-fixtures/descendants";
import { onTestFinished } from "vitest";
import type { HostSpec } from "./host.ts";

/** Starts `host.ts` in a process group of its own. It stays up after its run, until the test ends. */
export const startHost = (argv: readonly [string, ...string[]], spec: HostSpec, options: SpawnOptions) => {
  const [file, ...args] = argv;
  const host = spawn(file, [...args, JSON.stringify(spec)], { ...options, stdio: "pipe", detached: true });
  const exited = once(host, "exit");
  onTestFinished(async () => {
    host.stdin.destroy();
    host.kill("SIGKILL");
    await exited;
  });
  let printed = "";
  for (const pipe of [host.stdout, host.stderr]) pipe.on("data", (chunk) => (printed += chunk));
  return {
    pid: Number(host.pid),
    exited,
    tell: (word: string): void => void host.stdin.write(`${word}\n`),
    outcome: async (): Promise<Outcome> => {
      await until(() => printed.includes("over\n") || host.exitCode !== null);
      const line = /^\{.*/m.exec(printed)?.[0];
      if (line === undefined) throw new Error(`The host gave no outcome: ${printed}`);
      return JSON.parse(line);
    },
  };
};
