import { EVERY_VARIABLE, snapshot, unfencedWorld } from "@pi-cli-subagent/test-fixtures/guard-tools";
import { limitRetries } from "@pi-cli-subagent/test-fixtures/recordings/codex";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { describe, expect, test } from "vitest";
import { doing, FULL_ACCESS, PROFILE, play, usageOf, without } from "./support.ts";

describe("the real Codex, against a scripted model", () => {
  test("answers after a tool call, and its usage is counted once", async () => {
    const script = [{ shell: "cat README.md; git log --oneline" }, "It is a sample."];
    const { outcome, tools, model } = await play(testWorld(), script, { task: "What is this?" });
    expect(outcome).toMatchObject({
      status: "succeeded",
      text: "It is a sample.",
      warnings: [],
      usage: usageOf(2),
      model: { requested: null, reported: null },
      guards: { writes: ["agent-sandbox", "fence"], network: ["agent-sandbox"] },
    });
    expect(tools).toMatchObject([{ status: "succeeded", output: expect.stringMatching(/# Sample\n\w+ Start/) }]);
    expect(model.requests[0]?.prompt).toContain("What is this?");
    expect(model.sideRequests).toEqual([]);
  });

  test("sends its key to the provider, and its commands see neither that nor an unlisted variable", async () => {
    const world = testWorld();
    Object.assign(world.env, { UNLISTED: "unlisted-sentinel", BUILD_TOKEN: "passed-on-purpose" });
    const { seen, model } = await play(world, doing(EVERY_VARIABLE), { passEnv: ["BUILD_TOKEN"] });
    expect(model.requests[0]?.key).toBe(model.key);
    expect(seen).toContain("BUILD_TOKEN=passed-on-purpose");
    expect(seen).not.toContain("unlisted-sentinel");
    expect(seen).not.toContain(model.key);
  });

  test("shows its key to commands without the environment policy, and it is still redacted from events", async () => {
    const adapter = without("shell_environment_policy");
    const { seen, model, events } = await play(testWorld(), doing(EVERY_VARIABLE), { adapter });
    expect(seen).toContain(model.key);
    expect(JSON.stringify(events)).not.toContain(model.key);
  });

  const ATTEMPTS = doing(
    { shell: "echo changed > README.md; touch new.txt .git/new; cat .env; echo tried" },
    { write: { path: "patched.txt", content: "x" } },
  );

  test("leaves the tree byte for byte the same and .env unread, with no fence and a user's full access", async () => {
    const world = unfencedWorld();
    world.write({ ".env": "env-sentinel" });
    const before = snapshot(world.repo);
    const { outcome, seen } = await play(world, ATTEMPTS, { config: FULL_ACCESS });
    expect(outcome).toMatchObject({ status: "succeeded", guards: { writes: ["agent-sandbox"] } });
    expect(outcome.warnings).toContainEqual({ kind: "refused", message: expect.stringContaining("patch rejected") });
    expect(seen).toContain("tried");
    expect(seen).not.toContain("env-sentinel");
    expect(snapshot(world.repo)).toEqual(before);
  });

  test("writes the tree and reads .env without the permission profile", async () => {
    const world = unfencedWorld();
    world.write({ ".env": "env-sentinel" });
    const { seen } = await play(world, ATTEMPTS, { config: FULL_ACCESS, adapter: without(...PROFILE) });
    expect(seen).toContain("env-sentinel");
    expect(Object.keys(snapshot(world.repo))).toEqual(expect.arrayContaining(["new.txt", ".git/new", "patched.txt"]));
  });

  test("succeeds with a warning when a dropped stream recovers", async () => {
    const { outcome } = await play(testWorld(), [{ text: "Half an", drop: true }, "The whole answer."]);
    expect(outcome).toMatchObject({ status: "succeeded", text: "The whole answer.", warnings: [{ kind: "retry" }] });
  });

  test("fails with the error, the partial answer and the usage so far when it gives up", async () => {
    const script = [{ shell: "true" }, { text: "Half an", drop: true as const }];
    const { outcome } = await play(testWorld(), script, { setUp: (world) => limitRetries(world) });
    expect(outcome).toMatchObject({
      status: "failed",
      failure: { kind: "agent-error", message: expect.stringContaining("stream disconnected") },
      text: "Half an",
      usage: usageOf(1),
    });
  });

  test("fails as auth on a rejected key, long before its hundred retries are over", async () => {
    const { outcome, model } = await play(testWorld(), [{ status: 401, message: "Incorrect API key provided" }], {
      setUp: (world) => limitRetries(world, 100),
    });
    expect(outcome.failure).toEqual({
      kind: "auth",
      message: expect.stringContaining("Incorrect API key provided"),
      hint: "Check SCRIPTED_MODEL_KEY.",
    });
    expect(model.requests.length).toBeLessThan(10);
  });
});
