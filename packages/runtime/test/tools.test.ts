import type { Outcome } from "@pi-cli-subagent/core";
import { queuedOutcome } from "@pi-cli-subagent/core/internal";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import * as Effect from "effect/Effect";
import { describe, expect, it } from "vitest";
import { RESULT_LIMIT, sizeOf, startOf } from "../src/tools/cut.ts";
import { toolDefinitions } from "../src/tools/definitions.ts";
import { fitDetails } from "../src/tools/fit.ts";
import { readToolInput } from "../src/tools/input.ts";
import { standIn, toolHost } from "./tools-support.ts";

describe("the definitions", () => {
  it.each([
    ["many agents", Array.from({ length: 500 }, (_, index) => `reviewer-${index}`)],
    ["one endless name", ["x".repeat(10_000), "codex"]],
  ])("stay under 7,000 characters with all five tools and %s", (_name, agents) => {
    const tools = toolDefinitions({ agents, allowWrite: true });
    expect(tools).toHaveLength(5);
    const prompt = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
    expect(JSON.stringify(prompt).length).toBeLessThan(7000);
    expect(tools[0]?.description).toContain("and more");
  });

  it("name the agents, say when to use each tool, and that the agent sees none of the conversation", () => {
    for (const tool of toolDefinitions({ agents: ["codex", "deep"], allowWrite: true })) {
      expect(tool.description).toMatch(/Use /);
      if (tool.callsProvider) expect(tool.description).toMatch(/\(codex, deep\).*none of this conversation/);
    }
  });
});

describe("the arguments", () => {
  it("may hold blanks, and a schema written as text", async () => {
    const read = (args: object): Promise<unknown> =>
      Effect.runPromise(readToolInput("dispatch", { agent: "a", task: "t", ...args }, "/project"));
    const job = { kind: "run", agent: "a", task: "t", cwd: "/project", project: "/project" };
    expect(await read({ resume: "", model: null, attach: [], schema: {} })).toHaveProperty("job", job);
    expect(await read({ schema: '{"type":"array"}' })).toHaveProperty("job", { ...job, schema: { type: "array" } });
  });

  const deep: unknown = JSON.parse(`${'{"items":'.repeat(50_000)}{}${"}".repeat(50_000)}`);
  it.each([
    ["dispatch", undefined, /"task" is missing/],
    ["dispatch", "hello", /cannot be "hello"/],
    ["dispatch", { task: "t" }, /Give agent, or resume/],
    ["dispatch", { task: "t", agent: "a", resume: "b" }, /not both/],
    ["dispatch", { task: "t", agent: "stand-on" }, /Did you mean "stand-in"/],
    ["dispatch", { task: "t", agent: "stand-in", cwd: "nowhere" }, /no folder/],
    ["dispatch", { task: "t", agent: "stand-in", schema: deep }, /nested too deeply/],
    ["dispatch_review", { staged: "yes" }, /"staged" cannot be/],
    ["dispatch_runs", { action: "apply", id: "abcd" }, /It can be: list, show/],
    ["dispatch_runs", { action: "wait" }, /needs an id/],
    ["dispatch_runs", { action: "show", id: "abcd", offset: -1 }, /"offset" cannot be/],
    ["dispatch_runs", { action: "show", id: "../../x" }, /invalid-request/],
  ] as const)("of a wrong call of %s give a failed outcome and the fix (%#)", async (name, args, expected) => {
    const { text, details, isError } = await toolHost().call(name, args);
    expect(text).toMatch(expected);
    expect(isError).toBe(true);
    expect(details.runs).toMatchObject([{ status: "failed", failure: { kind: "invalid-request" } }]);
  });
});

