import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { applyChange, changeOf, discardUnlessPending, hasPendingWork } from "../src/index.ts";
import { bench, contents, numbered, shell } from "./bench.ts";

const IGNORES = "build/\nlib/\ndist/\nnode_modules/\n__pycache__/\n*.log\n";
const begin = async (committed = {}, uncommitted = {}) => {
  const b = bench({ ".gitignore": IGNORES, "a.txt": "a\n", ...committed });
  b.write(uncommitted);
  const worktree = await b.create();
  const leftOut = async () => (await b.get(changeOf(worktree))).leftOut?.map(({ reason, path }) => `${reason} ${path}`);
  const apply = (...includeIgnored: string[]) => b.get(applyChange(worktree, { includeIgnored }));
  return { b, worktree, leftOut, apply, prune: () => b.get(discardUnlessPending(worktree)) };
};

test.for([
  ["mkdir build; mv tools/release.sh build", "build/release.sh"],
  ["mv tools build", "build/release.sh"],
  ["mv tools/release.sh old.log", "old.log"],
  ["mkdir -p node_modules/x; mv tools/release.sh node_modules/x/y", "node_modules/x/y"],
])("an uncommitted file that is moved into an ignored place moves in the user's tree too: %s", async ([move, to]) => {
  const { b, worktree, apply, prune } = await begin({}, { "tools/release.sh": "the only copy\n" });
  const { outcome } = await b.agent(worktree, shell(move), { check: "rm -rf build *.log node_modules" });
  expect(outcome.workspace?.files).toEqual([{ change: "renamed", from: "tools/release.sh", path: to }]);
  await apply();
  expect(await prune()).toBeUndefined();
  expect(contents(b.repo)).toEqual({ ".gitignore": IGNORES, "a.txt": "a\n", [to]: "the only copy\n" });
});

test.for(["build", "dist", "node_modules"])(
  "a file that is moved into %s and edited is named, and kept",
  async (folder) => {
    const { b, worktree, apply, prune } = await begin({}, { "release.sh": "mine\n" });
    b.sh(worktree.path, `mkdir ${folder}; mv release.sh ${folder}; echo more >> ${folder}/release.sh`);
    expect((await apply()).leftOut).toEqual([{ path: `${folder}/release.sh`, reason: "ignored" }]);
    expect(await prune()).toContain(`only copy of ${folder}/release.sh`);
    await apply(".");
    expect([await prune(), contents(b.repo)[`${folder}/release.sh`]]).toEqual([undefined, "mine\nmore\n"]);
  },
);

test("the agent's own file stays its work when a follow-up moves it among build output", async () => {
  const { b, worktree, leftOut } = await begin();
  await b.agent(worktree, shell("echo n > notes; echo b > a.txt"));
  await b.agent(worktree, shell("mkdir dist; mv notes dist; echo o > dist/o"));
  expect(await leftOut()).toEqual(["ignored dist/notes", "build-output dist/"]);
});

test("a run that wrote only ignored files names them, is not pruned, and gives them when asked", async () => {
  const { b, worktree, apply, prune } = await begin();
  const { outcome } = await b.agent(worktree, shell("mkdir -p src/lib; echo u > src/lib/util.js; echo l > x.log"));
  const [util, log] = ["src/lib/util.js", "x.log"].map((path) => ({ path, reason: "ignored" }));
  expect(outcome.workspace).toMatchObject({ files: [], leftOut: [util, log] });
  expect(await apply()).toEqual({ files: [], empty: true, leftOut: [util, log] });
  expect(await prune()).toContain("src/lib/util.js and 1 more");

  const shown = await b.get(changeOf(worktree, { includeIgnored: ["src"] }));
  expect([String(Buffer.from(shown.patch)), shown.leftOut]).toEqual([expect.stringContaining("+u\n"), [log]]);
  expect(await b.changed(worktree)).toEqual([]);
  expect(await apply("./src/lib/")).toEqual({ files: [util.path], leftOut: [log] });
  expect(await apply("src/lib")).toEqual({ files: [], leftOut: [log] });
  b.sh(worktree.path, "echo v >> src/lib/util.js");
  expect(await apply(join(b.repo, "x.log"))).toEqual({ files: [util.path, log.path] });
  expect([await prune(), contents(b.repo)[util.path]]).toEqual([undefined, "u\nv\n"]);
});

