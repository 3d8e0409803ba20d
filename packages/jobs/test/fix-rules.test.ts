import { expect, it } from "@effect/vitest";
import type { Finding, FixRound } from "@pi-cli-subagent/review";
import * as Effect from "effect/Effect";
import * as TestClock from "effect/testing/TestClock";
import { Budget } from "../src/context/budget.ts";
import { notableEdits } from "../src/kinds/fix/edits.ts";
import { remainingAfter, whyStop } from "../src/kinds/fix/rules.ts";

const finding = (file: string, more: Partial<Finding> = {}): Finding => ({
  ...{ id: file, file, line: 1, severity: "high", title: "It subtracts", detail: "", agents: ["one"] },
  ...{ wordings: [], flag: null, excerpt: null, ...more },
});
const REPRODUCED = finding("a.js", { verdict: "reproduced", reproduction: { script: "t", patch: null, trials: [] } });
const trial = (exitCode: number | null) => [{ title: "", script: "t", exitCode, output: "" }];
const review = { status: "complete", reviewers: [], setAside: [], warnings: [] } as const;
const GOOD: FixRound = {
  ...{ number: 1, fix: null, tree: "", check: { command: "c", exitCode: 0, output: "" }, reproductions: trial(0) },
  ...{ review, findings: [], tests: [], rules: [], unreviewed: [], failure: null },
};
const RULES = { failOn: "medium", maxRounds: 3, check: "c", isBudget: () => false, reproduced: [REPRODUCED] } as const;
const stopAfter = (...rounds: Array<Partial<FixRound>>) =>
  whyStop(
    rounds.map((round, number) => ({ ...GOOD, number, ...round })),
    RULES,
  )?.stop;

it("is clean with all the evidence, and not with any part missing", () => {
  expect(stopAfter({ findings: [finding("a.js", { severity: "low" })] })).toBe("clean");
  const lacks: Array<Partial<FixRound>> = [
    { review: null },
    ...(["incomplete", "running", "no-change"] as const).map((status) => ({ review: { ...review, status } })),
    { check: null },
    ...[1, null].map((exitCode) => ({ check: { command: "c", exitCode, output: "" } })),
    ...[[], trial(1), trial(null)].map((reproductions) => ({ reproductions })),
    { findings: [finding("a.js", { severity: "medium" })] },
    { unreviewed: ["a.js"] },
    { failure: { kind: "crashed", message: "", hint: null } },
  ];
  expect(lacks.filter((lack) => stopAfter(lack) === "clean")).toEqual([]);
});

it("goes on while the findings are new ones, up to the cap", () => {
  const having = (...files: string[]) => files.map((file) => ({ findings: [finding(file)] }));
  expect(stopAfter(...having("a", "b", "b"))).toBeUndefined();
  expect(stopAfter(...having("a", "b", "b", "b"))).toBe("no-progress");
  expect(stopAfter(...having("a", "b", "c", "d"))).toBe("rounds");
});

it("keeps a finding whose script fails, also when it is raised again as a lesser one", () => {
  const round = { ...GOOD, findings: [REPRODUCED], reproductions: trial(1) };
  const lesser = finding("a.js", { id: "other", severity: "low" });
  const left = remainingAfter(round, { status: "complete", findings: [lesser] }, RULES);
  expect(left.map(({ severity }) => severity)).toEqual(["high", "low"]);
});

it.effect("takes the call's deadline for the budget, and an agent's silence for a failure", () =>
  Effect.gen(function* () {
    const budget = new Budget();
    yield* budget.limit({ timeoutMs: 1000 });
    yield* TestClock.adjust(1000);
    const failures = [
      yield* Effect.flip(budget.failIfSpent),
      { kind: "timeout", message: "Silent.", hint: null } as const,
    ];
    const rules = { ...RULES, isBudget: budget.caused.bind(budget) };
    expect(failures.map((failure) => whyStop([{ ...GOOD, failure }], rules)?.stop)).toEqual(["budget", "failed"]);
  }),
);

it("knows tests by their usual paths", () => {
  const tests = "test/a.js a.test.ts a_test.go test_a.py src/ATest.java spec/a.rb x/__snapshots__/a conftest.py".split(
    " ",
  );
  const files = [...tests, "src/latest.ts", "contest/a.js", "inspect.py"].map((path) => ({
    path,
    change: "modified" as const,
  }));
  expect(notableEdits({ files }).tests.map(({ path }) => path)).toEqual(tests);
  const moved = { path: "attic/a.js", from: "test/a.js", change: "renamed" } as const;
  expect(notableEdits({ files: [moved, { path: "test/b.js", change: "added" }] }).tests).toEqual([moved]);
});
