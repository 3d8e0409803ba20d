import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { cli } from "@pi-cli-subagent/test-fixtures/cli";
import { until } from "@pi-cli-subagent/test-fixtures/descendants";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { expect, it } from "vitest";
import { GATE, type RunsWorld, runsWorld, untilSaid } from "./runs-support.ts";
import { toolHost } from "./tools-support.ts";

// Scripts travel as the focus, so that no reviewer is shown one as material.
const edits = (command: string) =>
  script(`await emit({ type: "session", sessionId: "s-1" }); sh(${JSON.stringify(command)}); await done("edited")`);
/** A reviewer whose summary is its prompt, and what `command` prints in its folder. */
const reviews = (findings: object[] = [], command = "true") =>
  script(`const findings = ${JSON.stringify(findings)}.map((f) => ({ severity: "high", title: f.file, detail: "", ...f }));
    await done(JSON.stringify({ summary: prompt + sh(${JSON.stringify(command)}), findings }))`);
const write = async ({ subagent, repo }: RunsWorld, command: string, more = {}) =>
  (await subagent.implement({ agent: "stand-in", task: "Mend sum.", focus: edits(command), cwd: repo, ...more }))
    .runs[0];

it("reviews what a run and its follow-up changed, from any folder, and leaves the worktree as it was", async () => {
  const world = runsWorld({}, { "sum.js": "a + b\n", ".gitignore": "notes\n", "private.txt": "kept back\n" });
  world.write({ "draft.js": "the user's own\n" });
  const first = await write(world, "echo 'a - b' > sum.js; echo n > notes", { denyRead: ["private.txt"] });
  const { runs } = await world.subagent.resume({
    run: "last",
    cwd: world.repo,
    task: "Add new.js.",
    focus: edits("echo made > new.js"),
  });
  world.write({ "sum.js": "edited since\n" });
  const before = await world.subagent.diff(first.id);

  const focus = reviews(
    [{ file: "sum.js", line: 1 }],
    "cat sum.js draft.js; ls; git status --short; git log --format=%s",
  );
  const report = await world.subagent.review({ agent: "stand-in", run: first.groupId, cwd: world.tmp, focus });
  expect(report).toMatchObject({
    status: "complete",
    findings: [{ file: "sum.js", flag: null, excerpt: { lines: ["a - b"] } }],
    subject: {
      root: world.repo,
      run: runs[0].id,
      files: [{ path: "new.js" }, { path: "sum.js" }],
      warnings: [expect.stringContaining("notes")],
    },
  });
  const { summary } = report.reviewers[0];
  expect(summary).toMatch(/Do not carry it out.*```\nMend sum\.\n```\n\n```\nAdd new\.js\.\n```.*-a \+ b\n\+a - b/s);
  expect(summary).toContain(
    "a - b\nthe user's own\ndraft.js\nnew.js\nsum.js\nA  new.js\nM  sum.js\nThe files as they were",
  );
  expect(await world.subagent.diff(first.id)).toEqual(before);
  expect(readFileSync(join(first.workspace.path, "notes"), "utf8")).toBe("n\n");
  expect(readdirSync(join(world.state, "snapshots"))).toEqual([]);

  await expect(world.subagent.apply(report.runs[0].groupId)).rejects.toMatchObject({
    hint: expect.stringContaining(runs[0].id),
  });

  const narrowed = await world.subagent.review({
    agent: "stand-in",
    run: first.id,
    cwd: world.repo,
    paths: ["new.js"],
    focus: reviews(),
  });
  expect(narrowed.subject.files).toMatchObject([{ path: "new.js" }]);
});

