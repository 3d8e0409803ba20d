import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { PROJECT_ROOT } from "@pi-cli-subagent/test-fixtures/make-world";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { describe, expect, it } from "vitest";
import { apiReport, reportProblems } from "../scripts/check/api-report.ts";
import { lockfileProblems } from "../scripts/check/lockfile.ts";
import { find, LIBRARIES, read } from "../scripts/packages.ts";

it("finds a download address in a lockfile", () => {
  const clean = "  a@1.0.0:\n    resolution: {integrity: sha512-a//b}\n    deprecated: See https://example.invalid\n";
  expect(lockfileProblems(clean)).toEqual([]);
  expect(lockfileProblems(`${clean}    resolution: {tarball: https://example.invalid/a.tgz}\n`)).toEqual([
    "pnpm-lock.yaml:4 names a host.",
  ]);
});

it("has only changesets that a release can read", () => {
  const changesets = find(".changeset/*.md").filter((path) => !path.endsWith("README.md"));
  const frontMatter = /^---\n("[^"]+": (patch|minor|major)\n)+---\n/;
  expect(changesets.filter((path) => !frontMatter.test(read(path)))).toEqual([]);
});

// A pattern would match the private packages too, and those without a version stop `changeset version`.
it("gives the product and every library one version", () => {
  const { fixed } = JSON.parse(read(".changeset/config.json"));
  expect(fixed).toEqual([["pi-cli-subagent", ...LIBRARIES.map(({ name }) => name)]]);
});

describe("the API report", () => {
  const report = (index: string, others = {}): string => apiReport("a", { "index.d.ts": index, ...others });
  const PART = "interface Part {\n  readonly hidden: string;\n}\n";
  const kept = report(`//#region src/a.d.ts\n${PART}/** Old. */\nexport declare const a: Part;\n`);

  it("is the same whatever the comments, imports, shared files and internal names are", () => {
    const index = 'import { n as a } from "./shared.js";\nimport * as Effect from "effect/Effect";\nexport { a };';
    const shared = `/**\n * New.\n */\ndeclare const a: Part$1;\n${PART.replace("Part", "Part$1")}declare const hidden: 1;\nexport { a as n, hidden as t };`;
    const internal = 'import { t as hidden } from "./shared.js";\nexport { hidden };';
    expect(report(index, { "shared.d.ts": shared, "internal.d.ts": internal })).toBe(kept);
  });

  it.each([
    ["an export's type", `${PART}export declare const a: Part[];`, "export const a: Part;", "export const a: Part[];"],
    [
      "a value that became a type",
      `${PART}declare const a: Part;\nexport type { a };`,
      "export const a: Part;",
      "const a: Part;",
    ],
    [
      "a type that an export is made of",
      `${PART.replace("string", "number")}export declare const a: Part;`,
      "  readonly hidden: string;",
      "  readonly hidden: number;",
    ],
  ])("shows a change of %s", (_what, index, was, is) => {
    expect(reportProblems("api/a.md", kept, report(index))).toEqual([
      expect.stringMatching(/^api\/a\.md:\d+ is out of date/),
      `  - ${was}`,
      `  + ${is}`,
    ]);
  });

  it("lists what is passed on from another library", () => {
    expect(report('import { B as B$1 } from "b";\nexport { type B$1 as B };')).toContain('export type { B } from "b";');
  });
});

describe("the count that ends a build", () => {
  const count = (files: Record<string, string>, ...otherReports: string[]) => {
    const { repo: cwd, env, write } = testWorld(null);
    write({ "a.test.js": 'test("holds", () => {});', ...files });
    const vitest = join(PROJECT_ROOT, "node_modules/.bin/vitest");
    spawnSync(vitest, ["run", "--globals", "--reporter=json", "--outputFile.json=a.json"], { cwd, env });
    const args = [join(PROJECT_ROOT, "scripts/count-tests.mjs"), "a.json", "a.json", ...otherReports];
    const { status, stdout } = spawnSync(process.execPath, args, { cwd, env, encoding: "utf8" });
    return { status, stdout };
  };

  it("sums the suites", () => {
    expect(count({})).toEqual({ status: 0, stdout: "2 passed, 0 failed\n" });
  });

  it("fails on a skipped test, a file that did not load, and a suite that never reported", () => {
    const files = { "b.test.js": 'test("is put off", ({ skip }) => skip());', "c.test.js": "throw new Error();" };
    const { status, stdout } = count(files, "never.json");
    expect(status).toBe(1);
    expect(stdout).toMatch(/^skipped: .*b\.test\.js: is put off$/m);
    expect(stdout).toMatch(/^failed: .*c\.test\.js$/m);
    expect(stdout).toMatch(/missing: never\.json\n2 passed, 5 failed\n$/);
  });
});
