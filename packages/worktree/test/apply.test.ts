import { lstatSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { seeded } from "@pi-cli-subagent/test-fixtures/random";
import { expect, test } from "vitest";
import { swapAll } from "../src/apply/swap.ts";
import { applyChange } from "../src/index.ts";
import { bench, contents, numbered } from "./bench.ts";

test("apply merges with edits made since, follows a rename, and leaves .git alone", async () => {
  const b = bench({ a: numbered(), "old/b": numbered({ 5: "b" }), image: "\0one", key: "k" });
  const worktree = await b.create();
  b.sh(worktree.path, "sed -i 's/line 1$/agent/' a; mv old/b b; chmod +x image; printf new > key");
  b.commit({ a: numbered({ 18: "user" }) });
  b.write({ "old/b": numbered({ 5: "b", 18: "user" }), image: "\0two", other: "o" });
  b.sh(b.repo, "git add other; chmod 600 key");
  const git = contents(join(b.repo, ".git"));

  expect([...(await b.get(applyChange(worktree))).files].sort()).toEqual(["a", "b", "image", "key", "old/b"]);
  expect(contents(b.repo)).toEqual({
    a: numbered({ 1: "agent", 18: "user" }),
    b: numbered({ 5: "b", 18: "user" }),
    image: "(executable) \0two",
    key: "new",
    other: "o",
  });
  expect(statSync(join(b.repo, "key")).mode & 0o777).toBe(0o600);
  expect(readdirSync(b.repo).sort()).toEqual([".git", "a", "b", "image", "key", "other"]);
  expect(contents(join(b.repo, ".git"))).toEqual(git);
});

test("many files at once each merge, or conflict, exactly as git merges them", async () => {
  const { below } = seeded(1);
  const names = Array.from({ length: 24 }, (_, n) => `f${n}`);
  const versions = (edit: (name: string) => Record<number, string>) =>
    Object.fromEntries(names.map((name) => [name, numbered({ 0: name, ...edit(name) })]));
  const [start, agents, users] = [
    versions(() => ({})),
    versions((name) => ({ [below(8) + 1]: `agent ${name}` })),
    versions((name) => ({ [below(8) + 1]: `user ${name}` })),
  ];
  const b = bench(start);
  const worktree = await b.create();
  const writeIn = (folder: string, files: Record<string, string>) =>
    b.write(Object.fromEntries(Object.entries(files).map(([name, text]) => [join(folder, name), text])));
  writeIn(b.tmp, start);
  writeIn(worktree.path, agents);
  b.write(users);
  const byGit = Object.fromEntries(
    names.map((name) => [
      name,
      b.sh(b.repo, `git merge-file -p ${name} ${b.tmp}/${name} ${worktree.path}/${name} || :`),
    ]),
  );
  const conflicts = names.filter((name) => byGit[name].includes("<<<<<<<")).sort();
  expect(await b.refusal(applyChange(worktree))).toMatchObject({ files: conflicts });

  const givenUp = (files: Record<string, string>) => Object.fromEntries(conflicts.map((name) => [name, files[name]]));
  b.write(givenUp(start));
  await b.get(applyChange(worktree));
  expect(contents(b.repo)).toEqual({ ...byGit, ...givenUp(agents) });
  expect(conflicts.length).toBeLessThan(names.length / 2);
  expect(readdirSync(join(worktree.path, "../scratch")).filter((name) => name.startsWith("merge"))).toEqual([]);
});

test("a conflict changes nothing, names the files, and gives a command that works", async () => {
  const b = bench({ fits: "1\n", text: numbered(), binary: "\0a", deleted: "d\n", edited: "e\n" });
  const worktree = await b.create();
  b.sh(worktree.path, "echo 2 > fits; sed -i 's/line 1$/agent/' text; echo b >> binary; rm deleted; echo 2 >> edited");
  b.sh(b.repo, "sed -i 's/line 1$/user/' text; echo c >> binary; echo 2 >> deleted; rm edited");
  const before = contents(b.repo, true);

  const conflict = await b.refusal(applyChange(worktree));
  expect(conflict).toMatchObject({ _tag: "ApplyConflict", files: ["binary", "deleted", "edited", "text"] });
  expect(conflict.message).toContain("binary, deleted, edited, text");
  expect(contents(b.repo, true)).toEqual(before);

  b.sh(b.root, `${conflict.hint?.split("\n")[1]} || true`);
  expect(contents(b.repo)).toMatchObject({ fits: "2\n", "text.rej": expect.stringContaining("+agent") });
});

test("apply never overwrites an ignored or hidden file, or writes through a link", async () => {
  const b = bench({ ".gitignore": "local\nout\n", "hooks/keep": "k", "docs/a": "a", "cache/x": "x" });
  b.write({ local: "mine", ".env": "KEY=1", "cache/local": "mine", "~/elsewhere/a": "a" });
  b.sh(b.repo, "ln -s ~/elsewhere out");
  const worktree = await b.create();
  b.sh(b.repo, "rm -r hooks docs; ln -s .git/hooks hooks; ln -s ~/elsewhere docs");
  b.sh(
    worktree.path,
    "rm -r .gitignore cache; mkdir out; for name in local .env out/a hooks/pre-push docs/a cache; do echo $name > $name; done",
  );
  const before = [contents(b.repo, true), contents(join(b.home, "elsewhere"))];
  expect(await b.refusal(applyChange(worktree))).toMatchObject({
    files: [".env", "cache", "docs/a", "hooks/pre-push", "local", "out/a"],
  });
  expect([contents(b.repo, true), contents(join(b.home, "elsewhere"))]).toEqual(before);
  // The twin: a plain copy goes through the link and into .git.
  b.sh(worktree.path, `cp hooks/pre-push ${b.repo}/hooks/`);
  expect(readdirSync(join(b.repo, ".git/hooks"))).toContain("pre-push");
});

test("a repeat changes nothing, later work applies on top, and an apply that was undone can be made again", async () => {
  const b = bench({ a: numbered() });
  const worktree = await b.create();
  b.sh(worktree.path, "sed -i 's/line 1$/first/' a; echo t > temporary");
  await b.get(applyChange(worktree));
  b.write({ a: numbered({ 1: "first", 18: "user" }) });
  expect(await b.get(applyChange(worktree))).toEqual({ files: [] });

  b.sh(worktree.path, "sed -i 's/first/second/' a; rm temporary");
  await b.get(applyChange(worktree));
  expect(contents(b.repo)).toEqual({ a: numbered({ 1: "second", 18: "user" }) });

  b.git("checkout", "a");
  await b.get(applyChange(worktree));
  expect(contents(b.repo)).toEqual({ a: numbered({ 1: "second" }) });
});

test("when a file changes under it half-way, every earlier step is taken back", async () => {
  const b = bench({ removed: "r", replaced: "p", raced: "1" });
  b.sh(b.repo, "ln -s removed link");
  b.sh(b.tmp, "for name in a b c d; do echo $name > $name; done");
  mkdirSync(join(b.tmp, "old"));
  const swap = (path: string, staged?: string) => ({
    path,
    expected: path.includes("/") ? undefined : lstatSync(join(b.repo, path)),
    staged: staged === undefined ? undefined : Buffer.from(join(b.tmp, staged)),
  });
  const swaps = [
    swap("removed"),
    swap("replaced", "a"),
    swap("removed/new/added", "b"),
    swap("link", "c"),
    swap("raced", "d"),
  ];
  b.write({ raced: "saved just now" });
  const before = [contents(b.repo), readdirSync(b.repo)];
  await expect(swapAll(b.repo, swaps, join(b.tmp, "old"), join(b.tmp, "log"))).rejects.toThrow(
    "raced changed in the meantime",
  );
  expect([contents(b.repo), readdirSync(b.repo)]).toEqual(before);
});

test.for([1, 2, 3])("random rearrangement %i of files, folders and links arrives exactly", async (seed) => {
  const random = seeded(seed);
  const pick = <A>(...options: [A, ...A[]]): A => random.pick(options);
  const arrange = (depth: number): string =>
    ["a", "b", "c", "d"]
      .map((name) =>
        pick(
          `echo ${pick(1, 2, 3)} > ${name}`,
          `echo ${pick(1, 2, 3)} > ${name}; chmod +x ${name}`,
          `ln -s ${pick("a", "..", "../b")} ${name}`,
          "true",
          ...(depth > 0 ? Array(3).fill(`(mkdir ${name}; cd ${name}; ${arrange(depth - 1)})`) : []),
        ),
      )
      .join("; ");
  const b = bench(null);
  b.sh(b.repo, arrange(2));
  const worktree = await b.create();
  for (let round = 0; round < 2; round++) {
    b.sh(worktree.path, `rm -rf a b c d; ${arrange(2)}`);
    await b.get(applyChange(worktree));
    expect(contents(b.repo)).toEqual(contents(worktree.path));
  }
});
