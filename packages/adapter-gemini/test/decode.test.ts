import { fuzzer } from "@pi-cli-subagent/test-fixtures/fuzzer";
import * as Result from "effect/Result";
import { expect, test } from "vitest";
import { readEvent } from "../../plugin-host/src/shapes.ts";
import { decoder } from "../src/decode.ts";
import { promptFor } from "../src/prompt.ts";

const say = { type: "message", role: "assistant", content: "Hello", delta: true };
const use = { type: "tool_use", tool_id: "1", tool_name: "run_shell_command", parameters: { command: "ls" } };
const success = { type: "result", status: "success" };

test.each([
  ["an answer", [say, success], null],
  ["only words before its last tool call", [say, use, success], "missing-result"],
  ["a loop that Gemini gave up", [say, { type: "error", message: "Loop detected, stopping" }, success], "agent-error"],
  ["its limit of turns", [say, { type: "error", severity: "error", message: "Too many" }, success], "agent-error"],
  ["a warning", [{ type: "error", severity: "warning", message: "Slow" }, say, success], null],
  ["a status that we do not know", [say, { type: "result", status: "fine" }], "malformed-stream"],
])("a run that ends with %s is judged for what it is", (_, lines, kind) => {
  expect(lines.flatMap(decoder("read-only")).at(-1)).toMatchObject({ type: "finished", failure: kind && { kind } });
});

const ended = (status: string, type?: string) => ({ type: "tool_result", tool_id: "1", status, error: { type } });

test.each([
  ["a command that ran", [use, ended("success")], null],
  ["an answer after a refusal", [use, ended("error", "policy_violation"), say], null],
  ["nothing at all", [], "missing-result"],
  ["a command that never ended", [say, use], "missing-result"],
  ["a refusal", [use, ended("success"), use, ended("error", "policy_violation")], "missing-result"],
  ["only a read", [{ ...use, tool_name: "read_file" }, ended("success")], "missing-result"],
])("a write run that ends with %s succeeds only on something seen", (_, lines, kind) => {
  expect([...lines, success].flatMap(decoder("write")).at(-1)).toMatchObject({ failure: kind && { kind } });
});

test("usage leaves the cache out of the input and counts thinking as output, and no count is not zero", () => {
  const models = { router: { output_tokens: 1 }, worker: { output_tokens: 19 } };
  const stats = { input_tokens: 140, cached: 40, output_tokens: 20, total_tokens: 190, models };
  expect([say, { ...success, stats }].flatMap(decoder("write")).slice(1)).toEqual([
    { type: "session", model: "worker" },
    { type: "usage", usage: { inputTokens: 100, cacheReadTokens: 40, outputTokens: 50 } },
    { type: "finished", failure: null },
  ]);
  expect(decoder("write")({ ...success, stats: { input_tokens: 0, output_tokens: 0 } })).toHaveLength(1);
});

test("any line gives valid events, and only Gemini's own success gives one", () => {
  const keys = "role content delta tool_id tool_name parameters status error message stats models severity output";
  const counts = "input_tokens output_tokens total_tokens cached session_id command type";
  const types = ["init", "message", "tool_use", "tool_result", "error", "result"];
  const { object, oneOf } = fuzzer(5, `${keys} ${counts}`.split(" "), [...types, "assistant", "success", "read_file"]);
  const decode = decoder("write");
  const seen = new Set<string>();
  for (let round = 0; round < 5000; round++) {
    const line: Record<string, unknown> = { type: oneOf(types), ...object() };
    for (const event of decode(line)) {
      seen.add(Result.getOrThrow(readEvent(event)).type);
      if (event.type === "finished" && !event.failure) expect(line.status).toBe("success");
    }
  }
  expect([...seen]).toEqual(expect.arrayContaining(["session", "tool", "notice", "finished", "unknown"]));
});

test("only an @ that could name a file is escaped", () => {
  const task = 'a@b.c @param @@ -1 @Src/a.ts:3 @./x @/etc @"a b" \\@src @ src';
  expect(promptFor(task, { entries: ["src"], images: [], isMasking: false })).toBe(
    'a@b.c @param @@ -1 \\@Src/a.ts:3 \\@./x \\@/etc \\@"a b" \\@src @ src',
  );
});
