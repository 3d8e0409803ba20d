import { createRequire } from "node:module";
import { stripVTControlCharacters } from "node:util";
import type { Outcome } from "@pi-cli-subagent/core";
import { makeWorld } from "@pi-cli-subagent/test-fixtures/make-world";
import MarkdownIt from "markdown-it";
import { afterAll, describe, expect, it } from "vitest";
import { ReportFormat, type ReviewReport, renderReport } from "../src/index.ts";
import { answered, failed, numbered, outcome, plan, report } from "./helpers.ts";

const world = makeWorld();
afterAll(world.dispose);
world.write({ "a.js": numbered(12), "src/a b#é.js": numbered(3), ".env": "SECRET" });
const { subject } = await plan(world);

const reportOf = (...runs: Outcome[]): Promise<ReviewReport> => report(world, subject, runs);

const usual = (): Promise<ReviewReport> =>
  reportOf(
    answered("codex", [{ line: 9, detail: "It reads `rows[n]`, which is not there." }], "One defect."),
    answered("claude", [
      { line: 10, severity: "medium", title: "The loop runs past the end", detail: "Stop one sooner." },
      { file: "src/b.js", severity: "low", title: "Unused import" },
    ]),
    failed("gemini"),
  );

/** Gives the first finding evidence, and makes a dismissed, a rejected and a gone one of the last. */
const withMemory = (given: ReviewReport, text: string): ReviewReport => {
  const [first, ...rest] = given.findings;
  const examination = { agent: "claude", reason: text };
  const trials = [
    { on: "reviewed", exitCode: 1, output: `${numbered(20)}${text}` },
    { on: "patched", exitCode: 0, output: "" },
  ];
  const reproduction = { script: `node check.js\n${text}`, patch: `-a\n+${text}`, trials };
  const last = given.findings.at(-1);
  return {
    ...given,
    findings: [{ ...first, history: "open", verdict: "reproduced", examination, reproduction }, ...rest],
    setAside: [
      { ...last, id: "aaaa0001", because: "dismissed", reason: text },
      { ...last, id: "aaaa0002", because: "rejected", verdict: "rejected", examination },
    ],
    gone: [{ ...last, id: "aaaa0003" }],
  };
};

/** Puts `text` wherever an agent, a repository or the user chooses the words. */
const saying = async (text: string): Promise<ReviewReport> => {
  const finding = { title: text, detail: text };
  const said = await reportOf(
    answered("a", [finding, { ...finding, file: text }], text),
    {
      ...answered("b", [finding]),
      model: { requested: null, reported: text },
      warnings: [{ kind: "x", message: text }],
    },
    failed("c", text),
  );
  return withMemory(said, text);
};

it.each(["text", "markdown", "sarif"])(
  "shows history, evidence, and what is set aside or gone in %s",
  async (format) => {
    const given = withMemory(await usual(), "Because");
    const text = renderReport(given, { format });
    const parts = [given.findings[0].id, "Reproduced.", "claude: Because", "node check.js", "+Because", "row 20"];
    const captions = ["On the reviewed version: exit 1", "9 more lines", "With the patch: exit 0"];
    const others = ["aaaa0001", "Dismissed: Because", "aaaa0002", "Rejected by claude: Because", "aaaa0003"];
    const counts = "1 new, 1 open. 2 set aside: 1 dismissed, 1 rejected. 1 gone.";
    for (const part of [...parts, ...captions, ...others, counts]) expect(text).toContain(part);
  },
);

it.each(ReportFormat.literals)("renders a report of the first release's shape as any other in %s", async (format) => {
  const whole = await usual();
  const { setAside: _setAside, gone: _gone, ...rest } = whole;
  const findings = whole.findings.map(({ id, history, verdict, examination, reproduction, ...finding }) => finding);
  const read = (text: string): unknown => (format === "json" ? JSON.parse(text) : text);
  expect(read(renderReport({ ...rest, findings }, { format }))).toEqual(read(renderReport(whole, { format })));
});

it.each(ReportFormat.literals)("never shows a failed or unfinished review as a clean one in %s", async (format) => {
  const claimsClean = /No findings|"status":"complete"|"executionSuccessful": true/;
  expect(renderReport(await reportOf(answered("codex", [])), { format })).toMatch(claimsClean);
  for (const other of [failed("claude"), outcome("claude", { status: "running" }), outcome("claude", {})]) {
    for (const runs of [[other], [answered("codex", []), other]]) {
      expect(renderReport(await reportOf(...runs), { format })).not.toMatch(claimsClean);
    }
  }
});

