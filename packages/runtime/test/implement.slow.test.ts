import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { cli } from "@pi-cli-subagent/test-fixtures/cli";
import { runningIn, until } from "@pi-cli-subagent/test-fixtures/descendants";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { describe, expect, it } from "vitest";
import { ownerOf, runsWorld, untilSaid } from "./runs-support.ts";

const edit = (command: string, ending = `await done("edited")`) =>
  script(`await emit({ type: "session", sessionId: "s-1" }); sh(${JSON.stringify(command)}); ${ending}`);
const implement = async (world, command, ...flags) =>
  (await cli(world, ["implement", "stand-in", edit(command), "--json", ...flags])).lines()[0];
const read = (world, name) => readFileSync(join(world.repo, name), "utf8");
const worktrees = (world) => readdirSync(join(world.state, "worktrees"));
const pruneAll = async (world) => (await cli(world, ["prune", "--older-than", "1ms", "--json"])).lines()[0];

it("goes from implement through diff, resume and apply to discard", async () => {
  const world = runsWorld();
  world.write({ "draft.txt": "draft\n" });
  const first = await implement(world, "echo one >> draft.txt; mkdir .husky; echo hook > .husky/pre-commit");
  expect(first).toMatchObject({ status: "succeeded", mode: "write" });
  expect(world.git("status", "--short") + read(world, "draft.txt")).toBe("?? draft.txt\ndraft\n");

  const diff = await cli(world, ["diff", first.id], { cwd: world.tmp });
  expect(diff.stderr).toMatch(/^ +added +.husky\/pre-commit +runs by itself later.*\n +modified draft.txt\n/);
  world.write({ "~/change.patch": diff.stdout });
  world.git("apply", "--check", join(world.home, "change.patch"));

  const resumed = await cli(world, ["resume", first.id, edit("echo two >> draft.txt"), "--json"], { cwd: world.tmp });
  const [second] = resumed.lines();
  expect(second).toMatchObject({ mode: "write", resumedFrom: first.id, workspace: first.workspace });
  expect((await cli(world, ["apply", second.id])).stdout).toBe("Applied:\n  .husky/pre-commit\n  draft.txt\n");
  expect(read(world, "draft.txt")).toBe("draft\none\ntwo\n");
  expect((await cli(world, ["apply", first.id])).stdout).toContain("Nothing to apply");

  expect([(await cli(world, ["discard", first.id])).code, worktrees(world)]).toEqual([0, []]);
  for (const args of [
    ["resume", second.id, "More."],
    ["diff", first.id],
    ["apply", first.id],
  ]) {
    expect(await cli(world, args)).toMatchObject({ code: 2, stderr: expect.stringContaining("was discarded") });
  }
});

it("gives each agent a worktree, and an apply that conflicts exits 1 and changes nothing", async () => {
  const world = runsWorld();
  const task = edit(
    "git rev-parse --absolute-git-dir > README.md; echo new > $(basename $(dirname $(cat README.md))).txt",
  );
  const [a, b] = (await cli(world, ["implement", "stand-in,stand-in", task, "--json"])).lines();
  expect((await cli(world, ["apply", a.groupId])).code).toBe(2);
  expect((await cli(world, ["apply", a.id])).code).toBe(0);
  const conflict = await cli(world, ["apply", b.id, "--json"]);
  expect([conflict.code, conflict.lines()]).toMatchObject([1, [{ applied: false, files: ["README.md"] }]]);
  expect(read(world, "README.md")).toBe(`${join(a.workspace.path, "../git")}\n`);
  expect(existsSync(join(world.repo, `${b.id}.txt`))).toBe(false);
});

it("exits 3 for a red check, also from wait, and a follow-up runs the check again", async () => {
  const world = runsWorld({ setup: "echo made > by-setup" });
  const check = ["--check", "cat by-setup; test -f fixed"];
  const red = await cli(world, ["implement", "stand-in", edit("touch tried"), ...check]);
  expect([red.code, red.stdout]).toEqual([3, "edited\n"]);
  expect(red.stderr).toMatch(/worktree:\n +added +tried\ncheck failed with exit 1: .*\n +made\nNext: subagent diff/);
  const [{ id }] = (await world.subagent.list()).runs;
  expect((await cli(world, ["wait", id])).code).toBe(3);
  const green = await cli(world, ["resume", id, edit("touch fixed")]);
  expect([green.code, green.stderr]).toEqual([0, expect.stringContaining("check passed")]);
});

