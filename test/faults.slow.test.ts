import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { built } from "@pi-cli-subagent/test-fixtures/builds";
import { playRound } from "@pi-cli-subagent/test-fixtures/faults/index";
import { drawScenario, type Scenario } from "@pi-cli-subagent/test-fixtures/faults/scenario";
import { expect, onTestFinished, test } from "vitest";

// `npm run faults` plays as many more as you like.
test.for([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12])("the promises hold in random scenario %i", async (seed) => {
  expect((await playRound(built("cli"), seed)).report).toBeUndefined();
});

/** A copy of the built CLI, with one piece of its minified code replaced. */
const withFault = (piece: RegExp, fault: string): string => {
  const source = dirname(built("cli"));
  const copy = mkdtempSync(`${source}-faulty-`);
  onTestFinished(() => rmSync(copy, { recursive: true }));
  cpSync(source, copy, { recursive: true });
  const files = readdirSync(copy).map((name) => join(copy, name));
  const holders = files.filter((file) => piece.test(readFileSync(file, "utf8")));
  expect(holders, `The bundle no longer has ${piece}`).not.toEqual([]);
  for (const file of holders) writeFileSync(file, readFileSync(file, "utf8").replace(piece, fault));
  return join(copy, "main.js");
};

const firstSeed = (suits: (scenario: Scenario) => boolean, wanted: Scenario["command"] = "run"): number => {
  for (let seed = 1; ; seed++) {
    const scenario = drawScenario(seed);
    const { command, disturbance, deadline } = scenario;
    if (command === wanted && disturbance.kind === "none" && deadline.length === 0 && suits(scenario)) return seed;
  }
};

test("a fix with nothing against it ends clean", async () => {
  const seed = firstSeed(({ acts }) => acts[0]?.answer !== undefined && acts[0].ending === 0, "fix");
  expect(await playRound(built("cli"), seed)).toEqual({ endings: ["succeeded", "succeeded", "succeeded"] });
});

test("the oracle catches a judge that ignores the agent's exit code", async () => {
  const faulty = withFault(/\w+\.code!==0(?=\?\{kind:.crashed.)/, "false");
  const seed = firstSeed(({ acts }) => acts.some(({ about, ending }) => about === "answer" && ending === 1));
  expect((await playRound(faulty, seed)).report).toContain("failed, and reads as a success");
});

test("the oracle catches a process and a file that are left behind", async () => {
  const leak = `if (process.argv.includes("--events")) {
    const { spawn } = await import("node:child_process");
    spawn("sh", ["-c", ': > "$TMPDIR/left"; exec sleep 600'], { detached: true, stdio: "ignore" }).unref();
  }`;
  const faulty = withFault(/^#!.*/, leak);
  const { report } = await playRound(
    faulty,
    firstSeed(({ owner }) => owner === "host"),
  );
  expect(report).toContain("A process survived");
  expect(report).toContain("A file was left: tmp/left");
});
