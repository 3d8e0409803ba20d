import { existsSync, lstatSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { expect, test } from "vitest";
import { applyChange, changeOf, createWorktree, discardWorktree, Worktree } from "../src/index.ts";
import { bench, contents, shell } from "./bench.ts";

test("a worktree holds uncommitted and untracked work, no ignored file or secret, and leaves the repository alone", async () => {
  const b = bench({ "a.txt": "a", "gone.txt": "g", ".gitignore": "*.log\n", ".env.example": "KEY=" });
  b.sh(b.repo, "echo stashed > a.txt; git stash -q; printf staged > s.txt; git add s.txt; rm gone.txt");
  b.write({ "a.txt": "edited", "new/b.txt": "b", "x.log": "l", "new/.env": "KEY=sentinel", "private/k": "sentinel" });
  b.write({ ".git/info/exclude": "mine\n", mine: "m", "~/.config/git/ignore": "*.swp\n", "a.swp": "s" });
  const before = contents(b.repo, true);
  const worktree = await b.create({ denyRead: [join(b.repo, "private")] });

  expect(contents(worktree.path)).toEqual({
    ".env.example": "KEY=",
    ".gitignore": "*.log\n",
    "a.txt": "edited",
    "new/b.txt": "b",
    "s.txt": "staged",
  });
  expect(b.sh(worktree.path, "git cat-file --batch-all-objects --batch")).not.toContain("sentinel");
  expect(b.sh(worktree.path, "git status --short; git diff; git rev-parse HEAD")).toBe(`${worktree.base}\n`);
  expect(b.sh(worktree.path, "touch mine b.swp; git log -1 --format=%s main")).toBe("Start\n");
  expect(await b.changed(worktree)).toEqual([]);
  expect(Schema.decodeUnknownSync(Worktree)(JSON.parse(JSON.stringify(worktree)))).toEqual(worktree);
  await b.get(discardWorktree(worktree));
  expect(contents(b.repo, true)).toEqual(before);
  // The twin: a plain snapshot takes the secret along.
  expect(b.sh(b.repo, "git add -A; git diff --cached")).toContain("sentinel");
});

test("copies keep their permissions and are new, and the store writes only what the last commit lacks", async () => {
  const many = Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`src/${n % 7}/${n}`, `file ${n}`]));
  const b = bench({ ...many, large: "0123456789".repeat(30_000), empty: "", trusted: "one", "away/x": "sparse" });
  b.sh(
    b.repo,
    `git sparse-checkout set src; git update-index --assume-unchanged trusted; printf two > trusted
     chmod 666 src/0/0 src/1/1; chmod 400 src/2/2; chmod 600 large; touch -d 2001-01-01 large src/0/0; touch ../before`,
  );
  const worktree = await b.create();
  const files = contents(b.repo);
  expect(contents(worktree.path)).toEqual(files);
  const statsIn = (root: string) => Object.keys(files).map((path) => lstatSync(join(root, path)));
  expect(statsIn(worktree.path).map(({ mode }) => mode)).toEqual(statsIn(b.repo).map(({ mode }) => mode));
  const oldest = Math.min(...statsIn(worktree.path).map(({ mtimeMs }) => mtimeMs));
  expect(oldest).toBeGreaterThanOrEqual(lstatSync(join(b.root, "before")).mtimeMs);

  rmSync(b.repo, { recursive: true });
  const inStore = (line: string) => b.sh(b.root, `git --git-dir ${worktree.path}/../git/store ${line}`);
  // The edited file, the top folder and the commit.
  expect(inStore("count-objects -v")).toMatch(/^count: 3\n.*^packs: 1$/ms);
  expect(inStore("cat-file --batch-all-objects --batch")).not.toContain("sparse");
  inStore(`archive ${worktree.base}^{tree} | tar -x -C tmp`);
  expect(contents(b.tmp)).toEqual(files);
});

test("a tracked folder that has become a link is not followed", async () => {
  const b = bench({ "keys/id": "placeholder" });
  b.write({ "~/.ssh/id": "sentinel" });
  b.sh(b.repo, "rm -r keys; ln -s ~/.ssh keys");
  expect(readFileSync(join(b.repo, "keys/id"), "utf8")).toBe("sentinel");
  expect(contents((await b.create()).path)).toEqual({ keys: `-> ${b.home}/.ssh` });
});

test("a subfolder of a linked worktree on a detached head starts from that head", async () => {
  const b = bench({ "pkg/a.txt": "a" });
  const linked = join(b.root, "linked");
  b.git("worktree", "add", "-q", "--detach", linked);
  b.commit({ "later.txt": "l" });
  const worktree = await b.create({ cwd: join(linked, "pkg") });
  expect(worktree).toMatchObject({ origin: linked, cwd: join(worktree.path, "pkg") });
  expect(`${worktree.base}\n`).toBe(b.sh(linked, "git rev-parse HEAD"));
  const { outcome } = await b.agent(worktree, shell("printf b > a.txt; git status --short; git log --format=%s"));
  expect(outcome.text).toBe(" M a.txt\nStart\n");
  await b.get(applyChange(worktree));
  expect(contents(linked)).toEqual({ "pkg/a.txt": "b" });
});

test("a submodule at an unpushed commit comes with its edits and without its secrets, and takes a change", async () => {
  const b = bench();
  b.sh(b.root, "git init -q lib; cd lib; printf 1 > v; git add v; git commit -qm one");
  b.sh(
    b.repo,
    `for name in lib unused; do git -c protocol.file.allow=always submodule -q add ../lib $name; done
     cd lib; printf 2 > v; git commit -qam unpushed; printf u > untracked; echo KEY=1 > .env
     cd ..; git commit -qam submodules; git submodule -q deinit -f unused`,
  );
  const worktree = await b.create();
  expect(contents(join(worktree.path, "lib"))).toEqual({ v: "2", untracked: "u" });
  expect(b.sh(worktree.path, "printf 3 > lib/v; git status --short")).toBe(" M lib/v\n");
  await b.get(applyChange(worktree));
  expect(b.sh(join(b.repo, "lib"), "git diff --name-only; cat v")).toBe("v\n3");
});

