import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Outcome } from "@pi-cli-subagent/core";
import { configure } from "@pi-cli-subagent/test-fixtures/cli";
import { type Pi, type PiMessage, until } from "@pi-cli-subagent/test-fixtures/pi";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { type TestWorld, testWorld } from "@pi-cli-subagent/test-fixtures/world";

export const SPEND = "await usage({ inputTokens: 1000, cacheReadTokens: 300, outputTokens: 50, costUsd: 0.25 });";
/** Pi's totals after this many runs that each did `SPEND`. */
export const spent = (runs: number) => ({
  tokens: { input: 1000 * runs, cacheRead: 300 * runs, output: 50 * runs },
  cost: 0.25 * runs,
});

export const ANSWERS = script(`${SPEND} await done("The answer is " + 6 * 7)`);
export const HANGS = script(`${SPEND} await say("Half " + "done"); await hang()`);
/** Answers once the test calls `release`. */
export const GATED = script(
  `${SPEND} await say("At the " + "gate"); while (!fs.existsSync("go")) await sleep(50); await done("The answer is " + 6 * 7)`,
);
export const WRITES = script(`fs.writeFileSync("new.txt", "hel" + "lo\\n"); ${SPEND} await done("Wrote it.")`);

export const standInWorld = (settings?: Record<string, unknown>): TestWorld => {
  const world = testWorld();
  configure(world, settings);
  return world;
};
export const release = (world: TestWorld): void => world.write({ go: "" });
export const has = (world: TestWorld, path: string): boolean => existsSync(join(world.repo, path));

export const dispatch = (task: string, more: object = {}) => ({
  tool: "dispatch",
  input: { agent: "stand-in", task, ...more },
});
export const runsOf = (message: PiMessage | undefined): Outcome[] => Object(message?.details).runs ?? [];
/** The id of the first run that a tool's result names. */
export const firstId = (results: ReadonlyArray<string>): string => /run (\w+)\]/.exec(results[0] ?? "")?.[1] ?? "";

export const sawProgress = (pi: Pi, text: string): Promise<unknown> =>
  until(() => pi.events.some((event) => JSON.stringify(event.partialResult ?? event.widgetLines ?? "").includes(text)));
export const notices = (pi: Pi): string =>
  pi
    .requests("notify")
    .map(({ message }) => message)
    .join("\n");