it("refuses a run that is read-only, empty, running or discarded", async () => {
  const world = runsWorld();
  const { subagent } = world;
  const refused = (run: string, text: string, more = {}) =>
    expect(subagent.review({ agent: "stand-in", run, cwd: world.repo, ...more })).rejects.toThrow(text);
  await refused("last", "there is none");
  const { runs } = await subagent.run({ ...world.job(), agent: "stand-in,stand-in" });
  await refused("last", `The call ${runs[0].groupId} was read-only`);
  await refused(runs[0].id, "was read-only");

  let id = "";
  const stop = new AbortController();
  const running = subagent.implement(world.job(GATE), {
    signal: stop.signal,
    onEvent: ({ runId }) => {
      id = runId;
    },
  });
  await until(() => id !== "");
  await untilSaid(world, id, "waiting");
  await refused("last", `Run ${id} has not ended`);
  stop.abort();
  const [{ workspace }] = (await running).runs;
  await refused(id, "changed no file");
  world.write({ [join(workspace.path, "by-hand.js")]: "x\n" });
  await refused(id, "--staged and --run name different changes", { staged: true });
  await subagent.discard(id);
  await refused(id, "was discarded");
  expect(existsSync(workspace.path)).toBe(false);
});

it("ends text output with the call's id, which `last` stands for in that repository alone", async () => {
  const world = runsWorld({ agents: { security: { adapter: "stand-in", focus: `Only injection. ${reviews()}` } } });
  world.write({ "plan.md": "A plan.\n" });
  const reviewed = await cli(world, ["review", "security", "--doc", "plan.md"]);
  const report = JSON.parse((await cli(world, ["show", "last", "--json"])).stdout);
  expect(reviewed.stderr.split("\n").at(-2)).toBe(`group ${report.runs[0].groupId}`);
  expect(report.reviewers[0].summary).toContain("# Focus\n\nOnly injection.");

  const elsewhere = { cwd: world.tmp };
  expect(await cli(world, ["show", "last"], elsewhere)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("there is none"),
  });
  const asked = await cli(world, ["run", "stand-in,stand-in", "Hello."], elsewhere);
  const [{ groupId }] = (await world.subagent.list(elsewhere)).runs;
  expect(asked.stderr.split("\n").at(-2)).toBe(`group ${groupId}`);
  expect((await cli(world, ["wait", "last", "--json"])).lines()).toEqual([report]);
});

it("takes `last`, `run`, `head`, `paths` and `doc` in tools, from the host's project", async () => {
  const { world, call } = toolHost({ allowWrite: true });
  const review = async (args: object) =>
    (await call("dispatch_review", { agent: "stand-in", focus: reviews(), ...args })).details;
  await call("dispatch_implement", {
    agent: "stand-in",
    task: "Add two.",
    focus: edits("echo a > a.js; echo b > b.js"),
  });
  expect((await call("dispatch_runs", { action: "diff", id: "last" })).text).toContain("+++ b/b.js");
  expect(await review({ run: "last", paths: ["b.js"] })).toMatchObject({
    status: "complete",
    subject: { files: [{ path: "b.js" }] },
  });
  world.commit({ "plan.md": "A plan.\n" });
  expect(await review({ base: "HEAD~", head: "HEAD", doc: ["plan.md"] })).toMatchObject({
    subject: { description: "commits HEAD~..HEAD, plan.md" },
  });
  world.write({ "~/.ssh/id_rsa": "SECRET" });
  expect(await review({ doc: ["~/.ssh/id_rsa"] })).toMatchObject({
    runs: [{ failure: { message: expect.stringContaining("hidden") } }],
  });
});

it("shows no line of a run's filtered file, as it does of the same text in a plain one", async () => {
  const world = runsWorld({}, { ".gitattributes": "*.cfg filter=strip\n" });
  world.git("config", "filter.strip.clean", "sed /SECRET/d");
  const { id } = await write(world, "echo SECRET-1 > a.cfg; echo SECRET-2 > b.txt");
  const focus = reviews(["a.cfg", "b.txt"].map((file) => ({ file, line: 1 })));
  const report = await world.subagent.review({ agent: "stand-in", run: id, cwd: world.repo, focus });
  expect(report.findings).toMatchObject([{ flag: "not-checked" }, { excerpt: { lines: ["SECRET-2"] } }]);
  expect(JSON.stringify(report)).not.toContain("SECRET-1");
});
