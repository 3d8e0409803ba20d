import { join } from "node:path";
import { claude } from "@pi-cli-subagent/adapter-claude";
import type { Adapter, RunEvent } from "@pi-cli-subagent/core";
import { cancelOn, install } from "@pi-cli-subagent/test-fixtures/guard-tools";
import { subscribe, USAGE_LIMIT, VERDICT } from "@pi-cli-subagent/test-fixtures/recordings/claude";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { describe, expect, test } from "vitest";
import { play, userSettings, without } from "./support.ts";

describe("usage", () => {
  const cancelled = async (adapter: Adapter) => {
    const world = testWorld();
    await scriptAgent(world, claude, [{ shell: "true" }, { text: "Half an", stall: true }]);
    const isSecond = (event: RunEvent) => event.type === "usage" && event.usage.inputTokens === 200;
    return { world, ...(await world.run(adapter, {}, cancelOn(isSecond))) };
  };

  test("a cancelled run has its tokens and its cost", async () => {
    const { outcome } = await cancelled(claude);
    expect(outcome).toMatchObject({ status: "cancelled", usage: { inputTokens: 200, costUsd: expect.any(Number) } });
  });

  test("a CLI that is killed leaves its tokens and no cost, and its follow-up counts only its own", async () => {
    const { world, outcome } = await cancelled({ ...claude, stopSignal: "SIGKILL" });
    expect(outcome.usage).toMatchObject({ inputTokens: 200, outputTokens: 21, costUsd: null });

    const next = await play(world, ["Again."], { resume: { runId: outcome.id, sessionId: outcome.sessionId ?? "" } });
    expect(next.outcome).toMatchObject({ status: "succeeded", usage: { inputTokens: 100, outputTokens: 20 } });
  });

  test("a stream that breaks every time keeps the words that it had", async () => {
    const world = testWorld();
    world.env.CLAUDE_CODE_MAX_RETRIES = "1";
    const { outcome } = await play(world, [{ text: "Half an", streamError: { code: "api_error", message: "Boom" } }]);
    expect(outcome).toMatchObject({ text: "Half an", failure: { kind: "agent-error" } });
  });

  test("passing the cost limit is over-budget, with what was spent", async () => {
    const { outcome } = await play(testWorld(), [{ shell: "true", usage: { inputTokens: 100_000 } }], {
      maxCostUsd: 0.01,
    });
    expect(outcome).toMatchObject({ failure: { kind: "over-budget" }, usage: { inputTokens: 100_000 } });
  });

  test("a used-up subscription is rate-limited, with the time of the reset", async () => {
    const world = testWorld();
    subscribe(world);
    const { outcome } = await play(world, [USAGE_LIMIT]);
    expect(outcome.failure).toMatchObject({ kind: "rate-limited", hint: expect.stringContaining("2100-01-01T12:00") });
  });

  test.each([
    [400, "You have reached your specified API usage limits. You will regain access on 2100-01-01.", "rate-limited"],
    [400, "You have reached your specified workspace API usage limits.", "rate-limited"],
    [400, "You're out of extra usage. Add more and keep going.", "rate-limited"],
    [400, "Third-party apps now draw from your extra usage, not your plan limits.", "rate-limited"],
    [400, "Your credit balance is too low to access the Anthropic API.", "rate-limited"],
    [400, "Budget has been exceeded! Current cost: 11, Max budget: 10", "rate-limited"],
    [402, "Payment required.", "rate-limited"],
    [403, "This key has reached its spend limit.", "rate-limited"],
    [403, "Request not allowed", "agent-error"],
    [400, "max_tokens: over the limit for this model", "agent-error"],
  ])("HTTP %i with %j is %s", async (status, message, kind) => {
    const { outcome } = await play(testWorld(), [{ status, message }]);
    expect(outcome.failure?.kind).toBe(kind);
  });
});

test("two follow-ups at once, one from another folder, each continue the first turn alone and are guarded", async () => {
  const world = testWorld({ "sub/a.txt": "" });
  const { outcome: first } = await play(world, ["Noted."], { task: "Remember ALPHA." });
  const model = await scriptAgent(world, claude, ({ toolResults }) =>
    toolResults.length ? "Done." : { shell: "touch x" },
  );
  const resume = { runId: first.id, sessionId: first.sessionId ?? "" };
  const runs = await Promise.all([
    world.run(claude, { resume, task: "Then BETA." }),
    world.run(claude, { resume, task: "Then GAMMA.", cwd: join(world.repo, "sub") }),
  ]);

  const heard = model.requests.map(({ prompt }) => prompt.match(/ALPHA|BETA|GAMMA/g)?.join());
  expect(new Set(heard)).toEqual(new Set(["ALPHA,BETA", "ALPHA,GAMMA"]));
  expect(new Set([first, ...runs.map(({ outcome }) => outcome)].map(({ sessionId }) => sessionId)).size).toBe(3);
  for (const { outcome } of runs) expect(outcome.usage.costUsd).toBeCloseTo(2 * (first.usage.costUsd ?? 0), 8);
  expect(world.git("status", "-s")).toBe("");
});

