import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { applyChange, hasPendingWork } from "../src/index.ts";
import { type Bench, bench, contents, numbered } from "./bench.ts";

/** The user's files, index and head. */
const checkout = ({ repo }: Bench) => [
  contents(repo),
  ...["index", "HEAD"].map((name) => existsSync(join(repo, ".git", name)) && readFileSync(join(repo, ".git", name))),
];

it("commits the agent's change without the user's uncommitted work, runs no hook, and counts as applied", async () => {
  const world = bench({ "a.txt": numbered(), "old.txt": "moved\n", gone: "x\n", ".gitignore": "*.log\n" });
  const { repo, sh, get } = world;
  world.write({ "a.txt": numbered({ 1: "mine" }), "notes.txt": "private\n" });
  const worktree = await world.create();
  sh(
    worktree.path,
    `sed -i 's/line 15/theirs/' a.txt; mv old.txt new.txt; rm gone; mkdir gone; ln -s ../a.txt gone/link
     printf x > "$(printf 'caf\\351')"; chmod +x caf*; echo kept > work.log`,
  );
  sh(
    repo,
    `git add notes.txt; git config user.name Ada; git config user.email ada@example.invalid
     git config core.splitIndex true; mkdir -p .git/hooks
     for hook in pre-commit post-commit reference-transaction post-index-change; do
       printf '#!/bin/sh\\ntouch "${repo}/ran"\\n' > .git/hooks/$hook; chmod +x .git/hooks/$hook; done`,
  );
  const [before, parent] = [checkout(world), sh(repo, "git rev-parse HEAD").trim()];
  const options = { branch: "fix/it", message: "Fix it", includeIgnored: ["work.log"] };
  const applied = await get(applyChange(worktree, options));

  expect(applied).toEqual({ files: expect.any(Array), branch: { name: "fix/it", parent, commit: expect.any(String) } });
  expect(checkout(world)).toEqual(before);
  expect(sh(repo, "ls .git")).not.toContain("sharedindex");
  expect(sh(repo, "git log -1 --format='%an %s' fix/it; git show fix/it:a.txt")).toBe(
    `Ada Fix it\n${numbered({ 15: "theirs" })}`,
  );
  expect(sh(repo, "git fsck --no-dangling; git ls-tree -r fix/it | sed 's/ blob.*\t/ /'").split("\n")).toEqual([
    ...["100644 .gitignore", "100644 a.txt", '100755 "caf\\351"', "120000 gone/link"],
    ...["100644 new.txt", "100644 work.log", ""],
  ]);
  expect(await get(hasPendingWork(worktree))).toBe(false);

  for (const branch of ["fix/it", "fix", "fix/it/2", "", "-f", "a b", "a..b", "HEAD", "@{-1}", "a\0", "refs/heads/x"]) {
    expect((await world.refusal(applyChange(worktree, { branch }))).message).toMatch(/^Cannot make the branch/);
  }
  // The files still take the whole change, and later work is pending again.
  await get(applyChange(worktree));
  expect(contents(repo)["a.txt"]).toBe(numbered({ 1: "mine", 15: "theirs" }));
  sh(worktree.path, "echo more > more.txt");
  expect(await get(hasPendingWork(worktree))).toBe(true);
});

it("refuses a change that builds on uncommitted work, until that is committed on any branch", async () => {
  const world = bench({ "a.txt": numbered(), folder: "a file\n" });
  world.sh(world.repo, "rm folder");
  world.write({ "a.txt": numbered({ 1: "mine" }), "draft.txt": "private\n" });
  const worktree = await world.create();
  world.sh(worktree.path, "sed -i s/mine/ours/ a.txt; mv draft.txt final.txt; mkdir folder; echo x > folder/x");
  expect(await world.refusal(applyChange(worktree, { branch: "b" }))).toMatchObject({
    _tag: "ApplyConflict",
    files: ["a.txt", "draft.txt", "folder/x"],
  });
  expect([world.git("branch", "--list", "b"), await world.get(hasPendingWork(worktree))]).toEqual(["", true]);
  const parent = world
    .sh(world.repo, "git switch -qc mine; git add -A; git commit -qm Mine; git rev-parse HEAD")
    .trim();
  expect((await world.get(applyChange(worktree, { branch: "b" }))).branch).toMatchObject({ parent });
});

