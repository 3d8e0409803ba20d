import { STAND_IN_AGENT, script, standIn } from "@pi-cli-subagent/test-fixtures/stand-in";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import * as Stream from "effect/Stream";
import { describe, expect, it } from "vitest";
import { dispatch, Outcome, RunError, Sandbox } from "../src/index.ts";

const run = async (code, request = {}, adapter = standIn) =>
  (await testWorld().run(adapter, { task: script(code), ...request })).outcome;
const kinds = (outcome) => outcome.warnings.map(({ kind }) => kind);
const SO_FAR = "await say('partial'); await usage({ outputTokens: 7 });";
const tool = (status, output = "") =>
  `await emit({ type: "tool", id: "1", name: "sh", kind: "command", status: "${status}", input: "ls", output: "${output}" });`;

describe("a success", () => {
  it("has the last message, the usage, and events that end in the outcome", async () => {
    const code = `await emit({ type: "session", sessionId: "s", model: "m2" }); ${SO_FAR} await say("whole"); await done()`;
    const { outcome, events } = await testWorld().run(standIn, { task: script(code), model: "m1" });
    expect(Schema.is(Outcome)(outcome)).toBe(true);
    expect(outcome).toMatchObject({
      status: "succeeded",
      text: "whole",
      failure: null,
      sessionId: "s",
      model: { requested: "m1", reported: "m2" },
      usage: { inputTokens: null, outputTokens: 7, costUsd: null },
      containment: "pid-namespace",
      guards: { writes: ["fence"], secretFiles: ["fence"], network: [] },
    });
    expect(kinds(outcome)).toContain("weaker-guard");
    expect(events[0]).toMatchObject({ type: "started", runId: outcome.id });
    expect(events.filter(({ type }) => type === "outcome")).toEqual([events.at(-1)]);
    expect(events.at(-1).outcome).toEqual(outcome);
  });

  it("tolerates stray lines and unknown events, and counts them", async () => {
    const outcome = await run(
      `await print("Update available\\n[1]\\n"); await emit({ type: "new" }); await done("ok")`,
    );
    expect(outcome.status).toBe("succeeded");
    expect(outcome.warnings).toContainEqual({
      kind: "stray-output",
      message: expect.stringMatching(/2.*Update available/),
    });
    expect(kinds(outcome)).toContain("unknown-event");
  });

  it("stands when the agent lingers, which is ended with a warning", async () => {
    const outcome = await run(`await done("ok"); await hang()`);
    expect(outcome).toMatchObject({ status: "succeeded", text: "ok" });
    expect(kinds(outcome)).toContain("lingered");
  });

  it("survives an agent that floods standard error", async () => {
    expect(
      (
        await run(
          `fs.writeSync(1, ""); await new Promise((r) => process.stderr.write("x".repeat(5e6), r)); await done("ok")`,
        )
      ).status,
    ).toBe("succeeded");
  });

  it("keeps a bounded number of warnings, and still the first of a new kind", async () => {
    const notice = (kind) => `emit({ type: "notice", kind: "${kind}", message: "n" + i })`;
    const outcome = await run(
      `let i = 0; for (; i < 500; i++) await ${notice("retry")}; await ${notice("rare")}; await done("ok")`,
    );
    expect(outcome.warnings.length).toBeLessThan(55);
    expect(kinds(outcome)).toEqual(expect.arrayContaining(["more-warnings", "rare"]));
  });
});

describe("a failure keeps the answer and the usage so far", () => {
  it.each([
    ["agent-error", `await fail("agent-error", "the model refused")`, /the model refused/],
    ["agent-error", `await fail("agent-error", "first"); await done()`, /first/],
    ["rate-limited", `await fail("rate-limited", "resets at 5pm"); process.exit(1)`, /5pm/],
    [
      "auth",
      `await emit({ type: "abort", failure: { kind: "auth", message: "401", hint: null } }); await hang()`,
      /401/,
    ],
    ["crashed", `console.error("out of memory"); process.exit(3)`, /code 3: out of memory/],
    ["crashed", `await done(); process.exit(1)`, /code 1/],
    ["crashed", `process.kill(process.pid, "SIGKILL")`, /SIGKILL/],
    ["missing-result", ``, /without a result/],
    ["missing-result", `await print('{"type":"finis')`, /without a result/],
    ["guard-unavailable", `${tool("sandbox-failed", "no namespaces")} await done()`, /no namespaces/],
    ["output-limit", `for (;;) await print("x".repeat(1 << 20))`, /67,108,864/],
    ["over-budget", `await usage({ outputTokens: 7, costUsd: 2 }); await hang()`, /\$2.*\$1/],
  ])("%s: %s", async (kind, code, message) => {
    expect(await run(SO_FAR + code, { maxCostUsd: 1 })).toMatchObject({
      status: "failed",
      failure: { kind, message: expect.stringMatching(message) },
      text: "partial",
      usage: { outputTokens: 7 },
    });
  });

  it("is missing-result when a read-only run finishes without a word", async () => {
    expect((await run("await done()")).failure.kind).toBe("missing-result");
  });

  it("is only a warning when the sandbox started some command", async () => {
    const outcome = await run(`${tool("sandbox-failed")} ${tool("failed")} await done("ok")`);
    expect(outcome.status).toBe("succeeded");
    expect(kinds(outcome)).toContain("sandbox-failed");
  });

  it("fails, with its answer and usage, when the adapter cannot confirm it", async () => {
    const confirm = Effect.fail(new RunError({ kind: "guard-unavailable", message: "Not confirmed.", hint: null }));
    const plan = (...args) => Effect.map(standIn.plan(...args), (launch) => ({ ...launch, confirm }));
    expect(await run(`${SO_FAR} await done()`, {}, { ...standIn, plan })).toMatchObject({
      failure: { kind: "guard-unavailable", message: "Not confirmed." },
      text: "partial",
      usage: { outputTokens: 7 },
    });
  });

  it("keeps a message that was cut off between its parts", async () => {
    const outcome = await run(
      `await emit({ type: "delta", text: "half " }); await emit({ type: "delta", text: "a thou" }); process.exit(1)`,
    );
    expect(outcome).toMatchObject({ text: "half a thou", failure: { kind: "crashed" } });
  });
});

