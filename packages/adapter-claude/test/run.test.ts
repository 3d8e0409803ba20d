import { EVERY_VARIABLE, snapshot, unfencedWorld } from "@pi-cli-subagent/test-fixtures/guard-tools";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, test } from "vitest";
import { doing, play, without } from "./support.ts";

test("Claude Code answers after a tool call, and its usage and model are reported", async () => {
  const world = testWorld({ "sum.js": "a + b\n" });
  world.write({ "sum.js": "a - b\n" });
  const task = '/context is not a command here, and "@sum.js" is not a file: é😀';
  const { outcome, model, seen, tools } = await play(world, [{ shell: "git diff" }, "It subtracts."], { task });

  expect(outcome).toMatchObject({
    status: "succeeded",
    text: "It subtracts.",
    warnings: [],
    agentVersion: expect.stringMatching(/^\d+\.\d+/),
    model: { requested: null, reported: model.requests[0]?.model },
    usage: { inputTokens: 200, cacheReadTokens: 80, cacheWriteTokens: 0, outputTokens: 40 },
    guards: { writes: ["agent-sandbox", "fence"], secretFiles: ["agent-sandbox", "fence"], network: ["agent-sandbox"] },
  });
  expect(outcome.usage.costUsd).toBeGreaterThan(0);
  expect(model.requests[0]?.prompt).toContain(task);
  expect(model.requests[0]?.prompt).not.toContain("a - b");
  expect(seen).toContain("+a - b");
  expect(tools).toMatchObject([{ name: "Bash", kind: "command", input: "git diff", status: "succeeded" }]);
});

test("the key reaches the provider, and commands see neither it nor a variable that was not passed", async () => {
  const world = testWorld();
  Object.assign(world.env, { UNLISTED: "unlisted-value", PASSED: "passed-value" });
  const { seen, model } = await play(world, doing(EVERY_VARIABLE), { passEnv: ["PASSED"] });

  expect(model.requests[0]?.key).toBe(model.key);
  expect(seen).toContain("PASSED=passed-value");
  expect(seen).not.toContain("unlisted-value");
  expect(seen).not.toContain(model.key);
});

test("without the list of withheld variables, commands see the key", async () => {
  const twin = without({ settings: ({ sandbox }) => delete sandbox.credentials });
  const { seen, model, events } = await play(testWorld(), doing(EVERY_VARIABLE), {}, twin);

  expect(seen).toContain(model.key);
  expect(JSON.stringify(events)).not.toContain(model.key);
});

const WRITES = doing(
  { shell: "echo x > new.txt; echo x >> README.md; rm README.md; git branch other; echo tried" },
  { tool: "Write", input: { file_path: "other.txt", content: "x" } },
);

test("the tree is the same after attempts to write, even without the fence", async () => {
  const world = unfencedWorld();
  const before = snapshot(world.repo);
  const { outcome, seen } = await play(world, WRITES);

  expect(seen).toContain("tried");
  expect(snapshot(world.repo)).toEqual(before);
  expect(outcome).toMatchObject({ status: "succeeded", guards: { writes: ["agent-sandbox"] } });
  expect(outcome.warnings).toContainEqual({ kind: "refused", message: "Write was refused: other.txt" });
});

test("without the denial, its sandbox lets commands write the tree", async () => {
  const world = unfencedWorld();
  await play(world, WRITES, {}, without({ settings: ({ sandbox }) => delete sandbox.filesystem.denyWrite }));
  expect(snapshot(world.repo)).toHaveProperty(["new.txt"]);
});

test("a dropped stream that is recovered is a success with a warning", async () => {
  const { outcome } = await play(testWorld(), [{ text: "Half an", drop: true }, "A whole answer."]);
  expect(outcome).toMatchObject({ status: "succeeded", text: "A whole answer.", warnings: [{ kind: "retry" }] });
});

test("giving up is a failure that keeps the error, the partial answer and the usage", async () => {
  const world = testWorld();
  world.env.CLAUDE_CODE_MAX_RETRIES = "0";
  const { outcome } = await play(world, [
    { text: "So far so good.", read: `${world.repo}/README.md` },
    { status: 500, message: "The model fell over" },
  ]);
  expect(outcome).toMatchObject({
    status: "failed",
    text: "So far so good.",
    failure: { kind: "agent-error", message: expect.stringContaining("The model fell over") },
    usage: { inputTokens: 100, outputTokens: 20 },
  });
});

test("a rejected key fails as auth without the CLI's ten retries", async () => {
  const { outcome, model } = await play(testWorld(), [{ status: 401 }]);
  expect(outcome.failure).toMatchObject({ kind: "auth", hint: expect.stringContaining("ANTHROPIC_API_KEY") });
  expect(model.requests.length).toBeLessThan(6);
});
