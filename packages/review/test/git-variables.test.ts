import { copyFileSync, existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, it } from "vitest";
import { changes, plan, refusal } from "./helpers.ts";

const withVariables = (world, variables) => ({ ...world, env: { ...world.env, ...variables } });

/** `a.js` is staged in the usual index, and `b.js` in `.git/other` alone. */
const twoIndexes = () => {
  const world = testWorld({ "src/same.js": "same\n" });
  world.write({ "a.js": "a\n", "b.js": "b\n" });
  world.git("add", "b.js");
  copyFileSync(join(world.repo, ".git/index"), join(world.repo, ".git/other"));
  world.git("reset", "-q");
  world.git("add", "a.js");
  return world;
};
const staged = async (world, variables, options = {}) =>
  (await plan(withVariables(world, variables), { staged: true, ...options })).subject;

it("reads a relative GIT_INDEX_FILE from the top of the tree, as git does", async () => {
  const world = twoIndexes();
  const subject = await staged(world, { GIT_INDEX_FILE: ".git/other" }, { cwd: join(world.repo, "src") });
  expect(changes(subject)).toEqual(["added b.js"]);
});

it("refuses an index that does not exist, unless it was that of a commit which has ended", async () => {
  const world = twoIndexes();
  const { message } = await refusal(withVariables(world, { GIT_INDEX_FILE: "typo" }), { staged: true });
  expect(message).toContain("does not exist");
  const subject = await staged(world, { GIT_INDEX_FILE: join(world.repo, ".git/index.lock") });
  expect([changes(subject), subject.warnings]).toEqual([["added a.js"], [expect.stringContaining("has ended")]]);
});

it("ignores the variables of another repository, and says so", async () => {
  const [world, other] = [twoIndexes(), twoIndexes()];
  const GIT_INDEX_FILE = join(other.repo, ".git/other");
  const located = { GIT_INDEX_FILE, GIT_DIR: join(other.repo, ".git"), GIT_WORK_TREE: other.repo };
  for (const variables of [{ GIT_INDEX_FILE }, located]) {
    const subject = await staged(world, variables);
    expect([changes(subject), subject.warnings]).toEqual([["added a.js"], [expect.stringContaining("ignored")]]);
  }
});

it("reviews a tree whose git folder is elsewhere, in a snapshot and without its secrets", async () => {
  const world = testWorld({ "src/a.js": "one\n" });
  const GIT_DIR = join(world.root, "dotfiles.git");
  renameSync(join(world.repo, ".git"), GIT_DIR);
  world.write({ "src/a.js": "two\n", "far/.env": "SECRET\n" });
  const located = withVariables(world, { GIT_DIR, GIT_WORK_TREE: world.repo });
  const { subject, request } = await plan(located, { cwd: join(world.repo, "src") });
  expect([changes(subject), subject.leftOut]).toEqual([
    ["modified src/a.js"],
    [{ path: "far/.env", reason: "hidden" }],
  ]);
  expect(world.git("-C", request?.cwd ?? "", "diff", "HEAD")).toContain("-one\n+two");
});

it.each([
  { GIT_CONFIG_PARAMETERS: "'core.autocrlf'" },
  { GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: "core.autocrlf", GIT_CONFIG_VALUE_0: "true" },
])("follows the settings in %o", async (variables) => {
  const world = testWorld({ "a.js": "one\ntwo\n" });
  world.write({ "a.js": "one\r\nthree\r\n" });
  expect((await plan(withVariables(world, variables))).subject.files).toMatchObject([{ additions: 1 }]);
});

it("runs no command from those settings on the host", async () => {
  const world = testWorld({ "a.js": "one\n", ".gitattributes": "*.js filter=x\n" });
  world.write({ "a.js": "two\n" });
  world.env.GIT_CONFIG_PARAMETERS = "'filter.x.clean'='touch ran; tr a-z A-Z' 'core.fsmonitor'='touch ran'";
  expect((await plan(world)).request?.task).toContain("+TWO");
  expect(existsSync(join(world.repo, "ran"))).toBe(false);
});

it("reviews a commit of a bare repository, by path too, and refuses the other modes", async () => {
  const world = testWorld({ "a.js": "one\n", "b.js": "one\n" });
  const cwd = join(world.root, "bare.git");
  world.git("clone", "-q", "--bare", ".", cwd);
  expect(changes((await plan(world, { cwd, commit: "HEAD", paths: ["a.*"] })).subject)).toEqual(["added a.js"]);
  expect((await refusal(world, { cwd, commit: "HEAD", paths: ["config"] })).message).toContain("matches no file");
  expect((await refusal(world, { cwd })).hint).toContain("--commit");
});
