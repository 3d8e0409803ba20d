import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Scope from "effect/Scope";
import { expect, test } from "vitest";
import { removeLeftoversAtEnd } from "../src/run/leftover-files.ts";

const setUp = () => {
  const world = testWorld();
  /** Starts a run that may leave these paths, and gives the way to end it. */
  const start = async (name: string, ...paths: string[]) => {
    const [scope, privateDir] = [Scope.makeUnsafe(), join(world.tmp, name)];
    mkdirSync(privateDir);
    const litter = paths.map((path) => join(world.repo, path));
    await Effect.runPromise(Scope.provide(removeLeftoversAtEnd(privateDir, litter), scope));
    return async () => {
      await Effect.runPromise(Scope.close(scope, Exit.void));
      rmSync(privateDir, { recursive: true });
    };
  };
  return { ...world, start, has: (path: string) => existsSync(join(world.repo, path)) };
};

test("only what is listed, new and empty is removed, with the folders made for it", async () => {
  const { write, start, has, tmp } = setUp();
  write({ old: "" });
  const end = await start("run", "old", "filled", "a/b/empty", "kept/empty");
  write({ filled: "text", "a/b/empty": "", "kept/empty": "", "kept/unlisted": "" });
  await end();
  expect(["old", "filled", "a", "kept/empty", "kept/unlisted"].filter(has)).toEqual(["old", "filled", "kept/unlisted"]);
  expect(readdirSync(tmp)).toEqual([]);
});

test("a link does not lead the sweep to a file of the user's", async () => {
  const { write, start, has, home, repo } = setUp();
  write({ "~/.profile": "" });
  const end = await start("run", "sub/.profile");
  symlinkSync(home, join(repo, "sub"));
  await end();
  expect(has("sub/.profile")).toBe(true);
});

test("a leftover stays until the last run that uses it has ended, even one that found it there", async () => {
  const { write, start, has, tmp } = setUp();
  const endFirst = await start("first", "stray");
  write({ stray: "" });
  const endSecond = await start("second", "stray");
  await endFirst();
  expect(has("stray")).toBe(true);
  await endSecond();
  expect([has("stray"), readdirSync(tmp)]).toEqual([false, []]);
});

test("any later run sweeps for one that never ended, despite a claim that cannot be read", async () => {
  const { write, start, has, tmp } = setUp();
  await start("killed", "stray");
  write({ stray: "", [join(tmp, "torn.litter")]: "{" });
  rmSync(join(tmp, "killed"), { recursive: true });
  await start("next");
  expect(has("stray")).toBe(false);
});
