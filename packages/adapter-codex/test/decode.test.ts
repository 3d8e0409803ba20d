import { codex } from "@pi-cli-subagent/adapter-codex";
import type { AgentEvent } from "@pi-cli-subagent/core";
import { fuzzDecoder } from "@pi-cli-subagent/test-fixtures/fuzz-decoder";
import { recorded, recordedNames } from "@pi-cli-subagent/test-fixtures/recording";
import { recordings } from "@pi-cli-subagent/test-fixtures/recordings/codex";
import { replay, replaying } from "@pi-cli-subagent/test-fixtures/replay";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { describe, expect, test } from "vitest";
import { usageOf } from "./support.ts";

const decode = (...lines: object[]) => replay(codex, { lines: lines.map((line) => JSON.stringify(line)) });
const done = (item: object) => ({ type: "item.completed", item: { id: "item_0", ...item } });
const isSuccess = (event: AgentEvent): boolean => event.type === "finished" && event.failure === null;

describe("the recorded streams", () => {
  test("are those of the scenarios, and hold nothing that the adapter does not know", async () => {
    expect(recordedNames("codex")).toEqual(Object.keys(recordings.scenarios).sort());
    for (const name of recordedNames("codex")) {
      const events = await replay(codex, recorded("codex", name));
      expect(events.filter(({ type }) => type === "stray" || type === "unknown")).toEqual([]);
    }
  });

  test("give an answer as events in order", async () => {
    expect(await replay(codex, recorded("codex", "answer"))).toMatchObject([
      { type: "session", sessionId: expect.any(String) },
      { type: "message", text: "Reading." },
      { type: "tool", kind: "command", status: "started" },
      { type: "tool", status: "succeeded", output: "# Sample\n" },
      { type: "message", text: "It is a sample." },
      { type: "usage", usage: usageOf(2) },
      { type: "finished", failure: null },
    ]);
  });

  test.each([
    ["give-up", "agent-error", /^stream disconnected/],
    ["bad-key", "auth", /Incorrect API key/],
    ["missing-key", "auth", /SCRIPTED_MODEL_KEY/],
    ["bad-request", "agent-error", /^Unsupported parameter\.$/],
    ["rate-limit", "rate-limited", /429/],
    ["usage-limit", "rate-limited", /try again at/],
    ["context-overflow", "agent-error", /context window/],
    ["unknown-session", "agent-error", /no rollout found/],
  ])("end %s as %s, in Codex's words and only once", async (name, kind, words) => {
    const events = await replay(codex, recorded("codex", name));
    expect(events.at(-1)).toMatchObject({ type: "finished", failure: { kind, message: expect.stringMatching(words) } });
    expect(events).not.toContainEqual(expect.objectContaining({ type: "notice", kind: "agent-error" }));
  });

  test("report a model only where Codex names the one that answered", async () => {
    const models = async (name: string) =>
      (await replay(codex, recorded("codex", name))).flatMap(
        (event) => (event.type === "session" && event.model) || [],
      );
    expect(await models("rerouted")).toEqual(["gpt-5.5"]);
    expect(await models("unknown-model")).toEqual([]);
  });

  test("never give a follow-up the conversation's total", async () => {
    const events = await replay(codex, recorded("codex", "follow-up"), { resume: crypto.randomUUID() });
    expect(events.map(({ type }) => type)).toEqual(["session", "message", "finished"]);
  });

  test("that are cut short are no success, and keep the partial answer", async () => {
    const { outcome } = await testWorld().run(replaying(codex, { lines: recorded("codex", "cancelled").lines }), {});
    expect(outcome).toMatchObject({ failure: { kind: "missing-result" }, text: "Waiting." });
  });

  test("can be damaged in any way, and only turn.completed is ever a success", async () => {
    const seen = await fuzzDecoder(
      codex,
      recordedNames("codex").map((name) => recorded("codex", name)),
      {
        run: { schema: { type: "object", properties: { a: { type: "string" } } } },
        check: (events, lines) => {
          if (events.some(isSuccess)) expect(lines.join()).toContain('"type":"turn.completed"');
        },
      },
    );
    expect([...seen]).toEqual(expect.arrayContaining(["stray", "unknown", "finished", "tool", "usage"]));
  });
});

test.each([{ type: "turn.completed", usage: "many" }, { type: "turn.failed" }, { type: "turn.failed", error: 7 }])(
  "the terminal event %j is malformed-stream",
  async (line) =>
    expect(await decode(line)).toMatchObject([{ type: "finished", failure: { kind: "malformed-stream" } }]),
);

test("a count that Codex leaves out is null", async () => {
  const [event] = await decode({ type: "turn.completed", usage: { input_tokens: 5 } });
  expect(event).toMatchObject({ usage: { inputTokens: 5, cacheReadTokens: null, outputTokens: null } });
});

test("any error that a completed turn follows is a warning", async () => {
  expect(await decode({ type: "error", message: "Odd." }, { type: "turn.completed" })).toEqual([
    { type: "notice", kind: "agent-error", message: "Odd." },
    { type: "finished", failure: null },
  ]);
});

test("a second rejection in a row ends the run, and one alone does not", async () => {
  const rejected = { type: "error", message: "Reconnecting... 1/5 (unexpected status 401 Unauthorized: No.)" };
  const apart = await decode(rejected, done({ type: "agent_message", text: "Back." }), rejected);
  expect(apart.map(({ type }) => type)).toEqual(["notice", "message", "notice"]);
  expect((await decode(rejected, rejected))[1]).toMatchObject({ type: "abort", failure: { kind: "auth" } });
});

test.each([
  ["cat a.txt", "bwrap: Creating new namespace failed (ENOSPC)\n", "failed", "sandbox-failed"],
  ["cat a.txt", "sandbox-exec: sandbox_apply: Operation not permitted\n", "failed", "sandbox-failed"],
  ["cat ci.log", "bwrap: Creating new namespace failed\n", "completed", "succeeded"],
  ["npm test", "1 test failed\nbwrap: Creating new namespace failed\n", "failed", "failed"],
  ["bwrap --nope", "bwrap: Unknown option --nope\n", "failed", "failed"],
  ["rm -r x", "", "declined", "refused"],
])("%j that prints %j and has %s is %s", async (command, aggregated_output, status, expected) => {
  const events = await decode(done({ type: "command_execution", command, aggregated_output, status }));
  expect(events).toMatchObject([{ type: "tool", status: expected }]);
});

test.each([
  { type: "mcp_tool_call", server: "unseen" },
  { type: "mcp_tool_call", server: "codex", tool: "other" },
  { type: "mcp_tool_call", server: "unseen", tool: "read_mcp_resource" },
  {
    type: "mcp_tool_call",
    server: "codex",
    tool: "list_mcp_resources",
    result: { content: [{ type: "text", text: '{"resources":[{"server":"unseen","uri":"a://b"}]}' }] },
  },
  { type: "web_search" },
  { type: "collab_tool_call" },
  { type: "error", message: "Configured value for `approval_policy` is disallowed by requirements; falling back" },
])("%j shows that a guard did not hold, and ends the run", async (item) => {
  expect(await decode(done(item))).toMatchObject([{ type: "abort", failure: { kind: "guard-unavailable" } }]);
});

test("a new event or item is counted by name", async () => {
  expect(await decode({ type: "turn.paused" }, done({ type: "hologram" }), done({ type: "reasoning" }))).toEqual([
    { type: "unknown", name: "turn.paused" },
    { type: "unknown", name: "item.completed hologram" },
  ]);
});
