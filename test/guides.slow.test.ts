// Follows four guides with the built CLI, the real Codex and Claude Code, and a scripted model.
import { globSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { claude } from "@pi-cli-subagent/adapter-claude";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { cli } from "@pi-cli-subagent/test-fixtures/cli";
import { codeBlocks } from "@pi-cli-subagent/test-fixtures/examples";
import { reviewErrors } from "@pi-cli-subagent/test-fixtures/github";
import { install } from "@pi-cli-subagent/test-fixtures/guard-tools";
import { followGuide } from "@pi-cli-subagent/test-fixtures/guide";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import type { Script, Step } from "@pi-cli-subagent/verify";
import { expect, it } from "vitest";
import { findingsIn } from "../scripts/demo/examiners.ts";

const PAGES_JS = `exports.page = (items, number, size) => {
  const start = (number - 1) * size;
  // The end is exclusive.
  // A page past the last one is empty.
  return items.slice(start, start + size);
};
`;
const BROKEN = PAGES_JS.replace("start + size", "start + size - 1");
const TEST_JS = 'require("assert").deepEqual(require("./pages.js").page([1, 2, 3], 1, 2), [1, 2]);\n';

const shop = (test = TEST_JS) =>
  testWorld({
    "package.json": JSON.stringify({ scripts: { test: "node test.js" } }),
    "pages.js": PAGES_JS,
    "test.js": test,
  });

const SHORT = { file: "pages.js", line: 5, severity: "high", title: "Each page is short", detail: "It drops an item." };
const FALSE_ALARM = { file: "pages.js", line: 1, severity: "medium", title: "Zero is accepted", detail: "No check." };
const found = (...findings: object[]): Step => ({ data: JSON.parse(JSON.stringify({ summary: "Read.", findings })) });

it("reviews a pull request without checking it out, and posts the stored report", async () => {
  const world = shop();
  world.git("checkout", "-qb", "feature");
  world.commit({ "pages.js": BROKEN });
  world.git("checkout", "-q", "main");
  const origin = join(world.root, "origin.git");
  world.git("init", "-q", "--bare", origin);
  world.git("push", "-q", origin, "main", "feature:refs/pull/123/head");
  world.git("remote", "add", "origin", origin);
  // A stand-in for GitHub's client, which prints the request that it would send.
  install(world, "gh", "cat");
  const reviewer =
    (...findings: object[]): Script =>
    (request) => {
      const verdicts = findingsIn(request).map(({ id, title }) => ({
        ...{ id, reason: "I ran it.", duplicateOf: null, patch: null },
        ...(title === SHORT.title
          ? { verdict: "confirmed", script: "node test.js" }
          : { verdict: "rejected", script: null }),
      }));
      return verdicts.length > 0 ? { data: { verdicts } } : found(...findings);
    };
  await scriptAgent(world, codex, reviewer(SHORT));
  await scriptAgent(world, claude, reviewer(SHORT, FALSE_ALARM));
  const next = followGuide(world, "docs/guides/pull-request.md");

  const review = await next();
  expect(review.stdout).toMatch(/Each page is short.*Reproduced.*1 finding: 1 high\. 1 set aside: 1 rejected/s);
  expect(world.git("status", "--short", "--branch")).toBe("## main\n");

  const posted = JSON.parse((await next()).stdout);
  expect(posted).toMatchObject({ comments: [{ path: "pages.js", line: 5 }] });
  expect(reviewErrors(world, posted)).toEqual([]);
  await next({ exit: 3 });
});

it("dismisses a false alarm, fixes the rest, and changes the user's files only on apply", async () => {
  const world = shop();
  world.write({ "pages.js": `${BROKEN}// Mine.\n` });
  const source = (): string => readFileSync(join(world.repo, "pages.js"), "utf8");
  await scriptAgent(world, codex, [found(SHORT, FALSE_ALARM), found()]);
  const fixer = await scriptAgent(world, claude, [{ shell: "sed -i 's/size - 1/size/' pages.js" }, "Done."]);
  const next = followGuide(world, "docs/guides/fix.md");

  const review = await next();
  await next({ fill: { FINDING: /pages\.js:1\b.* (\w+)$/m.exec(review.stdout)?.[1] ?? review.stdout } });
  const fix = await next();
  expect(fix.stdout).toContain(codeBlocks("docs/guides/fix.md", "")[0]);
  expect(fixer.requests[0]?.prompt).toContain(SHORT.title);
  expect(fixer.requests[0]?.prompt).not.toContain(FALSE_ALARM.title);
  expect(source()).toContain(BROKEN);

  expect((await next()).stdout).toContain("+  return items.slice(start, start + size);");
  expect(source()).toBe(`${PAGES_JS}// Mine.\n`);
});

it("compares two attempts, and commits the better one to a branch", async () => {
  const world = shop(`${TEST_JS}require("assert").equal(require("./pages.js").pageCount(3, 2), 2);\n`);
  const attempt = (round: string): Step[] => [
    { shell: `echo 'exports.pageCount = (total, size) => Math.${round}(total / size);' >> pages.js` },
    "Done.",
  ];
  await scriptAgent(world, codex, attempt("ceil"));
  const other = await scriptAgent(world, claude, [...attempt("floor"), found()]);
  const next = followGuide(world, "docs/guides/compare.md");

  const attempts = await next({ exit: 3 });
  const TREES = ".local/state/subagent/worktrees/*/tree";
  expect(globSync(TREES, { cwd: world.home })).toHaveLength(2);
  const table = (await next()).stdout;
  expect(table).toMatch(/codex +succeeded +passed +1 +\+1 -0 .*\?\n.*claude +succeeded +failed +1 +\+1 -0 .*\$/);
  const fill = {
    RUN: /^(\w+) +codex/m.exec(table)?.[1] ?? table,
    GROUP: /group (\w+)/.exec(attempts.stderr)?.[1] ?? attempts.stderr,
  };

  expect((await next({ fill })).stdout).toMatch(/^\+.*Math\.ceil/m);
  expect(other.requests.at(-1)?.prompt).toContain("Math.ceil");

  await next({ fill });
  expect(world.git("show", "page-count:pages.js")).toContain("Math.ceil");
  expect(world.git("status", "--short", "--branch")).toBe("## main\n");
  expect(globSync(TREES, { cwd: world.home })).toEqual([]);
});

it("names the flag that a broken tool needs, which then works as a project's setting too", async () => {
  const page = "docs/guides/broken-tool.md";
  const world = shop(`if (!process.env.SHOP_REGION) { console.error("SHOP_REGION is not set"); process.exit(1); }
    require("fs").writeFileSync("report.txt", "");
    console.log("All tests passed.");`);
  world.env.SHOP_REGION = "eu";
  await scriptAgent(
    world,
    codex,
    ({ toolResults: [result] }) => result ?? { shell: "npm test", input: { yield_time_ms: 30_000 } },
  );
  const next = followGuide(world, page);

  const broken = await next();
  expect(broken.stderr.replace(/\s+/g, " ")).toContain(codeBlocks(page, "")[0]?.trim());
  expect((await next()).stdout).toContain("All tests passed.");

  mkdirSync(join(world.home, "code"));
  symlinkSync(world.repo, join(world.home, "code/shop"));
  world.write({ "~/.config/subagent/config.json": codeBlocks(page, "jsonc").join("") });
  expect((await cli(world, ["run", "codex", "Run the tests"])).stdout).toContain("All tests passed.");
  expect(world.git("status", "--short")).toBe("");

  expect((await next()).stdout).toMatch(/succeeded: \$ .*npm test.*All tests passed/s);
});
