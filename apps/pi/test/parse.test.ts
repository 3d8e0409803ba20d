import * as Result from "effect/Result";
import { describe, expect, it } from "vitest";
import { parseCommand } from "../src/command/parse.ts";

const parsed = (line: string): unknown => Result.merge(parseCommand(line));

describe("/subagent", () => {
  it.each([
    ["codex Why?", "dispatch", { agent: "codex", task: "Why?" }],
    ["  run codex,claude:opus Why?", "dispatch", { agent: "codex,claude:opus", task: "Why?" }],
    ["run list Why?", "dispatch", { agent: "list", task: "Why?" }],
    ["constructor Why?", "dispatch", { agent: "constructor", task: "Why?" }],
    ["--background codex --model m Why?", "dispatch", { agent: "codex", model: "m", background: true, task: "Why?" }],
    [`codex --attach a --attach 'b c' Why?`, "dispatch", { agent: "codex", attach: ["a", "b c"], task: "Why?" }],
    ["codex -- --help is wrong", "dispatch", { agent: "codex", task: "--help is wrong" }],
    ["review", "dispatch_review", {}],
    ["review codex --base main", "dispatch_review", { agent: "codex", base: "main" }],
    [
      `implement codex --check "npm test" --retries 2 Fix`,
      "dispatch_implement",
      { agent: "codex", check: "npm test", retries: 2, task: "Fix" },
    ],
    ["resume ab12 And then?", "dispatch_implement", { resume: "ab12", task: "And then?" }],
  ])("reads %j", (line, tool, args) => {
    expect(parsed(line)).toEqual({ verb: "dispatch", tool, args });
  });

  it("passes the task on untouched, with its quotes, flags and lines", () => {
    const task = `"Why"  does --model fail?\n\n\tIt's $HOME`;
    expect(parsed(`codex ${task}`)).toMatchObject({ args: { task } });
  });

  it.each([
    ["", "help", ""],
    ["--help", "help", ""],
    ["doctor", "doctor", ""],
    ["doctor codex ", "doctor", "codex"],
    ["apply ab12", "apply", "ab12"],
  ])("reads %j as a verb", (line, verb, target) => {
    expect(parsed(line)).toEqual({ verb, target });
  });

  it.each([
    ["codex", /no task for "codex"/],
    ["apply", /needs RUN/],
    ["apply a b", /does not take "b"/],
    ["list all", /does not take "all"/],
    ["codex --model", /--model needs a value/],
    ["codex --check true Why?", /no flag --check. It has: --model/],
    ["codex --pass-env HOME Why?", /no flag --pass-env/],
  ])("refuses %j, and shows the form", (line, message) => {
    expect(parsed(line)).toMatchObject({
      message: expect.stringMatching(message),
      hint: expect.stringContaining("Use: /subagent"),
    });
  });
});

it("reads a review's documents, and its paths after --", () => {
  expect(Result.getOrThrow(parseCommand('review codex --run last --doc a.md -- src "my docs"'))).toEqual({
    verb: "dispatch",
    tool: "dispatch_review",
    args: { agent: "codex", run: "last", doc: ["a.md"], paths: ["src", "my docs"] },
  });
});