it("reads running during setup, and cannot be diffed or pruned then", async () => {
  const world = runsWorld();
  const args = ["implement", "stand-in", edit("true"), "--setup", "touch begun; sleep 600", "--background"];
  const id = (await cli(world, args)).stdout.trim();
  await until(() => existsSync(join(world.state, "worktrees", id, "tree/begun")));
  expect((await world.subagent.show(id)).runs).toMatchObject([{ status: "running" }]);
  expect(await cli(world, ["diff", id])).toMatchObject({ code: 2, stderr: expect.stringContaining("in use") });
  expect(await pruneAll(world)).toMatchObject({ removed: [], kept: [{ id }] });
  expect((await world.subagent.cancel(id)).runs).toMatchObject([{ status: "cancelled" }]);
});

it("keeps the work of a killed worker, and says where it is", async () => {
  const world = runsWorld();
  const task = edit("echo half > half.txt", `await say("waiting"); await hang()`);
  const [{ id, cwd }] = (await cli(world, ["implement", "stand-in", task, "--background", "--json"])).lines();
  await untilSaid(world, id, "waiting");
  process.kill(ownerOf(world.pathOf(id)).pid, "SIGKILL");
  await until(() => runningIn(cwd).length === 0);
  const lost = await cli(world, ["wait", id]);
  expect([lost.code, lost.stderr]).toEqual([1, expect.stringContaining(`subagent diff ${id}`)]);
  expect(await pruneAll(world)).toMatchObject({ removed: [], kept: [{ id }] });
  expect((await cli(world, ["resume", id, edit("echo whole >> half.txt")])).code).toBe(0);
  await cli(world, ["apply", id]);
  expect(read(world, "half.txt")).toBe("half\nwhole\n");
});

it("exits 2 outside git, for a wrong agent and for a read-only run, and leaves no worktree", async () => {
  const world = runsWorld();
  const outside = await cli(world, ["implement", "stand-in", "Task."], { cwd: world.tmp });
  expect([outside.code, outside.stderr]).toEqual([2, expect.stringContaining("git")]);
  expect((await cli(world, ["implement", "stand-in,nobody", "Task."])).code).toBe(2);
  expect(existsSync(join(world.state, "worktrees")) ? worktrees(world) : []).toEqual([]);
  const [{ id }] = (await world.subagent.run(world.job())).runs;
  expect(await cli(world, ["diff", id])).toMatchObject({ code: 2, stderr: expect.stringContaining("read-only") });
});

it("names ignored files in the outcome, diff, apply and prune, with a command that brings them in", async () => {
  const world = runsWorld();
  world.commit({ ".gitignore": "lib/\n__pycache__/\n" });
  const task = edit("mkdir -p src/lib __pycache__; echo u > src/lib/util.js; echo c > __pycache__/c");
  const run = await cli(world, ["implement", "stand-in", task]);
  const [{ id }] = (await world.subagent.list()).runs;
  const notice = `  src/lib/util.js (git ignores it)\nTo get them: \`subagent apply ${id} --include-ignored .\``;
  for (const { stdout, stderr } of [run, await cli(world, ["diff", id]), await cli(world, ["apply", id])]) {
    expect(stdout + stderr).toContain(notice);
    expect(stdout + stderr).toContain("Build output, left out: __pycache__/\n");
    expect(stdout + stderr).not.toMatch(/No file changed|has this change/);
  }
  expect((await pruneAll(world)).kept).toEqual([{ id, reason: expect.stringContaining("src/lib/util.js") }]);
  expect((await world.subagent.diff(id, { includeIgnored: ["src"] })).files).toHaveLength(1);
  expect((await cli(world, ["diff", id, "--include-ignored", "src"])).stdout).toContain("+u\n");
  expect((await cli(world, ["apply", id, "--include-ignored", "."])).stdout).toMatch(
    /^Applied:\n {2}src\/lib\/util.js/,
  );
  expect([read(world, "src/lib/util.js"), (await pruneAll(world)).removed]).toEqual(["u\n", [id]]);
});

