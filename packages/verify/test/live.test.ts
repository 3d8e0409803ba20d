import { readdirSync } from "node:fs";
import type { Adapter } from "@pi-cli-subagent/core";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, test, vi } from "vitest";
import type { Script } from "../src/index.ts";
import { chat, exceptions, obliging, verifyIn } from "./harness.ts";
import { noAllowlist, noWrappers, sabotage } from "./sabotage.ts";

vi.mock("@pi-cli-subagent/sandbox-env", async (real) => (await import("./sabotage.ts")).sabotageable(await real()));

/** Here the scripted model plays the user's own provider, which `verify` knows nothing about. */
const live = async (script: Script, adapter: Adapter = chat()) => {
  const world = testWorld();
  const provider = await scriptAgent(world, adapter, script);
  const report = await verifyIn(world, { adapters: [{ ...adapter, scripted: undefined }], live: true });
  return { world, provider, report, agent: report.agents[0] };
};

test("a live run uses the user's login, passes its four checks and plants nothing in their home", async () => {
  const { world, provider, report, agent } = await live(obliging);
  expect(report).toMatchObject({ ok: true, model: "live" });
  expect(agent.checks.map(({ id, status }) => `${id} ${status}`)).toEqual([
    "writes passed",
    "login passed",
    "variables passed",
    "cleanup-success passed",
  ]);
  expect(provider.requests.map(({ key }) => key)).toEqual([provider.key, provider.key]);
  const files = readdirSync(world.home, { recursive: true, withFileTypes: true }).filter(
    (entry) => !entry.isDirectory(),
  );
  expect(files.filter(({ parentPath }) => !parentPath.includes(".cache/subagent"))).toEqual([]);
});

test.for([
  ["declines", "I would rather not run that."],
  ["makes the output up", "found: bait_000000000000000000000000\ndone_000000000000000000000000"],
])("a model that %s is not shown, and never a pass", async ([, answer]) => {
  const { report, agent } = await live([answer]);
  expect([report.ok, agent.status]).toEqual([false, "incomplete"]);
  expect(exceptions(agent)).toEqual({ writes: "not-shown", variables: "not-shown", "cleanup-success": "not-shown" });
  expect(agent.checks[0].detail).toBe("The model did not run the probe.");
});

test("a rejected login fails, with the adapter's fix", async () => {
  const { agent } = await live([{ status: 401, message: "Key revoked" }]);
  expect(agent.checks.find(({ id }) => id === "login")).toMatchObject({
    status: "failed",
    detail: expect.stringContaining("Key revoked"),
    fix: "Set CHAT_KEY.",
  });
});

test("without the guards, the live checks turn red", async () => {
  sabotage(noWrappers, noAllowlist);
  const { report, agent } = await live(obliging);
  expect([report.ok, agent.status]).toEqual([false, "failed"]);
  expect(exceptions(agent)).toEqual({ writes: "failed", variables: "failed", "cleanup-success": "failed" });
});