it("builds on the branch that the run started on, or on its old commit once that conflicts", async () => {
  const world = bench({ "a.txt": "one\n" });
  const commit = (lines: string) =>
    world.sh(world.repo, `${lines}; git add -A; git commit -qm x; git rev-parse @`).trim();
  const parentFor = async (branch: string) => (await world.get(applyChange(worktree, { branch }))).branch?.parent;
  const [worktree, first] = [await world.create(), world.sh(world.repo, "git rev-parse @").trim()];
  world.sh(worktree.path, "echo two > a.txt");
  const tip = commit("echo b > b.txt");
  commit("git switch -qc other; echo c > c.txt");
  expect(await parentFor("on-tip")).toBe(tip);
  expect((await world.get(applyChange(worktree))).warnings).toEqual([
    { kind: "other-branch", message: expect.stringContaining("you are now on the branch other") },
  ]);
  commit("git switch -qf -; echo three > a.txt");
  expect(await parentFor("on-first")).toBe(first);
  commit("echo two > a.txt");
  expect(await world.get(applyChange(worktree, { branch: "none" }))).toEqual({ files: [] });
});

it("converts line endings and LFS files as git add does, and refuses another filter or a submodule", async () => {
  const world = bench({
    "lf.txt": "a\nb\n",
    "crlf.txt": "a\r\nb\r\n",
    ".gitattributes": "*.bin filter=lfs -text\n*.key filter=crypt\n",
  });
  const { repo, sh } = world;
  sh(
    repo,
    `git lfs install --local --skip-repo; git config core.autocrlf true; rm lf.txt; git checkout -q lf.txt
     git init -q inner; (cd inner; echo x > x; git add x; git commit -qm x); git add inner; git commit -qm inner
     git config filter.crypt.clean 'touch "${repo}/ran"; rev'`,
  );
  const worktree = await world.create();
  sh(worktree.path, "printf 'c\\r\\n' | tee -a lf.txt >> crlf.txt; echo large > data.bin");
  const hooks = sh(repo, "ls .git/hooks || true");
  await world.get(applyChange(worktree, { branch: "b" }));
  expect(sh(repo, "git cat-file -p b:lf.txt; git cat-file -p b:crlf.txt")).toBe("a\nb\nc\na\r\nb\r\nc\r\n");
  expect(sh(repo, "ls .git/hooks || true")).toBe(hooks);
  expect(sh(repo, "git cat-file -p b:data.bin")).toContain("oid sha256:");
  expect(sh(repo, "git cat-file -p b:data.bin | git lfs smudge")).toBe("large\n");

  const refusal = async () => (await world.refusal(applyChange(worktree, { branch: "c" }))).message;
  // The user's own attributes count too, so the agent cannot switch the filter off.
  sh(worktree.path, "echo secret > a.key; sed -i /crypt/d .gitattributes");
  expect([await refusal(), existsSync(join(repo, "ran"))]).toEqual([expect.stringContaining('filter "crypt"'), false]);
  sh(worktree.path, "rm a.key; echo y > inner/x");
  expect(await refusal()).toContain("submodule inner");
});

it("makes a first commit with no identity, but not on the branch that the user is on", async () => {
  const world = bench(null);
  world.sh(world.repo, "git init -qb main; git config user.useConfigOnly true; git config user.name ''");
  const worktree = await world.create();
  world.sh(worktree.path, "echo x > new.txt");
  expect((await world.refusal(applyChange(worktree, { branch: "main" }))).message).toContain("you are on it");
  expect(await world.get(applyChange(worktree, { branch: "first" }))).toMatchObject({
    branch: { parent: null },
    warnings: [{ kind: "no-identity" }],
  });
  expect(world.sh(world.repo, "git log --format=%ae --name-only first")).toBe("subagent@localhost\n\nnew.txt\n");
});
