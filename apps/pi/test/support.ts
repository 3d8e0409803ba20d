import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Outcome } from "@pi-cli-subagent/core";
import { configure } from "@pi-cli-subagent/test-fixtures/cli";
import { killLeftovers, namesIn } from "@pi-cli-subagent/test-fixtures/descendants";
import { type Pi, type PiMessage, scriptPi, startPi, until } from "@pi-cli-subagent/test-fixtures/pi";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { type TestWorld, testWorld } from "@pi-cli-subagent/test-fixtures/world";
import type { Script, ScriptedModel } from "@pi-cli-subagent/verify";

export const SPEND = "await usage({ inputTokens: 1000, cacheReadTokens: 300, outputTokens: 50, costUsd: 0.25 });";
/** Pi's totals after this many runs that each did `SPEND`. */
export const spent = (runs: number) => ({
  tokens: { input: 1000 * runs, cacheRead: 300 * runs, output: 50 * runs },
  cost: 0.25 * runs,
});

const RESUMABLE = `await emit({ type: "session", sessionId: "one" });`;

export const ANSWERS = script(`${RESUMABLE} ${SPEND} await done("The answer is " + 6 * 7)`);
export const HANGS = script(`${SPEND} await say("Half " + "done"); await hang()`);
/** Answers once the test calls `release`. */
export const GATED = script(
  `${SPEND} await say("At the " + "gate"); while (!fs.existsSync("go")) await sleep(50); await done("The answer is " + 6 * 7)`,
);
export const WRITES = script(
  `${RESUMABLE} fs.writeFileSync("new.txt", "hel" + "lo\\n"); ${SPEND} await done("Wrote it.")`,
);

export const standInWorld = (settings?: Record<string, unknown>): TestWorld => {
  const world = testWorld();
  killLeftovers(world.repo);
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

/** A world with the stand-in agent, and a Pi in it whose model follows this script. */
export const piWith = async (
  steps: Script,
  settings?: Record<string, unknown>,
): Promise<{ world: TestWorld; model: ScriptedModel; pi: Pi }> => {
  const world = standInWorld(settings);
  const model = await scriptPi(world, steps);
  return { world, model, pi: startPi(world) };
};

export const untilIdle = (world: TestWorld): Promise<unknown> => until(() => namesIn(world.repo).length === 0);
/** The stand-in agents that run in the repository. */
export const agentsIn = (world: TestWorld): string[] =>
  namesIn(world.repo).filter((name) => name.includes("stand-in.mjs"));
