import { seeded } from "@pi-cli-subagent/test-fixtures/random";
import { expect, it } from "vitest";
import { type Claim, mergeClaims } from "../src/findings/merge.ts";
import { measure, readSites } from "./merge/measure.ts";

const claim = (agent: string, title: string, parts: Partial<Claim> = {}): Claim => ({
  agent,
  title,
  detail: "",
  severity: "medium",
  file: "a.js",
  line: 10,
  flag: null,
  excerpt: null,
  ...parts,
});

const [BOUND, PAST_END] = ["Off-by-one in the loop bound", "The loop reads past the end of the array"];

it("merges one defect in other words, keeping the highest severity and each wording", () => {
  const claims = [claim("claude", BOUND), claim("codex", PAST_END, { line: 12, severity: "critical" })];
  expect(mergeClaims(claims)).toMatchObject([
    {
      severity: "critical",
      title: PAST_END,
      line: 12,
      agents: ["claude", "codex"],
      wordings: [
        { agent: "codex", title: PAST_END },
        { agent: "claude", title: BOUND, severity: "medium", line: 10 },
      ],
    },
  ]);
});

it("keeps two defects on one line apart, and pairs each with its own match", () => {
  const findings = mergeClaims([
    claim("claude", BOUND),
    claim("claude", "Floating-point sums lose precision"),
    claim("codex", "Money is added as floats, with rounding errors"),
    claim("codex", PAST_END),
  ]);
  expect(findings.map(({ wordings }) => wordings.map(({ title }) => title.split(" ")[0]))).toEqual([
    ["Floating-point", "Money"],
    ["Off-by-one", "The"],
  ]);
});

it.each([
  ["in another file", { file: "b.js" }],
  ["far away", { line: 60 }],
  ["from the same reviewer", { agent: "claude", line: 11 }],
])("keeps the same words apart when they are %s", (_, parts) => {
  expect(mergeClaims([claim("claude", BOUND), claim("codex", BOUND)])).toHaveLength(1);
  expect(mergeClaims([claim("claude", BOUND), claim("codex", BOUND, parts)])).toHaveLength(2);
});

it("drops a reviewer's exact repeat, and places a merged finding on a line that exists", () => {
  const excerpt = { startLine: 10, lines: ["for (;;)"] };
  const wrong = claim("claude", BOUND, { line: 12, flag: "no-such-line", severity: "high" });
  expect(mergeClaims([wrong, wrong, claim("codex", BOUND, { excerpt })])).toMatchObject([
    { line: 10, flag: null, excerpt, severity: "high", agents: ["claude", "codex"] },
  ]);
});

it("ranks by severity, then agreement", () => {
  const findings = mergeClaims([
    claim("claude", "Alone", { file: "a.js" }),
    claim("claude", BOUND, { file: "b.js" }),
    claim("codex", BOUND, { file: "b.js" }),
    claim("codex", "Worst", { file: "c.js", severity: "high" }),
  ]);
  expect(findings.map(({ file }) => file)).toEqual(["c.js", "b.js", "a.js"]);
});

it("gives the same findings in any order, loses no wording, and never joins a reviewer with itself", () => {
  const { below, pick } = seeded(20_260_101);
  const sites = readSites("tuning");
  let merges = 0;
  for (let round = 0; round < 150; round++) {
    const pool = pick(sites).flat();
    const claims = Array.from({ length: 2 + below(10) }, () => ({
      ...pick(pool),
      agent: pick(["a", "b", "c", "d"]),
      severity: pick(["high", "low"] as const),
    }));
    const findings = mergeClaims(claims);
    const shuffled = claims.map((item) => ({ item, key: below(1000) })).sort((a, b) => a.key - b.key);
    expect(mergeClaims(shuffled.map(({ item }) => item))).toEqual(findings);
    expect(findings.flatMap(({ wordings }) => wordings)).toHaveLength(
      new Set(claims.map((c) => JSON.stringify(c))).size,
    );
    for (const { agents } of findings) expect(new Set(agents).size).toBe(agents.length);
    merges += findings.filter(({ agents }) => agents.length > 1).length;
  }
  expect(merges).toBeGreaterThan(100);
});

it("does as well on the held-out pairs as the manual says", () => {
  const { merged, wronglyMerged } = measure("held-out");
  expect(merged.length).toBeGreaterThanOrEqual(34);
  expect(wronglyMerged.length).toBeLessThanOrEqual(9);
});
