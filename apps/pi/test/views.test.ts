import { stripVTControlCharacters } from "node:util";
import type { Outcome } from "@pi-cli-subagent/core";
import stringWidth from "string-width";
import { describe, expect, it } from "vitest";
import { statusLine } from "../src/follow.ts";
import { drawCall } from "../src/view/call.ts";
import { type Look, PLAIN, type Theme } from "../src/view/lines.ts";
import { markdown } from "../src/view/markdown.ts";
import { drawNotice } from "../src/view/notice.ts";
import { drawPanel } from "../src/view/progress.ts";
import { drawAnswer, drawResult } from "../src/view/result.ts";
import { changed, outcome } from "./outcomes.ts";

const look = (width: number, expanded = false, theme: Theme = PLAIN): Look => ({
  theme,
  width,
  expanded,
  keys: { keyText: () => "ctrl+o" },
});
const drawn = (fields: Partial<Outcome>, width: number, expanded = false): string[] =>
  drawResult({ content: "", details: { runs: [outcome(fields)] } }, look(width, expanded));
const warnings = [{ kind: "retry", message: "Reconnected once." }];
const failed = { status: "failed", failure: { kind: "auth", message: "Bad key.", hint: "Log in." } } as const;

describe("a collapsed result", () => {
  it("gives a review's worst finding with its verdict and history, and counts what is set aside or gone", () => {
    const finding = { severity: "high", title: "Sum subtracts", verdict: "reproduced", history: "open" };
    const gist = (lists: object): string | undefined =>
      drawResult({ content: "", details: { runs: [outcome({})], status: "complete", ...lists } }, look(100)).at(-1);
    expect(gist({ findings: [finding], gone: [finding] })).toContain("1 finding, 1 gone; high, reproduced, open: Sum");
    expect(gist({ findings: [], setAside: [finding] })).toContain("No findings, 1 set aside.");
    expect(gist({ findings: [] })).toContain("No findings.");
  });

  it("has the status, agent, model, tokens, cost and time, then the start of the answer", () => {
    expect(drawn({ text: "# Because\n\nit **is**." }, 80)).toEqual([
      "✓ codex · gpt-5.5 · 12.3k in, 40.0k cached, 840 out · $0.25 · 31s",
      "  Because it is. (ctrl+o)",
    ]);
  });

  it("gives up detail rather than take another line", () => {
    expect(drawn({ ...failed, warnings }, 78)).toEqual([
      "✗ auth · codex · gpt-5.5 · 52.3k in, 840 out · $0.25 · 31s · 1 warning",
      "  Bad key. (ctrl+o)",
    ]);
    expect(drawn({ ...failed, warnings }, 38).slice(0, -1)).toEqual([
      "✗ auth · codex · gpt-5.5",
      "  52.3k in, 840 out · 31s · 1 warning",
    ]);
  });

  it("keeps a run's id whole in a narrow terminal", () => {
    expect(drawn(changed("a"), 38).at(-1)).toBe("  /subagent apply 0123456789ab");
    expect(drawn({ status: "queued" }, 38).at(-1)).toBe("  in the background: 0123456789ab");
  });

  it("is Pi's own text where Pi refused the call", () => {
    expect(drawResult({ content: [{ type: "text", text: "Not found" }], details: {} }, look(80))).toEqual([
      "Not found",
    ]);
  });
});

describe("an expanded result", () => {
  it("has the failure and its fix, the partial answer, the warnings and both models", () => {
    expect(drawn({ ...failed, warnings }, 100, true).filter(Boolean)).toEqual([
      "✗ auth · codex · gpt-5.5 · 12.3k in, 40.0k cached, 840 out · $0.25 · 31s · 1 warning",
      "Bad key.",
      "Log in.",
      "Because.",
      "warning: Reconnected once.",
      "model: requested gpt-5, reported gpt-5.5",
      "run 0123456789ab",
    ]);
  });

  it("has the changed files and a red check's output", () => {
    const lines = drawn(changed("a.ts", { command: "npm test", exitCode: 1, output: "1 failing" }), 100, true);
    expect(lines.join("\n")).toContain("added a.ts\ncheck failed: npm test\n1 failing\n/subagent apply");
  });

  it("says where it cuts an endless answer", () => {
    expect(drawn({ text: "word\n".repeat(21_000) }, 100, true).join("\n")).toContain("Cut at 100000 of 105000");
  });
});

