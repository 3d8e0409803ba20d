import { strict as assert } from "node:assert";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import type { Outcome } from "@pi-cli-subagent/core";
import type { World } from "@pi-cli-subagent/test-fixtures/make-world";
import { program } from "./product.ts";
import { ANSWER, type Setting } from "./setting.ts";

export interface Finished {
  readonly ms: number;
  readonly stdout: string;
  readonly stderr: string;
}

export interface Start {
  readonly input?: string;
  readonly env?: Readonly<Record<string, string>>;
}

/** Times a process from its start to its exit, which must be 0. */
export const timed = async (world: World, argv: ReadonlyArray<string>, start: Start = {}): Promise<Finished> => {
  const [file = "", ...args] = argv;
  const before = performance.now();
  const child = spawn(file, args, {
    cwd: world.repo,
    env: start.env ?? world.env,
    stdio: [start.input === undefined ? "ignore" : "pipe", "pipe", "pipe"],
    timeout: 300_000,
  });
  child.stdin?.end(start.input);
  const output = Promise.all([child.stdout, child.stderr].map((pipe) => (pipe ? text(pipe) : "")));
  const [code, signal] = await once(child, "exit");
  const ms = performance.now() - before;
  const [stdout = "", stderr = ""] = await output;
  assert.equal(code, 0, `${argv.slice(0, 5).join(" ")} ended with ${signal ?? code}:\n${stderr}${stdout}`);
  return { ms, stdout, stderr };
};

export const node = (world: World, ...args: string[]): Promise<Finished> => timed(world, [process.execPath, ...args]);

/** As `node`, with the peak resident memory of that one process. */
export const weighed = async (world: World, ...args: string[]): Promise<Finished & { readonly mb: number }> => {
  const finished = await node(world, "--require", program("peak.cjs"), ...args);
  const kibibytes = /^VmHWM:\s+(\d+) kB$/m.exec(finished.stderr)?.[1];
  assert.ok(kibibytes, "The process did not report its peak memory.");
  return { ...finished, mb: (Number(kibibytes) * 1024) / 1e6 };
};

/** A figure counts only for a run that gave its answer under every guard. */
export const checkOutcome = ({ status, failure, text, containment, guards }: Outcome): void => {
  const both = ["agent-sandbox", "fence"];
  assert.deepEqual(
    { status, failure, text, containment, guards },
    {
      status: "succeeded",
      failure: null,
      text: ANSWER,
      containment: "pid-namespace",
      guards: { writes: both, secretFiles: both, network: ["agent-sandbox"] },
    },
  );
};

export const checkOutcomes = ({ stdout }: Finished): void => {
  for (const line of stdout.trimEnd().split("\n")) checkOutcome(JSON.parse(line));
};

/** How long a whole `subagent run` takes. */
export const subagentRun = async ({ world, product }: Setting, agents: string, task: string): Promise<number> => {
  const finished = await node(world, product.cli, "run", agents, task, "--json");
  checkOutcomes(finished);
  return finished.ms;
};
