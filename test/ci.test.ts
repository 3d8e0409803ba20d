import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { PROJECT_ROOT } from "@pi-cli-subagent/test-fixtures/make-world";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { describe, expect, it } from "vitest";
import { apiReport, reportProblems } from "../scripts/check/api-report.ts";
import { lockfileProblems } from "../scripts/check/lockfile.ts";

it("finds a download address in a lockfile", () => {
  const clean = "  a@1.0.0:\n    resolution: {integrity: sha512-a//b}\n    deprecated: See https://example.invalid\n";
  expect(lockfileProblems(clean)).toEqual([]);
  expect(lockfileProblems(`${clean}    resolution: {tarball: https://example.invalid/a.tgz}\n`)).toEqual([
    "pnpm-lock.yaml:4 names a host.",
  ]);
});

it("reports a change of a library's types, and not one of its comments or files", () => {
  const kept = apiReport("a", "//#region src/a.d.ts\n/** Old. */\nexport declare const a: string;\n");
  const compare = (types: string): string[] => reportProblems("api/a.md", kept, apiReport("a", types));
  expect(compare("//#region src/b.d.ts\n/**\n * New.\n */\nexport declare const a: string;\n")).toEqual([]);
  expect(compare("export declare const a: number;\n")).toEqual([
    expect.stringContaining("api/a.md:6 is out of date"),
    "  - export declare const a: string;",
    "  + export declare const a: number;",
  ]);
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