describe("a call", () => {
  it("keeps the partial answer of a failure, which show does not count as its own error", async () => {
    const { call } = toolHost();
    const failed = await call("dispatch", standIn('await say("Half."); await fail("rate-limited", "Slow down.")'));
    expect(failed).toMatchObject({ isError: true, text: expect.stringMatching(/rate-limited: Slow down.*Half\./s) });
    const id = failed.details.runs[0]?.id;
    expect(await call("dispatch_runs", { action: "show", id })).toEqual({ ...failed, isError: false });
    expect(await call("dispatch_runs", { action: "wait", id })).toEqual(failed);
    expect((await call("dispatch_runs", { action: "list" })).text).toMatch(new RegExp(`run ${id}.*1 of 1 runs`, "s"));
    const { text } = await call("dispatch_runs", { action: "usage", since: "1h" });
    expect(text).toMatch(/1 run in the last 1h · tokens .+ · cost unknown/);
  });

  it("gets a cancelled outcome when the host closes, before it or during it", async () => {
    const { call, session } = toolHost();
    const closing = new AbortController();
    const context = {
      session: { ...session, closing: closing.signal },
      onEvent: () => Effect.sync(() => closing.abort()),
    };
    for (const _ of ["during", "before"]) {
      const { details } = await call("dispatch", standIn("await hang()"), context);
      expect(details.runs).toMatchObject([{ status: "cancelled" }]);
    }
  });

  it("that has returned early names the group, and a cancelled wait leaves its runs alone", async () => {
    const { call } = toolHost();
    const early = await call(
      "dispatch",
      { agent: "stand-in,stand-in:b", task: script("await hang()") },
      { clientTimeoutMs: 1 },
    );
    const id = early.details.runs[0]?.groupId;
    expect(early).toMatchObject({ isError: false, details: { note: expect.stringContaining(`id "${id}"`) } });
    const waited = await call("dispatch_runs", { action: "wait", id }, { cancel: Effect.void });
    expect(waited.details.note).toBe(early.details.note);
    const { details, isError } = await call("dispatch_runs", { action: "cancel", id });
    expect([isError, ...details.runs.map(({ status }) => status)]).toEqual([false, "cancelled", "cancelled"]);
  });

  it("cuts a long answer for the model, keeps it whole in the details, and says how to read on", async () => {
    const { call } = toolHost();
    const { text, details } = await call("dispatch", standIn('await done("a".repeat(50000) + "END")'));
    const id = details.runs[0]?.id;
    expect(details.runs[0]?.text).toHaveLength(50_003);
    expect(text.length).toBeLessThan(RESULT_LIMIT);
    expect(text).toContain(`\`subagent show ${id}\` prints the whole`);
    const offset = Number(/offset (\d+)/.exec(text)?.[1]);
    const rest = await call("dispatch_runs", { action: "show", id, offset });
    expect(rest.text).toContain(`\n${"a".repeat(50_000 - offset)}END`);
  });
});

describe("details that are fitted", () => {
  const outcome = (fields: Partial<Outcome>): Outcome => ({
    ...queuedOutcome({ agent: "a", task: "t", cwd: "/project" }, "read-only", 0),
    status: "succeeded",
    ...fields,
  });
  const long = '漢"\u0001😀'.repeat(20_000);
  const swollen = outcome({
    text: long,
    data: { long },
    agent: long,
    failure: { kind: "agent-error", message: long, hint: long },
    warnings: Array(50).fill({ kind: "notice", message: long.slice(0, 2000) }),
    guards: { writes: ["agent-sandbox", "fence"], secretFiles: [], network: [] },
    workspace: {
      path: "/worktree",
      base: "abc",
      files: Array(5000).fill({ path: "src/file.ts", change: "added" }),
      check: { command: "test", exitCode: 1, output: `${long}1 failed` },
    },
  });

  it.each([1, 20])("are within the limit with %i runs that are long in every field, and lose no run", (count) => {
    const { runs, note } = fitDetails({ runs: Array(count).fill(swollen), note: "Wait." });
    expect(sizeOf({ runs, note })).toBeLessThanOrEqual(RESULT_LIMIT);
    const { id, guards } = swollen;
    expect(runs).toMatchObject(Array(count).fill({ id, guards, data: null, failure: { kind: "agent-error" } }));
    expect(runs[0]?.workspace?.check?.output).toMatch(/1 failed$/);
    expect(note).toMatch(/^Wait\..*shortened.*data was too large/s);
  });

  it("keep a short answer and its data whole beside a long one", () => {
    const short = outcome({ text: "Short.", data: { list: Array(500).fill(1) } });
    const { runs } = fitDetails({ runs: [short, outcome({ text: "a".repeat(100_000) })] });
    expect(runs[0]).toEqual(short);
    expect(runs[1]?.text.length).toBeGreaterThan(30_000);
  });

  it("never end in half a character", () => {
    for (let bytes = 0; bytes <= 12; bytes++) expect(startOf("😀😀😀", bytes)).toBe("😀".repeat(Math.floor(bytes / 4)));
  });
});
