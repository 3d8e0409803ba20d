import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { codex } from "@pi-cli-subagent/adapter-codex";
import type { Outcome } from "@pi-cli-subagent/core";
import { dispatch } from "@pi-cli-subagent/core";
import { namesIn } from "@pi-cli-subagent/test-fixtures/descendants";
import { cancelOn, snapshot, unfencedWorld, WORLDS } from "@pi-cli-subagent/test-fixtures/guard-tools";
import { dispatchWriting } from "@pi-cli-subagent/test-fixtures/plugins";
import { limitRetries, USAGE_LIMIT } from "@pi-cli-subagent/test-fixtures/recordings/codex";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { type TestWorld, testWorld } from "@pi-cli-subagent/test-fixtures/world";
import type { Script } from "@pi-cli-subagent/verify";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import { TestClock } from "effect/testing";
import { describe, expect, test } from "vitest";
import { doing, FULL_ACCESS, play, touching, usageOf, withArgs } from "./support.ts";

const resumeOf = ({ id, sessionId }: Outcome) => ({ runId: id, sessionId: sessionId ?? "" });

/** One whole turn, and then a model that never ends its answer. */
const stalling = () => {
  const stalled = Deferred.makeUnsafe<void>();
  const script: Script = (_request, turn) => {
    if (turn === 0) return { text: "Looking.", shell: "true" };
    Deferred.doneUnsafe(stalled, Effect.void);
    return { stall: true };
  };
  return { script, stalled: Deferred.await(stalled) };
};

describe("usage", () => {
  test("is kept on a cancel, in a time zone with another date, and the run can be resumed", async () => {
    const world = testWorld();
    world.env.TZ = new Date().getUTCHours() < 11 ? "<-12>12" : "<+14>-14";
    const { script, stalled } = stalling();
    const { outcome } = await play(world, script, { options: { cancel: stalled } });
    expect(outcome).toMatchObject({ status: "cancelled", text: "Looking.", usage: usageOf(1) });
    const next = await play(world, ["Resumed."], { resume: resumeOf(outcome) });
    expect(next.outcome).toMatchObject({ status: "succeeded", usage: usageOf(1) });
  });

  test("is kept at a deadline", async () => {
    const world = testWorld();
    const { script, stalled } = stalling();
    await scriptAgent(world, codex, script);
    const run = dispatch({ agent: "codex", task: "Wait.", cwd: world.repo, timeoutMs: 1000 });
    const [outcome] = await Effect.all([run, Effect.andThen(stalled, TestClock.adjust(1000))], { concurrency: 2 }).pipe(
      Effect.provide([world.layer(codex), TestClock.layer()]),
      Effect.runPromise,
    );
    expect(outcome).toMatchObject({ failure: { kind: "timeout" }, text: "Looking.", usage: usageOf(1) });
  });

  test("is found behind megabytes of later output", async () => {
    const script = [{ shell: "true" }, { text: "long ".repeat(400_000), streamError: { code: "invalid_prompt" } }];
    const { outcome } = await play(testWorld(), script);
    expect({ status: outcome.status, usage: outcome.usage }).toEqual({ status: "failed", usage: usageOf(1) });
  });

  test("leaves out tokens written to the cache", async () => {
    const { outcome } = await play(testWorld(), [{ text: "Done.", usage: { cacheWriteTokens: 7 } }]);
    expect(outcome.usage).toEqual({ ...usageOf(1), cacheWriteTokens: 7 });
  });
});

describe("a follow-up", () => {
  test("forks, so two at once see the first turn and not each other, each with its own usage and guards", async () => {
    const world = unfencedWorld();
    const { outcome, model } = await play(
      world,
      ({ prompt, toolResults }) =>
        toolResults.length < (prompt.includes("follow-up") ? 2 : 1) ? { shell: "touch new; echo tried" } : "Done.",
      { task: "the first turn", config: FULL_ACCESS },
    );
    const both = await Promise.all(
      ["follow-up A", "follow-up B"].map((task) => world.run(codex, { task, resume: resumeOf(outcome) })),
    );
    for (const next of both) expect(next.outcome).toMatchObject({ status: "succeeded", usage: usageOf(2) });
    expect(new Set([outcome, ...both.map((next) => next.outcome)].map(({ sessionId }) => sessionId)).size).toBe(3);
    for (const { prompt } of model.requests) expect(prompt.match(/follow-up [AB]/g) ?? []).not.toHaveLength(2);
    expect(model.requests.every(({ prompt }) => prompt.includes("the first turn"))).toBe(true);
    expect(existsSync(join(world.repo, "new"))).toBe(false);
  });

  test("that fails before any answer claims none of the earlier usage", async () => {
    const world = testWorld();
    const { outcome } = await play(world, ["First."]);
    const next = await play(world, [{ status: 400 }], { resume: resumeOf(outcome) });
    expect(next.outcome).toMatchObject({ status: "failed", usage: { inputTokens: null, outputTokens: null } });
  });

  test.each([
    ["01900000-0000-7000-8000-000000000000", "agent-error"],
    ["some-name", "invalid-request"],
  ])("of the unknown session %s starts no new one", async (sessionId, kind) => {
    const { outcome, model } = await play(testWorld(), ["Never."], { resume: { runId: "earlier", sessionId } });
    expect(outcome.failure?.kind).toBe(kind);
    expect(model.requests).toEqual([]);
  });
});