describe("a run that cannot start", () => {
  it("is agent-not-found, with how to install it", async () => {
    expect(await run("", {}, { ...standIn, command: ["no-such-agent"] })).toMatchObject({
      failure: { kind: "agent-not-found", hint: standIn.installHint },
      containment: null,
      guards: { writes: [] },
    });
  });

  it("survives an agent that exits before reading a long task", async () => {
    const { outcome } = await testWorld().run({ ...standIn, command: ["/bin/false"] }, { task: "x".repeat(1_000_000) });
    expect(outcome.failure.kind).toBe("crashed");
  });

  it("is spawn-failed when the arguments cannot be passed", async () => {
    const plan = (...args) => Effect.map(standIn.plan(...args), (launch) => ({ ...launch, args: ["a\0b"] }));
    expect((await run("", {}, { ...standIn, plan })).failure.kind).toBe("spawn-failed");
  });

  it("carries an adapter's refusal as it is", async () => {
    const refusal = { kind: "incompatible-version", message: "too old", hint: "upgrade" };
    expect((await run("", {}, { ...standIn, plan: () => Effect.fail(new RunError(refusal)) })).failure).toEqual(
      refusal,
    );
  });

  it.each([
    ["login", { login: () => Effect.die(new Error("boom")) }],
    ["plan", { plan: () => JSON.parse("boom") }],
    ["talk", { plan: () => Effect.succeed({ args: [], enforces: {}, talk: () => Stream.die(new Error("boom")) }) }],
  ])("ends in an outcome when the adapter throws in %s", async (_name, fault) => {
    expect((await run("", {}, { ...standIn, ...fault })).failure).toMatchObject({
      kind: "agent-error",
      message: expect.stringContaining("boom"),
    });
  });
});

it("names a defect in the sandbox as ours, also when an adapter's call meets it", async () => {
  const world = testWorld();
  const breaking = (change) =>
    Effect.flatMap(Sandbox, (real) =>
      Effect.provideService(dispatch({ agent: "stand-in", task: "Task.", cwd: world.repo }), Sandbox, change(real)),
    );
  const boom = () => Effect.die(new Error("boom"));
  const asksItsCli = { ...standIn, plan: (run, host) => Effect.andThen(host.exec([]), standIn.plan(run, host)) };
  for (const change of [
    (real) => ({ ...real, open: boom }),
    (real) => ({ ...real, open: (...args) => Effect.map(real.open(...args), (open) => ({ ...open, spawn: boom })) }),
  ]) {
    const { failure } = await Effect.runPromise(Effect.provide(breaking(change), world.layer(asksItsCli)));
    expect(failure).toMatchObject({ kind: "crashed", message: "subagent itself failed: boom" });
  }
});

describe("a CLI that is older than its adapter's oldest version", () => {
  const node = { ...standIn, command: [process.execPath], versionArgs: ["--version"], installHint: "npm i -g it" };
  const plan = (run, host) => Effect.map(standIn.plan(run, host), (own) => ({ ...own, args: [STAND_IN_AGENT] }));
  const advice = expect.stringMatching(/is older than 100\.0\.0.*Update it: npm i -g it/);

  it("runs with a warning", async () => {
    const outcome = await run("await done('ok')", {}, { ...node, plan, oldestVersion: "100.0.0" });
    expect([outcome.status, outcome.warnings]).toEqual([
      "succeeded",
      expect.arrayContaining([{ kind: "old-version", message: advice }]),
    ]);
    expect(kinds(await run("await done('ok')", {}, { ...node, plan, oldestVersion: "9.0.0" }))).not.toContain(
      "old-version",
    );
  });

  it("is named as the likely cause when its sandbox does not start", async () => {
    const probeSandbox = () => Effect.fail(new RunError({ kind: "guard-unavailable", message: "No.", hint: "Other." }));
    const { failure } = await run("", {}, { ...node, probeSandbox, oldestVersion: "100.0.0" });
    expect(failure).toMatchObject({ kind: "guard-unavailable", hint: advice });
  });
});

it("counts a prompt in code points, and in bytes where the CLI does", async () => {
  const request = { task: "😀".repeat(1_000_000) };
  expect((await run("", request, { ...standIn, maxPromptLength: 1_048_576 })).status).toBe("succeeded");
  await expect(run("", request, { ...standIn, maxPromptLength: 1_000_000 })).rejects.toThrow(/1,000,\d+ characters/);
  await expect(run("", request, { ...standIn, maxPromptBytes: 4_000_000 })).rejects.toThrow(/4,000,\d+ bytes/);
});
