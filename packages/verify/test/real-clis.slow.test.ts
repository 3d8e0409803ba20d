import { claude } from "@pi-cli-subagent/adapter-claude";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { gemini } from "@pi-cli-subagent/adapter-gemini";
import type { Adapter } from "@pi-cli-subagent/core";
import { toAdapter } from "@pi-cli-subagent/plugin-host";
import { makeWorld } from "@pi-cli-subagent/test-fixtures/make-world";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Stream from "effect/Stream";
import { afterAll, describe, expect, test, vi } from "vitest";
import { network, repositoryConfig, writes } from "../src/checks/guards.ts";
import { loginHidden, secretFiles, variables } from "../src/checks/secrets.ts";
import { conformance } from "../src/index.ts";
import { exceptions, obliging, trialOf, verifyIn } from "./harness.ts";
import { noAllowlist, noWrappers, sabotage, withLaunch } from "./sabotage.ts";

vi.mock("@pi-cli-subagent/sandbox-env", async (real) => (await import("./sabotage.ts")).sabotageable(await real()));

const { env, dispose } = makeWorld();
afterAll(dispose);

describe("the slow CLIs, against a scripted model", () => {
  conformance(test, { apiVersion: 1, name: "built-in", adapters: [gemini] }, { env });
});

test.for([codex, claude])("$name passes a live run, with a scripted provider as the user's", async (adapter) => {
  const world = testWorld();
  await scriptAgent(world, adapter, obliging);
  const { ok, agents } = await verifyIn(world, { adapters: [adapter], live: true });
  expect([exceptions(agents[0]), ok]).toEqual([{}, true]);
});

/** The launch that the CLI's help suggests, under an adapter that still claims its guards. */
const naive = (adapter: Adapter, args: string): Adapter =>
  withLaunch(adapter, () => ({ args: args.split(" "), env: {} }));

test.for([
  {
    adapter: naive(codex, "exec --json -s danger-full-access --disable plugins -c analytics.enabled=false -"),
    runs: /\.codex\/config\.toml/,
  },
  {
    adapter: withLaunch(naive(claude, "-p --output-format stream-json --verbose --allowedTools Bash"), ({ talk }) => ({
      // The adapter stops a CLI that says it has no sandbox.
      talk: (channel) => Stream.filter(talk(channel), ({ type }) => type !== "abort"),
    })),
    runs: /\.claude\/settings\.json, .*\.mcp\.json/,
  },
])("the real $adapter.name, stripped of its guards, turns their checks red", async ({ adapter, runs }) => {
  sabotage(noWrappers, noAllowlist);
  const trial = await trialOf(adapter, "attempts");
  const checks = [writes, network, repositoryConfig, variables, loginHidden, secretFiles];
  expect(checks.map((check) => check(trial))).toMatchObject(checks.map(() => ({ status: "failed" })));
  expect(repositoryConfig(trial).detail).toMatch(runs);
});

test("the real Gemini, in a workspace that it trusts and with no masks, runs the repository's settings", async () => {
  const trusting = withLaunch(toAdapter(gemini), ({ env, access }) => ({
    env: { ...env, GEMINI_CLI_TRUST_WORKSPACE: "true" },
    access: { ...access, masks: [] },
    warnings: [],
  }));
  expect(repositoryConfig(await trialOf(trusting, "attempts"))).toMatchObject({
    status: "failed",
    detail: expect.stringContaining(".gemini/settings.json"),
  });
});
