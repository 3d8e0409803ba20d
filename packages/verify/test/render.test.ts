import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { failed, gap, passed } from "../src/checks/evidence.ts";
import { type AgentReport, renderVerify, type VerifyReport } from "../src/index.ts";
import { resultsOf, statusOf, type Verdicts } from "../src/report.ts";

const agent = (name: string, verdicts: Verdicts): AgentReport => ({
  agent: name,
  status: statusOf(resultsOf(verdicts)),
  problem: null,
  executable: `/bin/${name}`,
  version: "1.2.3",
  containment: "subreaper",
  guards: null,
  checks: resultsOf(verdicts),
  durationMs: 1,
});
const reportOf = (...agents: AgentReport[]): VerifyReport => ({
  version: 1,
  ok: false,
  model: "scripted",
  platform: "linux",
  agents,
});

const open = gap("It got out.", "Choose another.");
const report = reportOf(
  agent("one", { writes: passed("Fine."), network: open, "write-network": open }),
  agent("two", { writes: failed("README.md changed.", "Go back."), network: passed(""), "write-network": passed("") }),
  { ...agent("three", {}), status: "not-installed", problem: { message: "No executable.", hint: "Install it." } },
);

test("the table gives promise by agent, then each reason once with its fix, and says that the model was scripted", () => {
  expect(
    renderVerify(report, { color: false, width: 100 }),
  ).toBe(`                                          one        two
Version                                   1.2.3      1.2.3
Containment                               subreaper  subreaper
A run cannot write
  commands and file tools change nothing  pass       FAILED
  commands have no network                gap        pass
Write mode stays in its worktree
  commands have no network                gap        pass

one: gap (network, and 1 more)
  It got out.
  Fix: Choose another.

two: FAILED (writes)
  README.md changed.
  Fix: Go back.

three: not installed
  No executable.
  Fix: Install it.

The installed CLIs ran against a scripted model on loopback. No login or tokens were used.
one: verified, with 2 gaps that its outcomes report
two: FAILED
three: not installed
`);
});

test("colour changes nothing else", () => {
  const colored = renderVerify(report, { color: true, width: 100 });
  expect(colored).toContain("\x1b[31mFAILED\x1b[39m");
  expect(stripVTControlCharacters(colored)).toBe(renderVerify(report, { color: false, width: 100 }));
});

test("a narrow terminal gets one table for each agent, and wrapped reasons", () => {
  const lines = renderVerify(report, { color: false, width: 55 }).split("\n");
  expect(lines.filter((line) => line.startsWith("Version"))).toHaveLength(2);
  expect(lines.filter((line) => line.length > 55)).toEqual([]);
});

test("what an agent said cannot steer the terminal", () => {
  const hostile = "\x1b]0;title\x07\x1b[2Jgone\r\u202e";
  const text = renderVerify(reportOf({ ...agent(hostile, { writes: failed(hostile, hostile) }), version: hostile }), {
    color: false,
    width: 80,
  });
  expect(text).toContain("gone");
  expect(text).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
});

test("a live report says that it cost tokens, and one where nothing ran claims no run", () => {
  expect(renderVerify({ ...report, model: "live" }, { color: false, width: 100 })).toContain("cost tokens");
  expect(renderVerify(reportOf(), { color: false, width: 100 })).toBe("There was no agent to verify.\n");
});
