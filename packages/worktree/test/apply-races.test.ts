import fs, { appendFileSync, closeSync, openSync, readdirSync, writeFileSync, writeSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import { expect, onTestFinished, test } from "vitest";
import { applyChange, discardWorktree } from "../src/index.ts";
import { lockRepository } from "../src/lock.ts";
import { bench, contents, numbered } from "./bench.ts";

/** Has `act` run just before each rename or hard link, with its two paths. */
const beforeEachMove = (act: (from: string, to: string) => unknown): void => {
  const { rename, link } = fs.promises;
  const hooked = (move) => async (from, to) => {
    await act(String(from), String(to));
    return move(from, to);
  };
  Object.assign(fs.promises, { rename: hooked(rename), link: hooked(link) });
  syncBuiltinESMExports();
  onTestFinished(() => {
    Object.assign(fs.promises, { rename, link });
    syncBuiltinESMExports();
  });
};

const twoFiles = async () => {
  const b = bench({ a: "a\n", b: "b\n" });
  const worktree = await b.create();
  b.sh(worktree.path, "echo agent | tee -a a b c");
  const at = (name: string) => join(b.repo, name);
  let isDone = false;
  const once = (when: (from: string, to: string) => boolean, act: () => void) =>
    beforeEachMove((from, to) => {
      if (isDone || !when(from, to)) return;
      isDone = true;
      act();
    });
  return { b, worktree, at, once };
};

test("a file that the user edits after it was written is named, and what it held before is saved", async () => {
  const { b, worktree, at, once } = await twoFiles();
  once(
    (_, to) => to === at("b"),
    () => {
      for (const name of ["a", "c"]) appendFileSync(at(name), "user\n");
    },
  );
  const { hint } = await b.refusal(applyChange(worktree));
  const saved = readdirSync(b.repo).find((name) => name.startsWith("subagent-saved-")) ?? "?";
  expect(hint).toContain(`part of it: a. What you had there before is in ${at(saved)}.`);
  expect(contents(b.repo)).toEqual({ a: "a\nagent\nuser\n", b: "b\n", c: "user\n", [`${saved}/a`]: "a\n" });
});

test.for(["from", "to"])("a save just before the move %s the user's file is not lost", async (side) => {
  const { b, worktree, at, once } = await twoFiles();
  once(
    (from, to) => (side === "from" ? from : to) === at("b"),
    () => writeFileSync(at("b"), "saved just now\n"),
  );
  expect((await b.refusal(applyChange(worktree))).message).toContain("b changed in the meantime");
  expect(contents(b.repo)).toMatchObject({ a: "a\n", b: "saved just now\n" });
});

test("a file that the user creates at the last moment is not replaced, and nothing was changed", async () => {
  const { b, worktree, at, once } = await twoFiles();
  once(
    (_, to) => to === at("c"),
    () => writeFileSync(at("c"), "user\n"),
  );
  expect((await b.refusal(applyChange(worktree))).hint).toContain("Nothing was changed");
  expect(contents(b.repo)).toEqual({ a: "a\n", b: "b\n", c: "user\n" });
});

test("a write through a file that was open all along is not lost", async () => {
  const { b, worktree, at, once } = await twoFiles();
  const open = openSync(at("a"), "a");
  onTestFinished(() => closeSync(open));
  once(
    (_, to) => to === at("c"),
    () => writeSync(open, "user\n"),
  );
  expect((await b.refusal(applyChange(worktree))).hint).toContain("Nothing was changed");
  expect(contents(b.repo)).toEqual({ a: "a\nuser\n", b: "b\n" });
});

test.for([
  ["the same path", (repo: string) => repo, ""],
  ["a link to the tree", (repo: string) => join(repo, "../link"), ""],
  ["a repository inside the tree", (repo: string) => join(repo, "inner"), "inner/"],
] as const)("two applies at once both land, through %s", async ([, view, folder]) => {
  const b = bench();
  b.write({ [`${folder}a`]: numbered() });
  b.sh(b.repo, "ln -s repo ../link; if [ -d inner ]; then git init -q inner; fi");
  const first = await b.create();
  const elsewhere = await b.create({ cwd: view(b.repo), folder: join(b.tmp, "other-state") });
  const second = { ...elsewhere, origin: view(b.repo) };
  b.sh(first.path, `sed -i 's/line 1$/first/' ${folder}a`);
  b.sh(second.path, "sed -i 's/line 7$/second/' a");

  // The first stops before it writes, until the second has finished or has come back to a lock that is held.
  let other: Promise<unknown> | undefined;
  let [lockTries, carryOn] = [0, () => {}];
  beforeEachMove(async (_, to) => {
    if (other && to.endsWith(".subagent-lock") && ++lockTries > 1) carryOn();
    if (other || to !== join(b.repo, folder, "a")) return;
    other = b.get(applyChange(second));
    await Promise.race([other, new Promise<void>((resolve) => (carryOn = resolve))]);
  });
  expect([await b.get(applyChange(first)), await other]).toEqual([{ files: [`${folder}a`] }, { files: ["a"] }]);
  expect(contents(b.repo)[`${folder}a`]).toBe(numbered({ 1: "first", 7: "second" }));
});

test("git does not see the lock, and that of a process that has gone is taken over and removed", async () => {
  const b = bench();
  const worktree = await b.create();
  const before = [contents(b.repo, true), readdirSync(b.repo)];
  const status = Effect.sync(() => b.git("--no-optional-locks", "status", "--short", "--untracked-files=all"));
  expect(await b.get(Effect.scoped(Effect.andThen(lockRepository(b.repo), status)))).toBe("");
  b.sh(b.repo, `mkdir -p .subagent-lock/0123456789ab_brief_${process.pid}_earlier%3A1`);
  await b.get(applyChange(worktree));
  await b.get(discardWorktree(worktree));
  expect([contents(b.repo, true), readdirSync(b.repo)]).toEqual(before);
});
