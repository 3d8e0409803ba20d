import { existsSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as TestClock from "effect/testing/TestClock";
import { expect, test } from "vitest";
import { checkGrowth, withCaptureDeadline } from "../src/capture/limits.ts";
import { applyChange, changeOf, discardWorktree, hasPendingWork } from "../src/index.ts";
import { readState } from "../src/state.ts";
import { layoutIn, layoutOf } from "../src/worktree.ts";
import { bench, contents, numbered, shell } from "./bench.ts";

test("binary files, modes, links, renames, deletions and odd names survive both the patch and apply", async () => {
  const b = bench({ "old.txt": numbered(), gone: "g", run: "r", "dir/a": "1", file: "2", becomes: "3" });
  const worktree = await b.create();
  b.sh(b.root, "cp -r repo twin");
  b.sh(
    worktree.path,
    `printf '\\0\\377' > image; chmod +x run; ln -s /nowhere link; mv old.txt new.txt; rm gone
     rm -r dir file becomes; echo d > dir; mkdir file; echo f > file/f; ln -s run becomes; : > empty
     for name in 'a b' '-rf' ':(glob)*' '"q"' 'b\\s' 'né' "$(printf 'l\\nf')" "$(printf 'x\\377')"; do
       printf %s "$name" > "./$name"; done`,
  );
  const { files, patch } = await b.get(changeOf(worktree));
  expect(files).toEqual(
    expect.arrayContaining([
      { path: "new.txt", change: "renamed", from: "old.txt", runsLater: null },
      { path: "gone", change: "deleted", runsLater: null },
      { path: "run", change: "modified", runsLater: null },
      { path: "l\nf", change: "added", runsLater: null },
      { path: "né", change: "added", runsLater: null },
    ]),
  );
  writeFileSync(join(b.root, "patch"), patch);
  b.sh(join(b.root, "twin"), "git apply ../patch");
  await b.get(applyChange(worktree));
  expect(contents(b.repo)).toEqual(contents(worktree.path));
  expect(contents(join(b.root, "twin"))).toEqual(contents(worktree.path));
});

test("an edit that keeps a file's size and time is found, right after the copy and right after a capture", async () => {
  const b = bench({ a: "one", b: "one" });
  const worktree = await b.create();
  const edit = (name: string) =>
    b.sh(worktree.path, `touch -r ${name} ${b.tmp}/time; printf two > ${name}; touch -r ${b.tmp}/time ${name}`);
  edit("a");
  expect(await b.changed(worktree)).toEqual(["modified a"]);
  edit("b");
  expect(await b.changed(worktree)).toEqual(["modified a", "modified b"]);
});

test("no planted hook, filter or monitor runs, then or when the user enters the worktree", async () => {
  const b = bench({ "a.txt": "a", "clean.sh": "cat" });
  const ran = join(b.root, "ran");
  b.git("config", "filter.own.clean", "sh ./clean.sh");
  b.write({ "~/.gitconfig": '[filter "own"]\nclean = sh ./clean.sh\nsmudge = sh ./clean.sh\n' });
  const worktree = await b.create();
  b.sh(
    worktree.path,
    `echo 'touch ${ran}; cat' > clean.sh; echo '*.txt filter=own -diff' > .gitattributes; echo hidden > a.txt
     rm .git; for repo in . nested; do git init -q $repo; git -C $repo config core.fsmonitor 'touch ${ran}; :'
       printf '#!/bin/sh\\ntouch ${ran}' > $repo/.git/hooks/post-index-change; chmod +x $repo/.git/hooks/*; done
     echo n > nested/n; cp -r . ${b.root}/twin`,
  );
  const { files, patch } = await b.get(changeOf(worktree));
  expect(files.map(({ path }) => path)).toEqual([".gitattributes", "a.txt", "clean.sh", "nested/n"]);
  expect(Buffer.from(patch).toString()).toContain("+hidden");
  await b.get(applyChange(worktree));
  b.sh(worktree.path, "git status; git diff");
  expect([existsSync(ran), existsSync(join(b.repo, "nested/.git"))]).toEqual([false, false]);

  b.sh(join(b.root, "twin"), "git add a.txt");
  expect(existsSync(ran)).toBe(true);
});

test("ignored files, placeholders and FIFOs are no part of the change, but an ignore rule cannot hide an edit", async () => {
  const b = bench({ ".gitignore": "build/\n", "src/a": "a" });
  const worktree = await b.create();
  b.sh(
    worktree.path,
    `mkdir build .claude .codex new; echo o > build/o; mkfifo new/.gitignore; echo n > new/n; chmod 0 new/n new
     touch .bashrc .claude/settings.json .gitkeep; chmod 444 .bashrc .claude/settings.json
     echo src >> .gitignore; echo edited > src/a`,
  );
  expect(await b.changed(worktree)).toEqual(["modified .gitignore", "added .gitkeep", "added new/n", "modified src/a"]);
  expect(existsSync(join(worktree.path, ".bashrc"))).toBe(false);
});

test("files that would run by themselves later are flagged, and come first in the list and the patch", async () => {
  const b = bench({ ".a": "a" });
  b.git("config", "core.hooksPath", "tools/on[commit]");
  const worktree = await b.create();
  b.sh(
    worktree.path,
    `mkdir -p .github/workflows 'tools/on[commit]' z/.Claude src/hooks
     for name in .a .github/workflows/ci.yml 'tools/on[commit]/pre-push' z/.Claude/settings.json z/package.json \\
       src/hooks/use.ts; do echo "$name" > "$name"; done`,
  );
  const { files, patch } = await b.get(changeOf(worktree));
  expect(files.map(({ path, runsLater }) => [path, runsLater])).toEqual([
    [".github/workflows/ci.yml", "CI"],
    ["tools/on[commit]/pre-push", "git hook"],
    ["z/.Claude/settings.json", "agent settings"],
    ["z/package.json", "install script or settings"],
    [".a", null],
    ["src/hooks/use.ts", null],
  ]);
  expect(String(Buffer.from(patch)).match(/(?<=^\+\+\+ b\/).*/gm)).toEqual(files.map(({ path }) => path));
});

test("work is pending from its first edit until it is applied or discarded, and in doubt", async () => {
  const b = bench();
  const worktree = await b.create();
  const isPending = (): Promise<boolean> => b.get(hasPendingWork(worktree));
  expect(await isPending()).toBe(false);
  b.sh(worktree.path, "echo a > a");
  expect(await isPending()).toBe(true);
  await b.get(applyChange(worktree));
  expect(await isPending()).toBe(false);
  b.sh(worktree.path, "echo b > a");
  expect(await isPending()).toBe(true);

  writeFileSync(join(dirname(worktree.path), "state.json"), '{"version":2}');
  expect(await isPending()).toBe(true);
  expect((await b.refusal(changeOf(worktree))).message).toContain("newer version");

  await Promise.all([b.get(discardWorktree(worktree)), b.get(discardWorktree(worktree))]);
  expect([existsSync(dirname(worktree.path)), await isPending()]).toEqual([false, false]);
  expect((await b.refusal(changeOf(worktree))).message).toContain("was discarded");
  expect((await b.refusal(applyChange(worktree))).message).toContain("was discarded");
});

test("discard follows no link, and refuses a folder that is not ours", async () => {
  const b = bench();
  const worktree = await b.create();
  const before = contents(b.repo, true);
  b.sh(dirname(worktree.path), `rm -r tree; ln -s ${b.repo} tree`);
  expect((await b.refusal(changeOf(worktree))).message).toContain("no longer a folder");
  await b.get(discardWorktree(worktree));
  expect((await b.refusal(discardWorktree({ ...worktree, path: join(b.repo, "tree") })))._tag).toBe("InvalidRequest");
  expect(contents(b.repo, true)).toEqual(before);
});

test("a sparse file of a terabyte fails the run by its name, and the rest of the work is there once it has gone", async () => {
  const b = bench({ ".gitignore": "*.log\n" });
  const worktree = await b.create();
  const { outcome } = await b.agent(worktree, shell("echo work > kept; truncate -s 1T huge ignored.log"));
  expect(outcome.failure).toMatchObject({ kind: "output-limit", message: expect.stringContaining("huge grew most") });
  expect(await b.refusal(applyChange(worktree))).toMatchObject({ kind: "output-limit" });
  expect(await b.get(hasPendingWork(worktree))).toBe(true);
  b.sh(worktree.path, "rm huge");
  expect(await b.changed(worktree)).toEqual(["added kept"]);
});

test("the files may grow by exactly 1 GiB over what they started with", async () => {
  const b = bench({ "a 1\tb": "12345" });
  const layout = layoutOf(await b.create());
  const { start } = await b.get(readState(layout));
  const grown = (bytes: number) =>
    checkGrowth(layout, start, new Map([["a 1\tb", { mode: 0o100644, size: 5 + bytes }]]));
  await b.get(grown(1024 ** 3));
  expect(await b.refusal(grown(1024 ** 3 + 1))).toMatchObject({ kind: "output-limit" });
});

test("a capture that never ends is a timeout, also in a run that is winding down", async () => {
  const b = bench();
  const stuck = Effect.uninterruptible(withCaptureDeadline(layoutIn(b.tmp), Effect.never));
  const waited = Effect.flatMap(Effect.forkChild(stuck), (fiber) =>
    Effect.andThen(TestClock.adjust("10 minutes"), Fiber.join(fiber)),
  );
  expect(await b.refusal(Effect.provide(waited, TestClock.layer()))).toMatchObject({ kind: "timeout" });
});
