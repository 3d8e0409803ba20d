import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Schema from "effect/Schema";
import { expect, it } from "vitest";
import { FINDINGS_SCHEMA, ReviewReport, tripsGate } from "../src/index.ts";
import { answered, failed, type Given, numbered, outcome, plan, report } from "./helpers.ts";

it("makes each spelling of a path relative, and flags what does not exist", async () => {
  const world = testWorld({ "gone.js": "gone\n", "b/real.js": numbered(3) });
  rmSync(join(world.repo, "gone.js"));
  world.write({ "src/a.js": numbered(9) });
  const { subject } = await plan(world);
  const cases: Array<[Given, string]> = [
    [{ file: join(world.repo, "src/a.js") }, "src/a.js:3 null"],
    [{ file: `file://${world.repo}/src/a.js` }, "src/a.js:3 null"],
    [{ file: "./src\\a.js" }, "src/a.js:3 null"],
    [{ file: "b/src/a.js" }, "src/a.js:3 null"],
    [{ file: "b/real.js" }, "b/real.js:3 null"],
    [{ file: "`src/a.js:7-8`", line: null }, "src/a.js:7 null"],
    [{ file: "a.js" }, "src/a.js:3 null"],
    ...["src/a.js:L7", "src/a.js, line 7", "src/a.js (lines 7–8)", "src/a.js(7,2)", "`src/a.js`:7", "**src/a.js:7**"]
      .concat("@src/a.js#L7-L8", `[a.js](${world.repo}/src/a.js:7)`)
      .map((file): [Given, string] => [{ file, line: null }, "src/a.js:7 null"]),
    [{ file: "src/a.js", line: 0 }, "src/a.js:null null"],
    [{ file: "src/a.js", line: 9 }, "src/a.js:9 null"],
    [{ file: "src/a.js", line: 10 }, "src/a.js:10 no-such-line"],
    [{ file: "src/made-up.js" }, "src/made-up.js:3 no-such-file"],
    [{ file: "src/made-up.js:4", line: null }, "src/made-up.js:4 no-such-file"],
    [{ file: "nul\0.js" }, "nul\0.js:3 no-such-file"],
    [{ file: "gone.js", line: null }, "gone.js:null null"],
    [{ file: "", line: null }, ".:null null"],
    [{ file: "../home/x" }, "../home/x:3 outside-repository"],
  ];
  for (const [given, expected] of cases) {
    const [finding] = (await report(world, subject, [answered("codex", [given])])).findings;
    expect(`${finding?.file}:${finding?.line} ${finding?.flag}`).toBe(expected);
  }
});

it("quotes an ordinary file, but never a secret, a link out of the tree or the git folder", async () => {
  const world = testWorld({ "denied.txt": "SECRET\n" });
  world.write({ "a.js": "open\n", ".env": "SECRET\n", "~/notes.txt": "SECRET\n", ".git/note": "SECRET\n" });
  const links = { out: "../home/notes.txt", folder: "../home", env: ".env", alias: "denied.txt", fine: "a.js" };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(world.repo, name));
  const { subject } = await plan(world, { denyRead: ["denied.txt"] });
  world.write({ ".env.later": "SECRET\n" });
  const files = [...Object.keys(links), "folder/notes.txt", ".env", ".env.later", "denied.txt", ".git/note", "a.js"];
  const given = [...files, join(world.home, "notes.txt")].map((file) => ({ file, line: 1 }));
  const result = await report(world, subject, [answered("codex", given)]);
  expect(JSON.stringify(result)).not.toContain("SECRET");
  expect(result.findings.filter(({ excerpt }) => excerpt).map(({ file }) => file)).toEqual(["a.js", "fine"]);
});

it("quotes the staged lines, and says so when the snapshot is gone", async () => {
  const world = testWorld();
  world.write({ "a.js": numbered(9) });
  world.git("add", "a.js");
  world.write({ "a.js": "rewritten\n" });
  const { subject } = await plan(world, { staged: true });
  const runs = [answered("codex", [{ file: join(subject.folder, "a.js"), line: 2 }])];
  expect((await report(world, subject, runs)).findings).toMatchObject([
    { file: "a.js", flag: null, excerpt: { startLine: 1, lines: ["row 1", "row 2", "row 3", "row 4"] } },
  ]);
  rmSync(subject.folder, { recursive: true });
  expect((await report(world, subject, runs)).findings).toMatchObject([{ file: "a.js", flag: "not-checked" }]);
});

it("is complete only when every reviewer gave a list of findings", async () => {
  const world = testWorld();
  expect((await report(world, (await plan(world)).subject, [])).status).toBe("no-change");
  world.write({ ".env": "SECRET" });
  expect((await report(world, (await plan(world)).subject, [])).status).toBe("incomplete");
  world.write({ "a.js": numbered(5) });
  const { subject } = await plan(world);
  const clean = answered("codex", []);
  const cases = [
    [[], "incomplete"],
    [[clean], "complete"],
    [[clean, failed("claude")], "incomplete"],
    [[clean, outcome("claude", { status: "cancelled" })], "incomplete"],
    [[clean, outcome("claude", { data: { looks: "fine" } })], "incomplete"],
    [[clean, outcome("claude", { status: "queued" })], "running"],
  ] as const;
  for (const [runs, status] of cases) expect((await report(world, subject, runs)).status).toBe(status);
});

it("tells two models of one agent apart, survives storage, and trips a gate at or above its severity", async () => {
  const world = testWorld();
  world.write({ "a.js": numbered(5) });
  const runs = ["opus", "haiku", "haiku"].map((requested) => ({
    ...answered("claude", [{ severity: "high" }]),
    model: { requested, reported: null },
  }));
  const result = await report(world, (await plan(world)).subject, runs);
  expect(result.findings).toMatchObject([{ agents: ["claude:haiku#1", "claude:haiku#2", "claude:opus"] }]);
  expect((await report(world, result.subject, runs.toReversed())).findings).toEqual(result.findings);
  expect(Schema.decodeUnknownSync(ReviewReport)(JSON.parse(JSON.stringify(result)))).toEqual(result);
  expect((["critical", "high", "low"] as const).map((level) => tripsGate(result, level))).toEqual([false, true, true]);
});

it("asks for closed objects with every key required, as strict output modes demand", () => {
  const keys = ["file", "line", "severity", "title", "detail"];
  expect(FINDINGS_SCHEMA).toMatchObject({
    additionalProperties: false,
    required: ["summary", "findings"],
    properties: { findings: { items: { additionalProperties: false, required: keys } } },
  });
  expect(JSON.stringify(FINDINGS_SCHEMA)).not.toMatch(/allOf|\$ref/);
});