test("LFS files and CRLF conversions arrive as the user sees them, and go back the same way", async () => {
  const b = bench();
  b.sh(
    b.repo,
    `git lfs install; git lfs track '*.bin'; echo '*.txt text eol=crlf' >> .gitattributes
     printf 'large\\0' > a.bin; printf 'one\\r\\n' > a.txt; git add -A; git commit -qm lfs`,
  );
  expect(b.git("show", "HEAD:a.bin")).toContain("oid sha256:");
  const worktree = await b.create();
  expect(contents(worktree.path)).toEqual(contents(b.repo));
  expect(b.sh(worktree.path, "touch a.*; git status --short")).toBe("");
  b.sh(worktree.path, "printf more >> a.bin; printf 'two\\r\\n' >> a.txt");
  await b.get(applyChange(worktree));
  expect(contents(b.repo)).toMatchObject({ "a.bin": "large\0more", "a.txt": "one\r\ntwo\r\n" });
  expect(b.git("diff", "a.bin")).toContain("+size 10");
});

test.for([
  ["no commit, no file and no identity", "true"],
  ["no commit yet", "echo a > a"],
  ["SHA-256 objects", "rm -rf .git; git init -q --object-format=sha256; echo a > a; git add a; git commit -qm a"],
  [
    "a shallow history",
    "echo a > a; git add a; git commit -qm a; git commit -qm b --allow-empty; mv .git ../full; git clone -q --depth 1 file://$PWD/../full ../s; mv ../s/.git .",
  ],
  [
    "a committed object that is missing",
    "echo a > a; git add a; git commit -qm a; rm -f .git/objects/$(git rev-parse HEAD:a | sed 's|..|&/|')",
  ],
] as const)("a repository with %s works", async ([, prepare]) => {
  const b = bench(null);
  b.sh(b.repo, prepare);
  const worktree = await b.create();
  expect(b.sh(worktree.path, "git log >/dev/null; git status --short; echo b >> a")).toBe("");
  expect(await b.get(applyChange(worktree))).toEqual({ files: ["a"] });
});

test("outside git, into the repository itself or into a hidden folder, it refuses and says why", async () => {
  const b = bench();
  const outside = await b.refusal(createWorktree({ cwd: b.tmp, folder: join(b.worktrees, "a") }));
  expect(outside).toMatchObject({ _tag: "InvalidRequest", message: expect.stringContaining("not in a git working") });
  const inside = await b.refusal(createWorktree({ cwd: b.repo, folder: join(b.repo, "state/a") }));
  expect(inside).toMatchObject({ _tag: "InvalidRequest", hint: expect.stringContaining("XDG_STATE_HOME") });
  const hidden = await b.refusal(
    createWorktree({ cwd: b.repo, folder: join(b.worktrees, "a"), denyRead: ["~/.local"] }),
  );
  expect(hidden).toMatchObject({ _tag: "InvalidRequest", message: expect.stringContaining(".local is hidden") });
  expect([existsSync(b.worktrees), existsSync(join(b.repo, "state"))]).toEqual([false, false]);
});

test("several made at once are whole and apart, and an existing folder is never taken over", async () => {
  const b = bench();
  const [first, ...rest] = await Promise.all([b.create(), b.create(), b.create()]);
  b.sh(first.path, "echo x > x");
  await expect(b.create({ folder: dirname(first.path) })).rejects.toMatchObject({ _tag: "RunError" });
  expect(await Promise.all([first, ...rest].map(b.changed))).toEqual([["added x"], [], []]);
});

test("an interruption or a failure leaves nothing behind", async () => {
  const b = bench();
  const folder = join(b.worktrees, "a");
  const begun = Effect.repeat(Effect.sleep(1), { until: () => existsSync(join(folder, "tree")) });
  await b.get(Effect.raceFirst(createWorktree({ cwd: b.repo, folder }), begun));
  expect(readdirSync(b.worktrees)).toEqual([]);
  b.sh(b.repo, "rm .git/info/exclude; mkdir .git/shallow");
  await expect(b.create()).rejects.toMatchObject({ _tag: "RunError" });
  expect(readdirSync(b.worktrees)).toEqual([]);
});

test("the change and the agent's git survive a rewrite and gc of the repository, and its removal", async () => {
  const b = bench({ "a.txt": "old\n" });
  const head = b.git("rev-parse", "HEAD").trim();
  b.write({ "b.txt": "b" });
  const worktree = await b.create();
  await b.agent(worktree, shell("echo new > a.txt"));
  b.sh(b.repo, "echo other > a.txt; git commit -qa --amend -m other; git reflog expire --expire=now --all");
  b.git("gc", "-q", "--prune=now");
  expect(() => b.git("cat-file", "-e", head)).toThrow();
  const { outcome } = await b.agent(worktree, shell("git log --oneline --all | wc -l; git diff | tail -2"));
  expect(outcome.text).toBe("1\n-old\n+new\n");

  rmSync(b.repo, { recursive: true });
  expect(Buffer.from((await b.get(changeOf(worktree))).patch).toString()).toContain("-old\n+new\n");
  expect((await b.refusal(applyChange(worktree))).message).toContain("no longer there");
  await b.get(discardWorktree(worktree));
  expect(readdirSync(b.worktrees)).toEqual([]);
});