test("an included file never replaces the user's, and a wrong path is refused with the right ones", async () => {
  const { b, worktree } = await begin({}, { "x.log": "mine" });
  b.sh(worktree.path, "echo theirs > x.log; echo b > a.txt");
  const refusal = (path: string) => b.refusal(applyChange(worktree, { includeIgnored: [path] }));
  expect(await refusal("x.log")).toMatchObject({ _tag: "ApplyConflict", files: ["x.log"] });
  for (const path of ["y.log", "x", "../state.json", b.home, ""]) {
    expect(await refusal(path)).toMatchObject({ _tag: "InvalidRequest", hint: expect.stringContaining("x.log") });
  }
  expect(contents(b.repo)).toMatchObject({ "x.log": "mine", "a.txt": "a\n" });
});

test("build output takes one entry a folder, comes only by its name, and does not keep a run", async () => {
  const { b, worktree, leftOut, apply, prune } = await begin();
  const many =
    "for n in 1 2 3 4 5 6; do for at in dist node_modules/p __pycache__ lib; do echo $n > $at/$n; done; done";
  b.sh(worktree.path, `echo b > a.txt; mkdir -p dist node_modules/p __pycache__ lib build/empty; ${many}`);
  const output = ["__pycache__/", "dist/", "node_modules/"].map((path) => `build-output ${path}`);
  expect(await leftOut()).toEqual(["ignored lib/", ...output]);
  expect((await apply(".")).files).toEqual(["a.txt", ...[1, 2, 3, 4, 5, 6].map((n) => `lib/${n}`)]);
  expect((await apply("node_modules/p/1")).files).toEqual(["node_modules/p/1"]);
  expect([await leftOut(), await prune()]).toEqual([output, undefined]);
});

test("what looks like build output is work when it is all that the agent made, or its editing tool wrote it", async () => {
  const { b, worktree, leftOut } = await begin();
  await b.agent(worktree, shell("mkdir dist __pycache__; echo r > dist/report; echo c > __pycache__/c"), {
    setup: "mkdir -p node_modules/p; echo 1 > node_modules/p/index.js; echo 1 > node_modules/p/other.js",
  });
  expect(await leftOut()).toEqual(["ignored dist/report", "build-output __pycache__/"]);
  const input = join(b.repo, "node_modules/p/index.js");
  const tool = { type: "tool", id: "1", name: "Edit", kind: "edit", status: "succeeded", input };
  await b.agent(worktree, `await emit(${JSON.stringify(tool)}); ${shell(`echo 2 > ${input}; echo b > a.txt`)}`);
  expect(await leftOut()).toEqual(["setup node_modules/p/index.js", "build-output __pycache__/", "build-output dist/"]);
});

test("what setup and the check made is not named, but the agent's edit to a file of setup's is", async () => {
  const { b, worktree, leftOut, apply } = await begin();
  const { outcome } = await b.agent(worktree, shell("echo agent >> config; echo n > build/new"), {
    setup: "mkdir build; echo s > build/s; echo s > config; echo s > untouched",
    check: "mkdir lib; echo c > lib/c; echo c > check.log",
  });
  expect(outcome.workspace?.leftOut).toHaveLength(2);
  expect(await leftOut()).toEqual(["setup build/new", "setup config"]);
  expect((await apply(".")).files).toEqual(["build/new", "config"]);
});

test.for([
  "rm -r build",
  "echo check > build/notes",
  "rm .gitignore",
  "rm -r build; ln -s ../../../../../../elsewhere build",
])("the agent's ignored file outlives a check that runs: %s", async (check) => {
  const { b, worktree, leftOut } = await begin({}, { "~/elsewhere/keep": "k" });
  await b.agent(worktree, shell("mkdir build; echo n > build/notes; touch -d @1000 build/notes"), { check });
  expect(await leftOut()).toEqual(["ignored build/notes"]);
  expect(contents(worktree.path)["build/notes"]).toBe("n\n");
  expect(statSync(join(worktree.path, "build/notes")).mtimeMs).toBe(1_000_000);
  expect(contents(join(b.home, "elsewhere"))).toEqual({ keep: "k" });
});

