import { claude } from "@pi-cli-subagent/adapter-claude";
import type { AgentEvent, Run } from "@pi-cli-subagent/core";
import { fuzzDecoder } from "@pi-cli-subagent/test-fixtures/fuzz-decoder";
import { recorded, recordedNames } from "@pi-cli-subagent/test-fixtures/recording";
import { replay } from "@pi-cli-subagent/test-fixtures/replay";
import { expect, test } from "vitest";

type Of<Type> = Extract<AgentEvent, { type: Type }>;
const all = <Type extends AgentEvent["type"]>(events: ReadonlyArray<AgentEvent>, type: Type): Of<Type>[] =>
  events.filter((event): event is Of<Type> => event.type === type);

const from = (name: string, run?: Partial<Run>) => replay(claude, recorded("claude", name), run);
const of = (values: object[], run?: Partial<Run>) =>
  replay(claude, { lines: values.map((value) => JSON.stringify(value)) }, run);

const SUCCESS = { type: "result", subtype: "success", is_error: false, result: "Fine." };
const init = (fields: object) => ({ type: "system", subtype: "init", ...fields });
const says = (...content: object[]) => ({ type: "assistant", message: { content } });

test("every line of every recording is understood", async () => {
  for (const name of recordedNames("claude")) {
    const events = await from(name);
    expect([name, all(events, "unknown"), all(events, "stray")]).toEqual([name, [], []]);
  }
});

test.each([
  ["give-up", "agent-error", /API Error/],
  ["no-login", "auth", /Not logged in/],
  ["rate-limit", "rate-limited", /Slow down/],
  ["usage-limit", "rate-limited", /5-hour limit.*2100-01-01T12:00:00/],
  ["over-budget", "over-budget", /maximum budget/],
  ["unknown-model", "agent-error", /no-such-model/],
  ["schema-missed", "invalid-output", /\/verdict/],
  ["unknown-session", "agent-error", /No conversation found/],
  ["cancelled", "agent-error", /stopped before it had answered/],
])("%s ends as %s, in the CLI's words", async (name, kind, message) => {
  expect(all(await from(name), "finished")).toMatchObject([
    { failure: { kind, message: expect.stringMatching(message) } },
  ]);
});

test("the CLI's account of a failure is not taken for an answer", async () => {
  expect(all(await from("no-login"), "message")).toEqual([]);
});

test("a failed command, a refused path and a tool that is not on offer are told apart", async () => {
  const tools = all(await from("tools"), "tool").filter(({ status }) => status !== "started");
  expect(Object.fromEntries(tools.map(({ name, kind, status }) => [name, `${kind} ${status}`]))).toEqual({
    Bash: "command failed",
    Read: "read refused",
    Write: "edit refused",
  });
});

test("only a login that is rejected twice in a row ends the run", async () => {
  const retry = (status: number) => ({ type: "system", subtype: "api_retry", error_status: status });
  expect(all(await from("bad-key"), "abort")[0]?.failure.kind).toBe("auth");
  expect(all(await of([retry(529), retry(401), says(), retry(401), SUCCESS]), "abort")).toEqual([]);
});

test("a stream with no result still gives each request's tokens once, and the text so far", async () => {
  const { lines } = recorded("claude", "answer");
  const cut = lines.findLastIndex((line) => line.includes('"type":"assistant"'));
  const events = await replay(claude, { lines: lines.slice(0, cut) });

  expect(all(events, "usage").at(-1)?.usage).toEqual({
    inputTokens: 200,
    cacheReadTokens: 80,
    cacheWriteTokens: 0,
    outputTokens: 21,
    costUsd: null,
  });
  expect(all(events, "message").map(({ text }) => text)).toEqual(["Reading.", "It is a sample."]);
});

test.each([
  ["follow-up", { inputTokens: 100, outputTokens: 20 }],
  ["over-budget", { inputTokens: 100_000, outputTokens: 20 }],
  ["schema-missed", { inputTokens: 500, outputTokens: 100 }],
])("the usage of %s covers that turn, whole and alone", async (name, usage) => {
  expect(all(await from(name), "usage").at(-1)?.usage).toMatchObject(usage);
});

test("a CLI that has no figure for this turn is not believed about the cost of a follow-up", async () => {
  const result = { ...SUCCESS, total_cost_usd: 2, usage: { input_tokens: 5 }, modelUsage: { m: { inputTokens: 9 } } };
  expect(all(await of([result]), "usage")).toMatchObject([{ usage: { inputTokens: 9, costUsd: 2 } }]);
  expect(all(await of([result], { resume: "earlier" }), "usage")).toMatchObject([
    { usage: { inputTokens: 5, outputTokens: null, costUsd: null } },
  ]);
});

test("an answer that went on after the output limit is joined", async () => {
  const limit = { type: "stream_event", event: { type: "message_delta", delta: { stop_reason: "max_tokens" } } };
  const events = await of([
    says({ type: "text", text: "It is " }),
    limit,
    says({ type: "text", text: "Fine." }),
    SUCCESS,
  ]);
  expect(all(events, "finished")).toMatchObject([{ text: "It is Fine." }]);
});

test("a structured answer is the data, and a rejected one is kept as text", async () => {
  expect(all(await from("schema"), "finished")).toMatchObject([{ failure: null, data: { verdict: "good" } }]);
  expect(all(await from("schema-missed"), "finished")).toMatchObject([{ text: '{"verdict":"maybe"}' }]);
});

test("a result that cannot be decoded is malformed-stream, and any other such event is only unknown", async () => {
  const events = await of([{ type: "assistant" }, { type: "novel" }, { ...SUCCESS, is_error: "no" }]);
  expect(all(events, "unknown").map(({ name }) => name)).toEqual(["assistant", "novel"]);
  expect(all(events, "finished")).toMatchObject([{ failure: { kind: "malformed-stream" } }]);
});

test.each([{ sandbox_enabled: false }, { permissionMode: "bypassPermissions" }])(
  "starting with %o is aborted",
  async (fields) => {
    expect(all(await of([init(fields)]), "abort")).toMatchObject([{ failure: { kind: "guard-unavailable" } }]);
  },
);

test.each([
  ["opus", "claude-opus-5-6", 0],
  ["sonnet[1m]", "us.anthropic.claude-sonnet-5-6-v1:0", 0],
  ["default", "claude-opus-5-6", 0],
  ["claude-opus-4-1", "claude-opus-5-6", 1],
  ["opus", "claude-sonnet-5-6", 1],
])("asking for %s and getting %s gives %i warnings", async (model, reported, count) => {
  expect(all(await of([init({ model: reported })], { model }), "notice")).toHaveLength(count);
});

test("damaged streams give only valid events, and a success only where a result says so", async () => {
  const recordings = recordedNames("claude").map((name) => recorded("claude", name));
  const seen = await fuzzDecoder(claude, recordings, {
    rounds: 1000,
    run: { model: "opus", effort: "high" },
    check: (events, lines) => {
      const successes = all(events, "finished").filter(({ failure }) => failure === null);
      const claims = lines.filter((line) => line.includes('"type":"result"') && line.includes('"is_error":false'));
      expect(successes.length).toBeLessThanOrEqual(claims.length);
    },
  });
  expect([...seen]).toEqual(expect.arrayContaining(["finished", "tool", "usage", "unknown", "stray", "abort"]));
});

test.each(["WebSearch", "WebFetch"])("a CLI that starts with %s, unasked, is stopped", async (tool) => {
  const events = await of([init({ tools: ["Bash", tool] }), SUCCESS]);
  expect(all(events, "abort")).toMatchObject([{ failure: { message: expect.stringContaining(tool) } }]);
});
