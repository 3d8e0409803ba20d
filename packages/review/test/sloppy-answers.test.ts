import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, it } from "vitest";
import { readFinding } from "../src/findings/read-answer.ts";
import { readAnswer, tripsGate } from "../src/index.ts";
import { numbered, outcome, plan, report } from "./helpers.ts";

const GOOD = { file: "a.js", line: 12, severity: "high", title: "Wrong", detail: "It fails." };

it.each([
  ...["12", "12-14", "12–14", "L12", "L12-L14", "#L12", "line 12", "Lines 12, 15", "~12", "a2.js:12", "a.js:12:5"],
  ...[12.0, 12.5, { start: 12, end: 14 }, { startLine: "12" }],
])("reads the line %j", (line) => {
  for (const given of [line, [line, 14]])
    expect(readFinding({ ...GOOD, line: given })).toEqual({ ...GOOD, isMalformed: false });
});

it.each([0, -1, "0", "", "N/A", "null", null])("takes the line %j for a whole file", (line) => {
  expect(readFinding({ ...GOOD, line })).toMatchObject({ line: null, isMalformed: false });
});

it.each(
  Object.entries({
    critical: ["CRITICAL", "P0", "blocker", "very high", "high/critical"],
    high: ["High", " high ", "P1", "[P1]", "major", "error", "🔴 High", "medium-high"],
    medium: ["Moderate", "warning", "P2"],
    low: ["minor", "nit", "info", "P3", "non-blocking"],
  }),
)("reads other words for %s", (expected, words) => {
  for (const severity of words)
    expect(readFinding({ ...GOOD, severity })).toMatchObject({ severity: expected, isMalformed: false });
});

it.each([
  { path: "a.js", line_number: 12, Severity: "high", message: "Wrong", description: "It fails.", confidence: 0.9 },
  { location: { file: "a.js", startLine: 12 }, level: "error", title: "Wrong", explanation: "It fails." },
  {
    title: "Wrong",
    body: "It fails.",
    priority: 1,
    code_location: { absolute_file_path: "a.js", line_range: { start: 12 } },
  },
])("reads other names for the fields (%#)", (finding) => {
  expect(readFinding(JSON.parse(JSON.stringify(finding)))).toEqual({ ...GOOD, isMalformed: false });
});

it("finds the list in other shapes", () => {
  const { severity: _, ...bare } = GOOD;
  const shapes = [[GOOD], { findings: GOOD }, { findings: JSON.stringify([GOOD]) }, { findings: [], issues: [GOOD] }];
  for (const shape of [...shapes, { review: { findings: [GOOD] } }, { findings: { high: [bare] } }]) {
    expect(readAnswer(JSON.parse(JSON.stringify(shape)))?.findings).toEqual([GOOD]);
  }
});

it("never takes an answer without a list for a clean review", () => {
  for (const shape of [
    [],
    [1],
    {},
    null,
    "ok",
    { summary: "Fine." },
    { findings: null },
    { findings: "See above." },
    { findings: {} },
    { comments: [] },
  ]) {
    expect(readAnswer(JSON.parse(JSON.stringify(shape)))).toBeUndefined();
  }
});

it("keeps and flags what it cannot read, and an unknown severity trips every gate", async () => {
  const world = testWorld();
  world.write({ "a.js": numbered(20) });
  const { subject } = await plan(world);
  const reportOn = (...findings) => report(world, subject, [outcome("codex", { data: { findings } })]);
  for (const severity of ["spicy", "not low", 1, null, true]) {
    const result = await reportOn({ ...GOOD, severity });
    expect(result).toMatchObject({ status: "complete", findings: [{ flag: "malformed", line: 12 }] });
    expect(result.findings[0]?.detail).toContain("so it counts as critical");
    expect(tripsGate(result, "critical")).toBe(true);
  }
  const { findings } = await reportOn(GOOD, { ...GOOD, line: "the loop" }, "The sum is wrong.", { odd: "thing" });
  expect(findings.map(({ severity, flag, title }) => `${severity} ${flag} ${title}`)).toEqual([
    "critical malformed The sum is wrong.",
    'critical malformed {"odd":"thing"}',
    "high malformed Wrong",
    "high null Wrong",
  ]);
});