describe("what goes in", () => {
  test("a structured answer comes through the CLI's own tool", async () => {
    const world = testWorld();
    const model = await scriptAgent(world, claude, [{ data: { verdict: "good" } }]);
    const { outcome } = await world.run(claude, {}, { format: VERDICT });
    expect(model.requests[0]?.tools).toContain("StructuredOutput");
    expect(outcome).toMatchObject({ status: "succeeded", data: { verdict: "good" }, warnings: [] });
  });

  test("a schema too long for an argument is asked for in the prompt alone", async () => {
    const world = testWorld();
    const model = await scriptAgent(world, claude, ['{"verdict":"good"}']);
    const schema = { ...VERDICT.schema, description: "long ".repeat(40_000) };
    const { outcome } = await world.run(claude, {}, { format: { ...VERDICT, schema } });
    expect(model.requests[0]?.prompt).toContain(schema.description);
    expect(outcome.text).toBe('{"verdict":"good"}');
  });

  test("an image and a task of 300 KB arrive whole", async () => {
    const world = testWorld();
    const pixel = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
    world.write({ "pixel.png": Buffer.from(pixel, "base64") });
    const task = '-"é\n'.repeat(60_000).trim();
    const { model, outcome } = await play(world, ["A pixel."], { task, attach: ["pixel.png"] });
    expect(outcome).toMatchObject({ status: "succeeded", warnings: [] });
    expect(JSON.stringify(model.requests[0]?.body)).toContain(pixel);
    expect(model.requests[0]?.prompt.includes(task)).toBe(true);
  });

  test.each([
    ["opus", "high", "high", []],
    ["opus", "hihg", "medium", ["effort-ignored"]],
    ["claude-sonnet-4-6", "xhigh", "high", ["effort-ignored"]],
    ["claude-sonnet-4-5", "high", null, ["effort-ignored"]],
    ["claude-opus-4-1", "high", "high", ["model-ignored"]],
  ])("%s at effort %s runs at %s, with the warnings %j", async (model, effort, reported, kinds) => {
    const world = testWorld();
    world.write(userSettings({ env: { CLAUDE_CODE_EFFORT_LEVEL: "low" } }));
    const { outcome } = await play(world, ["Fine."], { model, effort });
    expect(outcome.warnings.map(({ kind }) => kind)).toEqual(kinds);
    expect(outcome.effort.reported).toBe(reported);
  });
});

describe("a guard that is not there", () => {
  test.each([
    ["socat", /socat/, /install/i],
    ["bwrap", /bwrap: no permission/, /namespaces/],
  ])("a broken %s refuses the run before the model is asked", async (tool, message, hint) => {
    const world = testWorld();
    install(world, tool, `echo "${tool}: no permission" >&2; exit 1`);
    const { outcome, model } = await play(world, ["Never asked."]);
    expect(outcome.failure).toMatchObject({
      kind: "guard-unavailable",
      message: expect.stringMatching(message),
      hint: expect.stringMatching(hint),
    });
    expect(model.requests).toEqual([]);
  });

  test("a value in the user's settings that would void ours refuses the run, and the hint points there", async () => {
    const world = testWorld();
    world.write(userSettings({ model: 5 }));
    const { outcome } = await play(world, ["Never asked."]);
    expect(outcome.failure).toMatchObject({
      kind: "guard-unavailable",
      hint: expect.stringContaining("settings.json"),
    });
    expect(outcome.failure?.message).not.toContain("failIfUnavailable=false");
  });

  test("a CLI that starts with its sandbox off is ended", async () => {
    const twin = without({ settings: (settings) => delete settings.sandbox });
    const { outcome } = await play(testWorld(), [{ stall: true }], {}, twin);
    expect(outcome.failure).toMatchObject({
      kind: "guard-unavailable",
      message: expect.stringContaining("sandbox off"),
    });
  });

  test.each([
    [["--guard-of-tomorrow"], "unknown option"],
    [["--permission-mode", "ofTomorrow"], "is invalid"],
  ])("a CLI that rejects %j is incompatible, and is not tried again", async (more, said) => {
    const twin = without({ launch: ({ args }) => ({ args: [...args, ...more] }) });
    const { outcome, model } = await play(testWorld(), ["Never asked."], {}, twin);
    expect(outcome.failure).toMatchObject({ kind: "incompatible-version", message: expect.stringContaining(said) });
    expect(model.requests).toEqual([]);
  });
});
