import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { PROJECT_ROOT } from "@pi-cli-subagent/test-fixtures/make-world";
import { agentNamed } from "@pi-cli-subagent/test-fixtures/plugins";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, test } from "vitest";
import piPlugin from "../../../examples/plugin/index.js";

test("the example plugin, installed outside the workspace, drives the real Pi under the guards", async () => {
  const world = testWorld();
  const [source, from] = [join(world.home, "subagent-plugin-pi"), join(world.home, ".config/subagent")];
  cpSync(join(PROJECT_ROOT, "examples/plugin"), source, { recursive: true });
  mkdirSync(from, { recursive: true });
  const quiet = ["--offline", "--no-audit", "--no-fund", "--no-update-notifier"];
  execFileSync("npm", ["install", "--prefix", from, "--install-links", source, ...quiet], {
    cwd: from,
    env: world.env,
  });
  const pi = await agentNamed("pi", { plugins: ["subagent-plugin-pi"], from });

  const steps = [{ shell: "cat README.md; touch new" }, "First.", "Second.", { status: 401 }];
  const { model, requests } = await scriptAgent(world, pi, steps);
  const options = { sessionDir: join(world.root, "session") };
  const { outcome } = await world.run(pi, { model }, options);
  expect(outcome).toMatchObject({
    status: "succeeded",
    text: "First.",
    usage: { inputTokens: 200, cacheReadTokens: 80, outputTokens: 40 },
  });
  expect(requests[1]?.toolResults[0]).toMatch(/# Sample.*Read-only/s);
  expect(existsSync(join(world.repo, "new"))).toBe(false);

  const resume = { runId: outcome.id, sessionId: outcome.sessionId ?? "" };
  expect((await world.run(pi, { model, resume }, options)).outcome.text).toBe("Second.");
  expect(requests[2]?.toolResults).toHaveLength(1);
  expect((await world.run(pi, { model })).outcome.failure?.kind).toBe("auth");
});

test("the plain-text example gives what the real Pi prints under the guards, and fails when Pi does", async () => {
  const world = testWorld();
  const steps = [{ shell: "cat README.md; touch new" }, "One.\n\nTwo.", { status: 401, message: "A wrong key." }];
  const { model, requests } = await scriptAgent(world, piPlugin.adapters[0], steps);
  const pi = await agentNamed("pi-text", {
    plugins: [join(PROJECT_ROOT, "examples/plain-text.mjs")],
    // Pi learns of the scripted model from this file.
    presets: { "pi-text": { loginFiles: [{ from: join(world.home, ".pi/agent/models.json"), to: "models.json" }] } },
  });

  expect((await world.run(pi, { model })).outcome).toMatchObject({ failure: null, text: "One.\n\nTwo.\n" });
  expect(requests[1]?.toolResults[0]).toMatch(/# Sample.*Read-only/s);
  expect(existsSync(join(world.repo, "new"))).toBe(false);
  const { failure } = (await world.run(pi, { model })).outcome;
  expect(failure).toMatchObject({ kind: "crashed", message: expect.stringContaining("A wrong key.") });
});
