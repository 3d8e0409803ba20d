import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { Outcome } from "@pi-cli-subagent/core";
import { onTestFinished } from "vitest";
import { built } from "./builds.ts";
import type { World } from "./make-world.ts";

export const STAND_IN_PLUGIN: string = fileURLToPath(new URL("../agents/stand-in-plugin.mjs", import.meta.url));

/** Writes the user's settings, with the stand-in agent as a plugin. */
export const configure = (world: World, settings: Readonly<Record<string, unknown>> = {}): void =>
  world.write({ "~/.config/subagent/config.json": JSON.stringify({ plugins: [STAND_IN_PLUGIN], ...settings }) });

export interface CliOptions {
  readonly cwd?: string;
  /** Standard input, which is /dev/null without it. With `open`, a pipe that is never closed. */
  readonly input?: string | Uint8Array | "open";
  readonly env?: Readonly<Record<string, string>>;
}

export interface CliResult {
  readonly code: number | null;
  readonly stdout: string;
  readonly stderr: string;
  /** Standard output as JSON lines. */
  readonly lines: <A = Outcome>() => A[];
}

export interface RunningCli {
  readonly process: ChildProcessWithoutNullStreams;
  /** Both outputs so far. */
  readonly output: () => string;
  readonly result: Promise<CliResult>;
}

/** Starts the built CLI in a world. It is killed if it outlasts the test. */
export const startCli = (
  world: World,
  args: ReadonlyArray<string>,
  { cwd, input, env }: CliOptions = {},
): RunningCli => {
  const child = spawn(process.execPath, [built("cli"), ...args], {
    cwd: cwd ?? world.repo,
    env: { ...world.env, ...env },
    stdio: [input === undefined ? "ignore" : "pipe", "pipe", "pipe"],
  }) as ChildProcessWithoutNullStreams;
  onTestFinished(() => void child.kill("SIGKILL"));
  if (input !== undefined && input !== "open") child.stdin.on("error", () => {}).end(input);
  const seen = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text: string) => {
      seen[name] += text;
    });
  }
  const lines = <A>(): A[] =>
    seen.stdout
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return {
    process: child,
    output: () => seen.stdout + seen.stderr,
    result: new Promise((resolve) => child.once("close", (code) => resolve({ code, ...seen, lines }))),
  };
};

export const cli = (world: World, args: ReadonlyArray<string>, options?: CliOptions): Promise<CliResult> =>
  startCli(world, args, options).result;