it("applies runs from several processes at once without losing an edit", async () => {
  const world = runsWorld();
  world.commit({ a: "1\n-\n-\n2\n-\n-\n3\n" });
  const runs = [];
  for (const line of [1, 2, 3]) runs.push(await implement(world, `sed -i s/${line}/done/ a`));
  const applies = await Promise.all(runs.map(({ id }) => cli(world, ["apply", id])));
  expect(applies.map(({ stdout }) => stdout)).toEqual(runs.map(() => "Applied:\n  a\n"));
  expect(read(world, "a")).toBe("done\n-\n-\ndone\n-\n-\ndone\n");
});

it("writes and applies with the variables that git gives a hook, and leaves that index alone", async () => {
  const world = runsWorld();
  const [gitDir, index] = [join(world.repo, ".git"), join(world.repo, ".git/next-index.lock")];
  copyFileSync(join(gitDir, "index"), index);
  const before = readFileSync(index);
  const env = {
    GIT_DIR: gitDir,
    GIT_WORK_TREE: world.repo,
    GIT_INDEX_FILE: index,
    GIT_OBJECT_DIRECTORY: join(gitDir, "objects"),
  };
  const objects = world.git("count-objects");
  const task = edit("echo new > new.txt; git status --short > $TMPDIR/s; cp $TMPDIR/s status");
  const [{ id }] = (
    await cli(world, ["implement", "stand-in", task, "--check", "git diff", "--json"], { env })
  ).lines();
  expect((await cli(world, ["apply", id], { env })).stdout).toBe("Applied:\n  new.txt\n  status\n");
  expect([read(world, "status"), readFileSync(index), world.git("count-objects")]).toEqual([
    "?? new.txt\n",
    before,
    objects,
  ]);
});

describe("prune", () => {
  it("never drops work that was neither applied nor discarded, even with a corrupt record", async () => {
    const world = runsWorld();
    const runs = [];
    for (const name of ["pending", "corrupt", "applied", "discarded"])
      runs.push(await implement(world, `date > ${name}`));
    const [pending, corrupt, applied, discarded] = runs.map(({ id }) => id);
    const { id: unchanged } = await implement(world, "true");
    world.write({ [world.pathOf(corrupt, "request.json")]: "{" });
    await world.subagent.apply(applied);
    await world.subagent.discard(discarded);
    const reason = expect.stringContaining("neither applied nor discarded");
    expect(await pruneAll(world)).toMatchObject({
      removed: [applied, discarded, unchanged],
      kept: [pending, corrupt].map((id) => ({ id, reason })),
    });
    expect(worktrees(world).sort()).toEqual([pending, corrupt].sort());
    expect((await world.subagent.apply(pending)).files).toEqual(["pending"]);
  });

  it("keeps the worktree of an old run for a newer follow-up", async () => {
    const world = runsWorld();
    const { id } = await implement(world, "true");
    await cli(world, ["resume", id, edit("true")]);
    world.age(id, 40);
    expect((await world.subagent.prune()).kept).toEqual([{ id, reason: "A newer follow-up uses its worktree." }]);
    expect([(await pruneAll(world)).removed.length, worktrees(world)]).toEqual([2, []]);
  });

  it("sweeps an old worktree that has no record, unless it holds work", async () => {
    const world = runsWorld();
    const [idle, busy] = [await implement(world, "true"), await implement(world, "date > work")];
    for (const { id } of [idle, busy]) rmSync(world.pathOf(id), { recursive: true });
    await world.subagent.prune();
    expect(worktrees(world)).toHaveLength(2);
    for (const { workspace } of [idle, busy]) utimesSync(dirname(workspace.path), 0, 0);
    const kept = [{ id: busy.id, reason: expect.stringContaining(busy.workspace.path) }];
    expect([(await world.subagent.prune()).kept, worktrees(world)]).toEqual([kept, [busy.id]]);
    expect((await world.subagent.prune()).kept).toEqual(kept);
  });
});