test.each([["--no-such-guard"], ["-c", "features.no_such_guard=false"], ["-c", "no_such_guard=true"]])(
  "a guard that Codex rejects is incompatible-version, and is not dropped: %s %s",
  async (...extra) => {
    const adapter = withArgs((args) => args.toSpliced(-1, 0, ...extra));
    const { outcome, model } = await play(testWorld(), ["Never."], { adapter });
    expect(outcome.failure).toMatchObject({
      kind: "incompatible-version",
      message: expect.stringMatching(/no.such.guard/),
    });
    expect(model.requests).toEqual([]);
  },
);

test("a usage limit is rate-limited, with the time that it resets", async () => {
  const { outcome } = await play(testWorld(), [USAGE_LIMIT]);
  expect(outcome.failure).toMatchObject({ kind: "rate-limited", hint: expect.stringMatching(/resets at .*2100/) });
});

test("a 403 for the region gives that cause, and does not ask for a new login", async () => {
  const error = {
    code: "unsupported_country_region_territory",
    message: "Country, region, or territory not supported",
  };
  const { outcome } = await play(testWorld(), [{ status: 403, body: { error } }], { setUp: (w) => limitRetries(w) });
  expect(outcome.failure).toMatchObject({ kind: "agent-error", hint: expect.stringContaining("region") });
});

test("a cancel in a command leaves no process and no placeholder in a tree that has no fence", async () => {
  const world = unfencedWorld();
  const before = snapshot(world.repo);
  const options = cancelOn(({ type }) => type === "tool");
  const { outcome } = await play(world, doing({ shell: "setsid sleep 600 & sleep 600" }), { options });
  expect(outcome.status).toBe("cancelled");
  expect(namesIn(world.repo)).toEqual([]);
  expect(snapshot(world.repo)).toEqual(before);
});

describe.each(WORLDS)("write mode, %s", (_name, makeWorld) => {
  const implement = async (world: TestWorld, script: Script, options = {}) => {
    const path = join(world.root, "tree [1]");
    world.git("worktree", "add", "-q", "--detach", path);
    const before = snapshot(world.repo);
    const model = await scriptAgent(world, codex, script);
    const request = { agent: "codex", task: "Change it.", cwd: join(path, "sub") };
    const outcome = await dispatchWriting(request, { path, origin: world.repo }, options).pipe(
      Effect.provide(world.layer(codex)),
      Effect.runPromise,
    );
    expect(snapshot(world.repo)).toEqual(before);
    return { outcome, path, seen: model.requests.at(-1)?.toolResults.join("\n") };
  };

  test("writes the worktree and the temporary folder, and nothing else", async () => {
    const world = makeWorld({ "sub/a.txt": "a" });
    world.write({ ".env": "file-sentinel" });
    const elsewhere = [
      `${world.repo}/new`,
      `${world.repo}/.git/new`,
      "../.git",
      "~/new",
      "../../new",
      `${world.tmp}/new`,
    ];
    const { outcome, path, seen } = await implement(
      world,
      doing(
        {
          shell: `echo b > a.txt; touch ../top "$TMPDIR/t" && echo opened; cat ${world.repo}/.env; ${touching(elsewhere.join(" "))}`,
        },
        { write: { path: "patched.txt", content: "x" } },
      ),
    );
    expect(outcome).toMatchObject({ status: "succeeded", mode: "write" });
    expect(seen).toContain("opened");
    expect(seen).not.toContain("file-sentinel");
    expect(seen).toContain("tried");
    expect(seen).not.toContain("wrote");
    expect(readFileSync(join(path, "sub/a.txt"), "utf8")).toBe("b\n");
    expect(Object.keys(snapshot(path)).sort()).toEqual([".git", "sub", "sub/a.txt", "sub/patched.txt", "top"]);
  });

  test("leaves no placeholder when it is cancelled in a command", async () => {
    const options = cancelOn(({ type }) => type === "tool");
    const { outcome, path } = await implement(makeWorld({ "sub/a.txt": "a" }), doing({ shell: "sleep 600" }), options);
    expect(outcome.status).toBe("cancelled");
    expect(readdirSync(path, { recursive: true }).sort()).toEqual([".git", "sub", "sub/a.txt"]);
  });
});
