import { linkSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { script, standIn } from "@pi-cli-subagent/test-fixtures/stand-in";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, it } from "vitest";

const KEY = "sk-made-up-key";
const GAP = 1024 * 1024 - 5;
const KEEP = script(
  `fs.writeFileSync(process.argv[2] + "/log", "x".repeat(${GAP}) + process.env.STAND_IN_KEY + "!"); await done("ok")`,
);

const setUp = () => {
  const world = testWorld();
  world.env.STAND_IN_KEY = KEY;
  const sessionDir = join(world.root, "session");
  mkdirSync(sessionDir);
  return { world, sessionDir, kept: () => readFileSync(join(sessionDir, "log"), "utf8").slice(GAP) };
};

it("overwrites the login in what the agent keeps for a follow-up, also across two blocks", async () => {
  const { world, sessionDir, kept } = setUp();
  await world.run(standIn, { task: KEEP }, { sessionDir });
  expect(kept()).toBe(`${"*".repeat(KEY.length)}!`);
});

it("would keep it, were it no login", async () => {
  const { world, sessionDir, kept } = setUp();
  await world.run({ ...standIn, loginEnv: [] }, { task: KEEP, passEnv: ["STAND_IN_KEY"] }, { sessionDir });
  expect(kept()).toBe(`${KEY}!`);
});

it("never writes through a link to the user's own login, and says what it left", async () => {
  const { world, sessionDir } = setUp();
  world.write({ "~/a/login": KEY, "~/login": KEY });
  symlinkSync(join(world.home, "a"), join(sessionDir, "folder"));
  symlinkSync(join(world.home, "a/login"), join(sessionDir, "soft"));
  linkSync(join(world.home, "login"), join(sessionDir, "hard"));
  const { outcome } = await world.run(standIn, {}, { sessionDir });
  expect(["a/login", "login"].map((name) => readFileSync(join(world.home, name), "utf8"))).toEqual([KEY, KEY]);
  expect(outcome.warnings.map(({ kind }) => kind)).toContain("not-scrubbed");
});