test("a new ignore rule does not delete what was applied", async () => {
  const { b, worktree, apply } = await begin();
  b.sh(worktree.path, "echo d > data.csv");
  await apply();
  b.sh(worktree.path, "echo '*.csv' >> .gitignore");
  expect([(await apply()).files, existsSync(join(b.repo, "data.csv"))]).toEqual([[".gitignore"], true]);
});

test("every name that git refuses is named and kept, unless it is the user's own untouched file", async () => {
  const { b, worktree, leftOut, apply, prune } = await begin({ ".gitmodules": "" }, { "mine/git~1": "m" });
  const names = [".GIT", ".git ", ".git.", ".git::$INDEX_ALLOCATION", ".g\u200cit", "GIT~1/inner", "a\\.git", "git~1"];
  b.sh(worktree.path, "mkdir GIT~1 .subagent-lock; git init -q nested; ln -sf a.txt .gitmodules");
  for (const name of [...names, ".subagent-lock/x"]) writeFileSync(join(worktree.path, name), name);
  const expected = [...names, ".gitmodules", "nested/.git/", ".subagent-lock/"].map((name) => `name ${name}`);
  expect((await leftOut())?.sort()).toEqual(expected.sort());
  expect((await apply(".")).files).toEqual([]);
  expect(await b.refusal(applyChange(worktree, { includeIgnored: ["git~1"] }))).toMatchObject({
    message: expect.stringContaining("git refuses that name"),
    hint: expect.stringContaining(join(worktree.path, "git~1")),
  });
  expect(await prune()).toContain("only copy");
});

test("a refused name in an ignored folder does not stop the others from being included", async () => {
  const { b, worktree, apply } = await begin();
  b.sh(worktree.path, "mkdir lib; echo 1 > lib/git~1; echo 2 > lib/fine");
  expect(await apply(".")).toEqual({ files: ["lib/fine"], leftOut: [{ path: "lib/git~1", reason: "name" }] });
});

test("a failed capture is marked, so that an empty list is not taken for no change", async () => {
  const { b, worktree } = await begin();
  const { outcome } = await b.agent(worktree, `sh("truncate -s 1T huge"); process.exit(3)`);
  expect([outcome.workspace, outcome.warnings.at(-1)]).toMatchObject([
    { files: [], captureFailed: true },
    { kind: "crashed" },
  ]);
  b.sh(worktree.path, "rm huge");
  expect((await b.agent(worktree, shell("true"))).outcome.workspace).not.toHaveProperty("captureFailed");
});

test("a worktree with the state and the lock of the first release can be diffed, resumed and applied", async () => {
  const { b, worktree, leftOut, apply } = await begin({ "a.txt": numbered() });
  await b.agent(worktree, shell("echo one >> a.txt; echo l > x.log"), { setup: "mkdir lib; echo s > lib/s" });
  const file = join(dirname(worktree.path), "state.json");
  const { periods: _periods, edited: _edited, moved: _moved, ...state } = JSON.parse(readFileSync(file, "utf8"));
  const claim = (owner: object) =>
    b.write({ [join(dirname(file), "lock/0123456789ab")]: JSON.stringify({ owner, use: "run" }) });
  writeFileSync(file, JSON.stringify(state));
  claim({ pid: process.pid, start: String(Math.round(performance.timeOrigin)) });
  expect([(await b.refusal(changeOf(worktree))).message, await b.get(hasPendingWork(worktree))]).toEqual([
    expect.stringContaining("in use"),
    true,
  ]);
  claim({ pid: process.pid, start: "earlier:1" });
  expect(await leftOut()).toEqual(["ignored x.log"]);
  await b.agent(worktree, shell("echo two >> a.txt"), { check: "echo c > c.log" });
  expect((await apply(".")).files).toEqual(["a.txt", "x.log"]);
  expect(contents(b.repo)["a.txt"]).toBe(`${numbered()}one\ntwo\n`);
});
