import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { applyChange } from "../src/index.ts";
import { bench, contents, numbered } from "./bench.ts";

/** The agent has made `edits`, the user has committed line 7, and the change was applied. */
const applied = async (edits = "sed -i 's/line 1$/agent/' a") => {
  const b = bench({ a: numbered() });
  const worktree = await b.create();
  b.sh(worktree.path, edits);
  b.commit({ a: numbered({ 7: "user" }) });
  const apply = () => b.get(applyChange(worktree));
  await apply();
  return { b, worktree, apply };
};

test.for([
  ["an edit", "sed -i 's/line 1$/agent/' a", { a: numbered({ 1: "agent", 7: "user" }) }],
  ["a mode", "chmod +x a", { a: `(executable) ${numbered({ 7: "user" })}` }],
  ["a rename", "mv a b", { b: numbered({ 7: "user" }) }],
] as const)("%s that was undone with git is applied again, beside the user's commit", async ([, edits, tree]) => {
  const { b, apply } = await applied(edits);
  b.sh(b.repo, "git checkout -q a; git clean -fq");
  expect((await apply()).files).toContain("a");
  expect([contents(b.repo), await apply()]).toEqual([tree, { files: [] }]);
});

test.for([
  ["sed -i 's/line 15$/later/' a", { a: numbered({ 1: "agent", 7: "user", 15: "later" }) }],
  ["sed -i 's/agent/later/' a", { a: numbered({ 1: "later", 7: "user" }) }],
  ["mv a b", { b: numbered({ 1: "agent", 7: "user" }) }],
] as const)("after an undo, a follow-up brings the whole change: %s", async ([edits, tree]) => {
  const { b, worktree, apply } = await applied();
  b.git("checkout", "a");
  b.sh(worktree.path, edits);
  await apply();
  expect(contents(b.repo)).toEqual(tree);
});

test("a new file that was undone, and that a follow-up renames, is no conflict", async () => {
  const { b, worktree, apply } = await applied("seq 50 > new");
  b.sh(b.repo, "rm new");
  b.sh(worktree.path, "mv new newer");
  expect(await apply()).toEqual({ files: ["newer"] });
});

test("what the user rewrote since stays and is named, and later work still lands", async () => {
  const { b, worktree, apply } = await applied("sed -i 's/line 1$/agent/' a; echo n > new");
  b.write({ a: numbered({ 1: "better", 7: "user" }), new: "better\n" });
  expect(await apply()).toEqual({ files: [], edited: ["a", "new"] });
  b.sh(worktree.path, "sed -i 's/line 15$/later/' a");
  expect(await apply()).toEqual({ files: ["a"], edited: ["a", "new"] });
  expect(contents(b.repo)).toEqual({ a: numbered({ 1: "better", 7: "user", 15: "later" }), new: "better\n" });
});

test.for(["--sparse-index", "--no-sparse-index"])("what a sparse checkout hides is a conflict: %s", async (flag) => {
  const b = bench({
    "in/a": "a",
    "out/file": "theirs",
    "out/same": "s",
    "out/f": "f",
    "out/d/x": "x",
    "late/gone": "g",
  });
  b.git("sparse-checkout", "set", flag, "in", "late");
  const worktree = await b.create();
  b.git("sparse-checkout", "set", "in");
  b.sh(worktree.path, "mkdir -p out/f; for at in file d f/x new; do echo $at > out/$at; done; printf s > out/same");
  b.sh(worktree.path, "rm late/gone");
  const before = contents(b.repo, true);
  expect(await b.refusal(applyChange(worktree))).toMatchObject({
    files: ["late/gone", "out/d", "out/f/x", "out/file"],
    hint: expect.stringContaining("git sparse-checkout add"),
  });
  expect(contents(b.repo, true)).toEqual(before);
  b.sh(worktree.path, "rm -r out/file out/d out/f; printf g > late/gone");
  expect((await b.get(applyChange(worktree))).files).toEqual(["out/new", "out/same"]);
});

test("a file in a submodule that was never initialised is a conflict", async () => {
  const b = bench();
  b.sh(b.repo, 'mkdir sub; git update-index --add --cacheinfo "160000,$(git rev-parse HEAD),sub"');
  const worktree = await b.create();
  b.sh(worktree.path, "echo x > sub/x");
  expect(await b.refusal(applyChange(worktree))).toMatchObject({ files: ["sub/x"] });
  expect(existsSync(join(b.repo, "sub/x"))).toBe(false);
});
