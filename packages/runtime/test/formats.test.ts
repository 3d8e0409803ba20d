// Each sample is a home and a repository as one release left them. Never edit one: a new format gets its own.
import { execFileSync } from "node:child_process";
import { existsSync, globSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { PROJECT_ROOT } from "@pi-cli-subagent/test-fixtures/make-world";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { describe, expect, it } from "vitest";
import { filesHolding, runsWorld } from "./runs-support.ts";

const SAMPLES = globSync(join(PROJECT_ROOT, "test-fixtures/formats/*.tar.gz"));

describe.each(SAMPLES.map((file) => [basename(file, ".tar.gz"), file]))("what format %s stored", (_format, file) => {
  const open = async () => {
    const world = runsWorld();
    rmSync(world.repo, { recursive: true });
    execFileSync("tar", ["-C", world.root, "--no-same-owner", "-xzf", file]);
    for (const path of filesHolding(world.root, "/sample")) {
      world.write({ [path]: readFileSync(path, "utf8").replaceAll("/sample", world.root) });
    }
    const { runs, problems } = await world.subagent.list();
    expect([runs.length, problems]).toEqual([7, []]);
    const run = (start) => runs.find(({ title }) => title.startsWith(start));
    const read = (name) => readFileSync(join(world.repo, name), "utf8");
    return { ...world, run, read };
  };

  it("gives its review's report, and resumes a conversation and a review", async () => {
    const { subagent, run, write, repo } = await open();
    write({ "sum.js": "mended since\n" });
    expect(await subagent.show(run("Review").groupId)).toMatchObject({
      status: "complete",
      findings: [
        {
          title: "Sum subtracts",
          agents: ["second", "stand-in"],
          excerpt: { lines: ["a - b"] },
          id: expect.stringMatching(/^[0-9a-f]{8}$/),
          history: "new",
          verdict: null,
        },
      ],
      setAside: [],
      gone: [],
    });
    const task = script(`await done(sh("cat " + process.argv[2] + "/talk 2>/dev/null") + process.cwd())`);
    expect((await subagent.resume({ run: run("Ask").id, task })).runs).toMatchObject([{ text: `first turn${repo}` }]);
    expect((await subagent.resume({ run: run("Review").id, task })).runs).toMatchObject([{ text: repo }]);
  });

  it("keeps unapplied worktrees through prune", async () => {
    const { subagent, run } = await open();
    const { kept } = await subagent.prune({ olderThan: "1ms" });
    expect(kept.map(({ id }) => id)).toEqual(["Unapplied", "Applied", "Resumed", "Killed"].map((name) => run(name).id));
  });

  it("resumes a worktree with its setup and check, and applies it over the user's edit", async () => {
    const { subagent, run, read, write, repo } = await open();
    const task = script(`sh("echo more > more.txt"); await done("Edited.")`);
    const [next] = (await subagent.resume({ run: run("Unapplied").id, task })).runs;
    expect(next).toMatchObject({ status: "succeeded", workspace: { check: { exitCode: 0, output: "here" } } });
    write({ "lines.txt": read("lines.txt").replace("9", "nine") });
    await subagent.apply(next.id);
    expect(["lines.txt", "new.txt", "zero.bin", "more.txt", "sum.js"].map(read)).toEqual([
      "one\n2\n3\n4\n5\n6\n7\n8\nnine\n",
      "The file named old.\n",
      "\0\0\0\0",
      "more\n",
      "a - b\n",
    ]);
    expect(statSync(join(repo, "run.sh")).mode & 0o100).toBe(0o100);
    expect(["old.txt", "gone.txt", "installed"].filter((name) => existsSync(join(repo, name)))).toEqual([]);
  });

  it("applies only what is new since an earlier apply, and the work of a run that was killed", async () => {
    const { subagent, run, read } = await open();
    expect(await subagent.apply(run("Resumed").id)).toMatchObject({ files: ["later.txt"] });
    expect(run("Killed")).toMatchObject({ text: "So far.", failure: { kind: "lost" } });
    expect(await subagent.apply(run("Killed").id)).toMatchObject({ files: ["half.txt"] });
    expect(["first.txt", "half.txt"].map(read)).toEqual(["The file named first.\nsecond\n", "half\n"]);
  });
});
