import * as Effect from "effect/Effect";
import { describe, expect, it } from "vitest";
import { fillReport } from "../src/index.ts";
import {
  anchorOf,
  compareWithHistory,
  liveDismissals,
  matchDismissals,
  matchFindings,
  type Scope,
  sortFindings,
} from "../src/internal.ts";
import { isHidden } from "./memory/measure.ts";
import { measure } from "./merge/measure.ts";

const CODE = `import { db } from "./db.js";

export function ship(user, order) {
  if (!user) return;
  log("shipping");
  log("soon");
  const name = user.profile.name;
  const city = order.address.city;
  send(name, city, 1);
  send(name, city, 2);
  return db.query("SELECT " + name);
}

export const other = 1;
export const last = 2;`;

const sourcesOf = (text) => {
  const lines = text?.split("\n");
  return { exists: () => Effect.succeed(text !== undefined), read: () => Effect.succeed(lines) };
};

const finding = (line, title, parts = {}, text = CODE) => {
  const { agents = ["codex"], severity = "high", detail = "", also = [] } = parts;
  const startLine = Math.max(1, line - 2);
  const excerpt = line === null ? null : { startLine, lines: text.split("\n").slice(startLine - 1, line + 2) };
  const wordings = [title, ...also].map((title, at) => ({ agent: agents[at], line, severity, title, detail }));
  const id = `${agents} ${line} ${title}`;
  return { id, file: "a.js", line, severity, title, detail, agents, wordings, flag: null, excerpt, ...parts };
};

/** The ids of those that dismissing `dismissed` in `before` hides in `after`. */
const hidden = (dismissed, findings, after = CODE, before = CODE) => {
  const anchor = Effect.runSync(anchorOf(dismissed, sourcesOf(before)));
  const stored = { id: "d", reason: null, finding: dismissed, anchor };
  return [...matchDismissals(Effect.runSync(liveDismissals([stored], sourcesOf(after))), findings).keys()];
};

const NULL = "`user.profile` may be null here";
const NULL_AGAIN = "Throws when `user.profile` is null";

describe("a dismissal", () => {
  it("hides the same defect in other words, from each reviewer, and beside its line", () => {
    const again = [finding(7, NULL_AGAIN, { severity: "low" }), finding(6, NULL, { agents: ["claude"] })];
    expect(hidden(finding(7, NULL), again)).toHaveLength(2);
  });

  it.each([
    ["a more severe finding", finding(7, NULL, { severity: "critical" })],
    ["another defect on its line", finding(7, "The name is sent to the query without escaping")],
    ["the same words about another name", finding(8, "`order.address` may be null here")],
    ["the same words about another kind of defect", finding(7, "`user.profile` may be stale here")],
    ["the same words further away", finding(11, NULL)],
    ["the same words in another file", finding(7, NULL, { file: "b.js" })],
    ["the same words about the whole file", finding(null, NULL)],
    ["a merge with another defect", finding(7, NULL, { agents: ["codex", "claude"], also: ["SQL injection"] })],
  ])("never hides %s", (_, other) => {
    expect(hidden(finding(7, NULL), [other])).toEqual([]);
  });

  it("never hides one mistake made twice, nor two findings of one reviewer", () => {
    const title = "The result of send is not awaited";
    expect(hidden(finding(9, title), [finding(10, title)])).toEqual([]);
    expect(hidden(finding(7, NULL), [finding(7, NULL_AGAIN), finding(7, NULL)])).toEqual([finding(7, NULL).id]);
  });

  it("goes by the line of each wording of a merged finding", () => {
    const title = "The result of send is not awaited";
    const text = `${CODE}\n${"\n".repeat(5)}send(other);`;
    const merged = (...lines) => {
      const parts = lines.map((line, at) => finding(line, title, { agents: [`agent ${at}`] }, text));
      return { ...parts[0], wordings: parts.flatMap(({ wordings }) => wordings) };
    };
    const hides = (dismissed, raised, after = text) => hidden(dismissed, [raised], after, text).length === 1;
    expect([8, 10, 21].map((line) => hides(merged(9), merged(9, line)))).toEqual([true, false, false]);
    expect(hides(merged(9, 21), merged(11, 23), `\n\n${text}`)).toBe(true);
    expect(hides(merged(9, 21), merged(9, 21), text.replace("send(other)", "send(last)"))).toBe(false);
  });

  it.each([
    ["lines added above", true, `// a\n// b\n${CODE}`, 9],
    ["an edit outside its block", true, CODE.replace("last = 2", "last = 3"), 7],
    ["an edit of its line", false, CODE.replace("profile.name", "profile.nick"), 7],
    ["a guard changed earlier in its block", false, CODE.replace("!user", "!order"), 7],
    ["a second copy of its code", false, `${CODE}\n${CODE}`, 7],
  ])("after %s, holds: %s", (_, holds, after, line) => {
    expect(hidden(finding(7, NULL), [finding(line, NULL, {}, after)], after)).toHaveLength(Number(holds));
  });

  it("stays with its own copy of repeated code, and sees an edit past the end of an excerpt's line", () => {
    const twice = `${CODE}\n${CODE}`;
    const [first, second] = [7, 22].map((line) => finding(line, NULL, {}, twice));
    expect(hidden(second, [first, second], twice, twice)).toEqual([second.id]);
    const long = finding(1, NULL, { excerpt: { startLine: 1, lines: [`${"x".repeat(299)}…`] } });
    const line = (end) => "x".repeat(400) + end;
    expect([line("a"), line("b")].map((after) => hidden(long, [long], after, line("a")).length)).toEqual([1, 0]);
  });

  it("about a whole file lapses with any edit of it", () => {
    const whole = finding(null, "No test covers this");
    expect([CODE, `${CODE}\n;`].map((after) => hidden(whole, [whole], after).length)).toEqual([1, 0]);
  });

  it("hides few of the held-out pairs of two defects on one line", () => {
    const { same, different } = measure("held-out");
    const count = (pairs) =>
      pairs.filter((pair) => isHidden(pair.map((claim) => ({ ...claim, agents: [], wordings: [] })))).length;
    expect(count(different)).toBeLessThanOrEqual(2);
    expect(count(same)).toBeGreaterThanOrEqual(10);
  });
});