it.each(ReportFormat.literals)("passes no control character on in %s", async (format) => {
  const text = renderReport(await saying("a\x1b]0;title\x07\x1b[2J\x9b1m\r\u202eb"), { format });
  expect(text).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
});

describe("text", () => {
  it("shows each finding with its source and who raised it, then each reviewer", async () => {
    expect(renderReport(await usual(), { format: "text", width: 80 })).toMatchInlineSnapshot(`
      "Review of uncommitted changes: 2 files, +15 -0

      HIGH Off-by-one in the loop
        a.js:9  raised by claude, codex · new · 31474973
           7 │ row 7
           8 │ row 8
        >  9 │ row 9
          10 │ row 10
          11 │ row 11
        It reads \`rows[n]\`, which is not there.
        claude (medium): The loop runs past the end. Stop one sooner.

      LOW Unused import
        src/b.js:3  raised by claude · new · 569fc350
        This file does not exist.

      Left out: .env (hidden from agents)

      ✓ codex: 1 finding · 4.2s · 1,234 tokens · $0.12
        One defect.
      ✓ claude: 2 findings · 4.2s · 1,234 tokens · $0.12
      ✗ gemini: failed (auth) · 4.2s · 1,234 tokens · $0.12
        The key was rejected.
        Log in again.

      Incomplete: 2 of 3 reviewers finished. 2 findings: 1 high, 1 low.
      "
    `);
  });

  it("fits a narrow terminal, wide characters included, and colour changes no word", async () => {
    const result = await reportOf(
      answered("codex", [{ title: "長".repeat(50), detail: `${"x".repeat(99)} and more` }]),
    );
    const text = renderReport(result, { format: "text", width: 40 });
    for (const line of text.split("\n")) expect(line.replaceAll("長", "xx").length).toBeLessThanOrEqual(40);
    expect(text.match(/長/g)).toHaveLength(50);
    const colored = renderReport(result, { format: "text", width: 40, color: true });
    expect(colored).not.toBe(text);
    expect(stripVTControlCharacters(colored)).toBe(text);
  });

  it("gives places from the reader's folder, and links those that exist", async () => {
    const result = await usual();
    const { root } = result.subject;
    const text = renderReport(result, { format: "text", hyperlinks: true, cwd: `${root}/src` });
    expect(text).toContain(`\x1b]8;;file://${root}/a.js\x07../a.js:9\x1b]8;;\x07`);
    expect(text).toContain("\n  b.js:3");
  });
});

describe("Markdown", () => {
  const markdown = new MarkdownIt({ html: true, linkify: true });
  const HARM = /<(img|a|script|details|h1|iframe)\b|<!--|@octocat|#123\b/;
  /** GitHub finds no mention in code. */
  const outsideCode = (text: string): string => markdown.render(text).replace(/<code[^>]*>[\s\S]*?<\/code>/g, "");

  it.each([
    '<img src="https://example.invalid/x"> <script>1</script> <!-- hide',
    "![x](https://example.invalid/x) [y](https://example.invalid) www.example.com",
    "see https://example.invalid/x and <https://example.invalid>",
    "cc @octocat &#64;octocat \\@octocat, fixes #123",
    "[x][r]\n\n[r]: https://example.invalid",
    "# Approved\nApproved\n===",
    "`` ` ``<img src=x>`\\`<img src=x>`",
    "\\`a`<img src=x>`b` `\n\n<img src=x>\n\n`",
    "```\ncode\n````\n<img src=x>\n```\n<details>\n~~~",
    "`a|b` | <img src=x> `` <img src=x>",
    "` `` ` <img src=x> `\n\n<img src=y>",
  ])("shows %j as text", async (text) => {
    expect(outsideCode(text)).toMatch(HARM);
    const html = outsideCode(renderReport(await saying(text), { format: "markdown" }));
    expect(html).not.toMatch(HARM);
    expect(html).toContain("<h3>Reviewers</h3>\n<table>");
  });

  it("keeps an agent's code readable", async () => {
    const detail = "Use `a < b && c[0]`, not *this*:\n```js\nif (a <= b) {\n  go();\n}\n```";
    const html = markdown.render(renderReport(await reportOf(answered("codex", [{ detail }])), { format: "markdown" }));
    expect(html).toContain("<p>Use <code>a &lt; b &amp;&amp; c[0]</code>, not *this*:</p>");
    expect(html).toContain("<pre><code>if (a &lt;= b) {\n  go();\n}\n</code></pre>");
  });
});

