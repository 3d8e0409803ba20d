// Follows a guide of the manual as a reader would: its `sh` blocks, in order, with the built CLI as `subagent`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";
import { built } from "./builds.ts";
import { codeBlocks } from "./examples.ts";
import { install } from "./guard-tools.ts";
import type { World } from "./make-world.ts";

export interface BlockOptions {
  /** The exit code that the block must end with. Default: 0. */
  readonly exit?: number;
  /** What the reader types in place of words such as `RUN`. */
  readonly fill?: Readonly<Record<string, string>>;
  readonly cwd?: string;
}

export type RunNextBlock = (options?: BlockOptions) => Promise<{ readonly stdout: string; readonly stderr: string }>;

/**
 * Gives a function that runs the page's next block in the world's repository. Each block gets a new shell, which
 * stops at the first command that fails. The test fails if it leaves a block out.
 */
export const followGuide = (world: World, page: string): RunNextBlock => {
  install(world, "subagent", `exec "${process.execPath}" "${built("cli")}" "$@"`);
  const remaining = codeBlocks(page, "sh");
  onTestFinished(({ task }) => {
    if (task.result?.state !== "fail") expect(remaining, `blocks of ${page} that did not run`).toEqual([]);
  });
  return async ({ exit = 0, fill = {}, cwd = world.repo } = {}) => {
    const block = remaining.shift()?.replace(/\b[A-Z][A-Z_]*\b/g, (word) => fill[word] ?? word);
    if (block === undefined) throw new Error(`${page} has no more sh blocks.`);
    const shell = spawn("bash", ["-e", "-o", "pipefail", "-c", block], {
      cwd,
      env: world.env,
      stdio: ["ignore", "pipe", "pipe"],
    });
    onTestFinished(() => void shell.kill("SIGKILL"));
    const [stdout, stderr, [code]] = await Promise.all([text(shell.stdout), text(shell.stderr), once(shell, "close")]);
    expect(code, `${block}\n${stdout}${stderr}`).toBe(exit);
    return { stdout, stderr };
  };
};