describe("Markdown", () => {
  it.each([
    ["1. a\n   - b\n2. c", ["1. a", "   - b", "2. c"]],
    ["```ts\nif (a)  b\n```", ["  if (a)  b"]],
    ["> a\n> b", ["│ a", "│ b"]],
    ["[docs](https://a.invalid)", ["docs (https://a.invalid)"]],
    ["Map<string, A> && b", ["Map<string, A> && b"]],
    ["|a|bb|\n|-|-|\n|cc|d|", ["a   bb", "──  ──", "cc  d"]],
    [`|a|b|\n|-|-|\n|${"c".repeat(20)}|${"d".repeat(20)}|`, [`a: ${"c".repeat(20)}`, `b: ${"d".repeat(20)}`]],
  ])("draws %j", (text, lines) => {
    expect(markdown(text, PLAIN, 30)).toEqual(lines);
  });

  it("survives endless nesting", () => {
    expect(markdown(`${">".repeat(5000)} core`, PLAIN, 80).join("")).toContain("core");
  });
});

describe("every view", () => {
  const odd = `\x1b]0;title\x07\x1b[2J\r\t&#27;[2J 日本語 👩‍👩‍👧 ${"x".repeat(90)}`;
  const text = `# ${odd}\n\n- a\n  - > ${odd}\n\n\`\`\`\n${odd}\n\`\`\`\n\n|a|b|\n|-|-|\n|日本|${odd}|\n\n[a](${odd})`;
  const run = outcome({
    ...changed(odd, { command: odd, exitCode: 1, output: odd }),
    agent: odd,
    title: odd,
    text,
    status: "failed",
    failure: { kind: "agent-error", message: odd, hint: odd },
    warnings: [{ kind: "odd", message: odd }],
    model: { requested: odd, reported: odd },
  });
  const progress = { runs: [{ ...run, status: "running" as const }], tails: { [run.id]: [odd] } };
  const painted: Theme = { ...PLAIN, fg: (_color, part) => `\x1b[31m${part}\x1b[39m` };
  const all = (one: Look): string[] => [
    ...drawCall("dispatch", { agent: odd, task: odd, focus: odd, [odd]: true }, one),
    ...drawResult({ content: odd }, one),
    ...drawAnswer({ content: "", details: { runs: [run] } }, one, 1),
    ...drawPanel(progress, "escape to cancel", one),
    ...drawNotice({ kind: "help" }, one),
    ...drawNotice({ kind: "list", rows: [run], total: 2, problems: [odd] }, one),
    ...drawNotice({ kind: "diff", files: run.workspace?.files ?? [], patch: `@@\n+${odd}\n`, cut: odd }, one),
  ];

  it.each([2, 10, 20, 40, 80])("fits in %i columns", (width) => {
    const lines = [false, true].flatMap((expanded) => all(look(width, expanded, painted)));
    expect(lines.filter((line) => stringWidth(line) > width || line.includes("\n"))).toEqual([]);
  });

  it("passes on no control character of an agent's or a model's", () => {
    expect(stripVTControlCharacters(odd)).not.toBe(odd);
    expect([...all(look(80)), ...all(look(80, true))].filter((line) => /\p{Cc}/u.test(line))).toEqual([]);
  });

  it("shows a control character in a change by its code, since it would be applied", () => {
    const lines = drawNotice({ kind: "diff", files: [], patch: "@@\n+a\rb\u202e\n", cut: null }, look(80));
    expect(lines.at(-1)).toBe(" +a<U+000D>b<U+202E>");
  });

  it.each([undefined, null, "text", { task: 1, agent: {} }])("draws a call whose arguments are still %j", (args) => {
    expect(drawCall("dispatch", args, look(80))).toEqual([expect.stringContaining("dispatch")]);
  });
});

it("the status line counts the background runs of each agent, and is gone with them", () => {
  expect(statusLine([outcome(), outcome({ agent: "claude" }), outcome()])).toBe("background: codex ×2, claude");
  expect(statusLine([])).toBeUndefined();
});