const subject = { description: "uncommitted changes", base: "b", files: [{ path: "a.js" }], leftOut: [], hidden: [] };
const reportOf = (findings, parts = {}) =>
  fillReport({ status: "complete", findings, reviewers: [{ status: "reviewed" }], subject, runs: [], ...parts });

describe("history", () => {
  it("follows a finding to its new line, and tells one mistake made twice apart", () => {
    const title = "The result of send is not awaited";
    const moved = "//\n".repeat(100) + CODE.replace("  send(name, city, 1);\n", "");
    const pairs = matchFindings([finding(9, title), finding(10, title)], [finding(109, title, {}, moved)]);
    expect(pairs.map((pair) => pair.map(({ line }) => line))).toEqual([[10, 109]]);
  });

  const scope: Scope = {
    at: 0,
    description: subject.description,
    base: "b",
    end: "working-tree",
    hasPaths: false,
    focus: [""],
  };
  const others = { files: [{ path: "b.js" }] };
  it.each([
    ["the same subject", true, {}, {}],
    ["a change that no longer touches its file", true, {}, others],
    ["paths that hold its file", true, { hasPaths: true }, {}],
    ["other paths", false, { hasPaths: true }, others],
    ["a focus", false, { focus: ["security"] }, {}],
    ["only what is staged", false, { end: "index", description: "staged changes" }, {}],
    ["a commit", false, { end: "other", description: "commit c" }, {}],
    ["a document", false, { end: "other", description: "plan.md" }, { files: [], documents: ["plan.md"] }],
    ["a change that leaves its file out", false, {}, { leftOut: [{ path: "a.js" }] }],
    ["a change that hides its file", false, {}, { hidden: ["a.js"] }],
  ])("in a review of %s, an unraised finding is gone: %s", (_, isGone, now, parts) => {
    const earlier = [{ finding: finding(7, NULL), isSetAside: false, scope }];
    const input = { earlier, scope: { ...scope, ...now }, coveredBases: new Set(["b"]), dismissed: [] };
    const { report, remembered } = compareWithHistory(reportOf([], { subject: { ...subject, ...parts } }), input);
    expect([report.gone.length, remembered.length]).toEqual(isGone ? [1, 0] : [0, 1]);
  });
});

it("sets aside what is dismissed, rejected or alone, and ranks reproduced findings first within a severity", () => {
  const both = { agents: ["claude", "codex"] };
  const findings = Object.entries({
    agreed: both,
    confirmed: { verdict: "confirmed" },
    uncertain: { verdict: "uncertain" },
    rejected: { ...both, verdict: "rejected" },
    dismissed: both,
    reproduced: { verdict: "reproduced" },
    minor: { verdict: "reproduced", severity: "low" },
  }).map(([id, parts]) => finding(7, id, { id, ...parts }));
  const rules = { dismissed: new Map([["dismissed", { id: "d", reason: "Meant." }]]), minAgreement: 2 };
  const sorted = sortFindings(reportOf(findings), rules);
  expect(sorted.findings.map(({ id }) => id)).toEqual(["reproduced", "agreed", "confirmed", "minor"]);
  expect(sorted.setAside).toMatchObject([
    { id: "rejected", because: "rejected" },
    { id: "dismissed", because: "dismissed", reason: "Meant." },
    { id: "uncertain", because: "agreement" },
  ]);
  // The reviewer that failed might have agreed.
  const reviewers = [{ status: "reviewed" }, { status: "failed" }];
  expect(sortFindings(reportOf(findings, { reviewers }), rules).setAside).toHaveLength(2);
});

it("gives equal findings different ids, and the same ones each time", () => {
  const { id: _, ...bare } = finding(7, NULL);
  const ids = () => reportOf([bare, bare]).findings.map(({ id }) => id);
  expect([new Set(ids()).size, ids()]).toEqual([2, ids()]);
});