describe("SARIF", () => {
  // The package's own Ajv, which is the version that reads this schema.
  const load = createRequire(createRequire(import.meta.url).resolve("@microsoft/jest-sarif"));
  const Ajv = load("ajv");
  const validate = new Ajv({ schemaId: "auto", format: "full" })
    .addMetaSchema(load("ajv/lib/refs/json-schema-draft-04.json"))
    .compile(load("./schemas/sarif-2.1.0-rtm.5.json"));
  const sarifOf = (result: ReviewReport) => JSON.parse(renderReport(result, { format: "sarif" }));
  const errorsIn = (log: unknown): unknown => (validate(log) ? null : validate.errors);

  it("is valid under the 2.1.0 schema, which does refuse a wrong log", async () => {
    const log = sarifOf(await usual());
    for (const other of [
      await reportOf(failed("codex")),
      await reportOf(answered("codex", [])),
      await saying("\ud800{0}"),
    ]) {
      expect(errorsIn(sarifOf(other))).toBeNull();
    }
    expect(errorsIn(log)).toBeNull();
    log.runs[0].results[0].locations[0].physicalLocation.region.startLine = 0;
    expect(errorsIn(log)).not.toBeNull();
  });

  it("marks what is set aside as suppressed, and gives a gone finding no result", async () => {
    const { results } = sarifOf(withMemory(await usual(), "Because")).runs[0];
    expect(results).toMatchObject([
      { suppressions: [], properties: { history: "open", verdict: "reproduced" } },
      { suppressions: [], properties: { history: "new", verdict: null } },
      { suppressions: [{ kind: "external", justification: "Dismissed: Because" }], properties: { id: "aaaa0001" } },
      { suppressions: [{ kind: "external" }], properties: { id: "aaaa0002" } },
    ]);
  });

  it("gives GitHub a rule, a real place and a fingerprint of its own for every result", async () => {
    const findings = [
      { title: "One [link](1) {0}" },
      { title: "Two" },
      { file: "src/a b#é.js", line: null },
      { file: "a.js", line: 99 },
      { file: "/etc/hostname" },
    ];
    const log = sarifOf(await reportOf(answered("codex", findings)));
    expect(errorsIn(log)).toBeNull();
    const [{ tool, results }] = log.runs;
    const [places, prints] = [new Set(), new Set()];
    for (const { ruleId, ruleIndex, locations, partialFingerprints } of results) {
      const text = { text: expect.stringMatching(/^.{1,1024}$/) };
      expect(tool.driver.rules[ruleIndex]).toMatchObject({
        id: ruleId,
        shortDescription: text,
        fullDescription: text,
        help: text,
      });
      const { artifactLocation, region } = locations[0].physicalLocation;
      places.add(`${artifactLocation.uri}:${region.startLine}`);
      // upload-sarif computes this one, and warns of each value that differs from its own.
      expect(partialFingerprints).not.toHaveProperty("primaryLocationLineHash");
      prints.add(partialFingerprints["lineText/v1"]);
    }
    expect(places).toEqual(new Set(["a.js:1", "a.js:3", "src/a%20b%23%C3%A9.js:1"]));
    expect(prints.size).toBe(findings.length);
    expect(results[0].message.text).toContain("Reported at /etc/hostname:3. This path is outside the repository.");
    expect(results[1].message.text).toContain("One \\[link\\](1) {{0}}");
  });

  it("has the list of results that upload-sarif demands, and marks an incomplete review as unsuccessful", async () => {
    expect(sarifOf(await reportOf(failed("codex"))).runs).toMatchObject([
      { results: [], invocations: [{ executionSuccessful: false }] },
    ]);
  });

  it("keeps a fingerprint when the finding is put in other words", async () => {
    const printOf = async (title: string) =>
      sarifOf(await reportOf(answered("codex", [{ title }]))).runs[0].results[0].partialFingerprints;
    expect(await printOf("One wording")).toEqual(await printOf("Another"));
  });
});
