import { fuzzer } from "@pi-cli-subagent/test-fixtures/fuzzer";
import * as Result from "effect/Result";
import { expect, test } from "vitest";
import { readEvent } from "../../plugin-host/src/shapes.ts";
import { usageOf } from "../src/messages.ts";
import { Turn } from "../src/turn.ts";

const open = (isFollowUp = false) => {
  const turn = new Turn("read-only", isFollowUp);
  turn.sessionId = "s1";
  return { turn, hear: (update: object) => turn.hear("session/update", { sessionId: "s1", update }) };
};

test.each([
  ["apart", { inputTokens: 100, outputTokens: 20, thoughtTokens: 5, totalTokens: 165 }],
  ["inside", { inputTokens: 140, outputTokens: 25, thoughtTokens: 5, totalTokens: 165 }],
  ["mixed", { inputTokens: 140, outputTokens: 20, thoughtTokens: 5, totalTokens: 165 }],
  ["apart, with no total", { inputTokens: 100, outputTokens: 20, thoughtTokens: 5 }],
])("usage is the same when cache and thinking are counted %s", (_, usage) => {
  expect(usageOf({ ...usage, cachedReadTokens: 40 })).toEqual({
    inputTokens: 100,
    cacheReadTokens: 40,
    outputTokens: 25,
  });
});

test("a cost counts only in dollars, and not in a follow-up, where it includes earlier turns", () => {
  const cost = (currency: string) => ({ sessionUpdate: "usage_update", used: 9, cost: { amount: 0.5, currency } });
  expect(open().hear(cost("USD"))).toEqual([{ type: "usage", usage: { costUsd: 0.5 } }]);
  expect([open().hear(cost("EUR")), open(true).hear(cost("USD"))]).toEqual([[], []]);
});

test("a tool starts once, with its input, and words before it are no answer", () => {
  const { turn, hear } = open();
  hear({ sessionUpdate: "agent_message_chunk", content: { type: "text", text: "Let me look." } });
  const content = [{ type: "content", content: { type: "text", text: "README.md" } }];
  const events = [
    { kind: "execute", title: "bash", status: "pending" },
    { status: "in_progress", rawInput: { command: "ls" } },
    { status: "in_progress", kind: null },
    { status: "completed", content },
  ].flatMap((update) => hear({ sessionUpdate: "tool_call_update", toolCallId: "1", ...update }));
  expect(events).toMatchObject([
    { kind: "command", status: "started", input: "ls" },
    { kind: "command", status: "succeeded", input: "ls", output: "README.md" },
  ]);
  expect(turn.finish({ stopReason: "end_turn" })).toMatchObject([{ failure: { kind: "missing-result" } }]);
});

const call = (toolCallId: string, kind: string, status: string) => ({
  sessionUpdate: "tool_call",
  toolCallId,
  kind,
  status,
});
const EDITED = call("1", "edit", "completed");
const REFUSED = "a refusal";

test.each([
  ["an edit that worked", [EDITED], null],
  ["a read after an edit", [EDITED, call("2", "read", "completed")], null],
  ["an answer after a refusal", [REFUSED, { sessionUpdate: "agent_message_chunk", content: { text: "No." } }], null],
  ["nothing at all", [], "missing-result"],
  ["only a read", [call("1", "read", "completed")], "missing-result"],
  ["an edit that failed", [EDITED, call("2", "edit", "failed")], "missing-result"],
  ["a command that never ended", [call("2", "execute", "in_progress"), EDITED], "missing-result"],
  ["a refusal", [EDITED, REFUSED], "missing-result"],
])("a write run that ends with %s succeeds only on something seen", (_, updates, kind) => {
  const turn = new Turn("write", false);
  turn.sessionId = "s1";
  for (const update of updates) {
    if (update === REFUSED) turn.permit({ sessionId: "s1", toolCall: { toolCallId: "3", kind: "fetch" }, options: [] });
    else turn.hear("session/update", { sessionId: "s1", update });
  }
  expect(turn.finish({ stopReason: "end_turn" })).toMatchObject([{ failure: kind && { kind } }]);
});

test.each([
  [["failed", "failed"], true],
  [["failed", "completed"], false],
  [[], false],
])("commands that ended as %j give a warning: %s", (statuses, warns) => {
  const { turn, hear } = open();
  for (const [id, status] of statuses.entries()) hear(call(`${id}`, "execute", status));
  const events = turn.finish({ stopReason: "end_turn" });
  expect(events.some((event) => event.type === "notice" && event.kind === "commands-failed")).toBe(warns);
});

test("any update gives valid events, and none ends the run", () => {
  const keys = "content text messageId toolCallId title name kind status rawInput command locations path cost amount";
  const updates = ["agent_message_chunk", "tool_call", "tool_call_update", "usage_update", "notice", "plan"];
  const { object, oneOf } = fuzzer(9, keys.split(" "), [...updates, "execute", "completed", "failed", "pending"]);
  const { turn, hear } = open();
  const seen = new Set<string>();
  for (let round = 0; round < 5000; round++) {
    const update = {
      sessionUpdate: oneOf(updates),
      toolCallId: oneOf(["1", "2"]),
      content: { text: "Hi" },
      ...object(),
    };
    for (const event of [...hear(update), ...turn.hear("session/update", object())]) {
      seen.add(Result.getOrThrow(readEvent(event)).type);
    }
  }
  expect([...seen].sort()).toEqual(["delta", "notice", "tool", "unknown"]);
});
