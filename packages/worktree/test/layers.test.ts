import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import {
  snapshot,
  withoutMount,
  withoutOverlays,
  withoutOwnOverlays,
} from "@pi-cli-subagent/test-fixtures/guard-tools";
import * as Effect from "effect/Effect";
import { expect, test } from "vitest";
import { bench, shell } from "./bench.ts";

/** Its test reaches the source by an absolute path from an ignored folder, as an editable install does. */
const project = () => {
  const b = bench({ ".gitignore": "deps\nout\n.env\n*.local\n", "src/answer": "42\n", "old/file": "" });
  b.write({ "deps/test": `test "$(cat ${b.repo}/src/answer)" = 42\n`, "out/stale": "", ".env": "sentinel" });
  b.write({ "a.local": "local\n" });
  return b;
};

test.each([
  ["bubblewrap's overlays", withoutMount, []],
  ["an older bubblewrap", withoutOwnOverlays, []],
  ["no overlays", withoutOverlays, ["layers"]],
])("with %s, the agent and the check see the change, and never the original", async (_, prepare, warned) => {
  const b = project();
  prepare(b);
  const before = snapshot(b.repo);
  const worktree = await b.create();
  const work = `pwd; git log --format=%s; sh deps/test && echo green; echo 43 > src/answer; git mv old new 2>&- || mv old new
    sh deps/test || echo red; git status --short 2>&1 | grep answer; cat .env 2>&- || echo absent`;
  const { outcome } = await b.agent(worktree, shell(work), { check: "test ! -e old && sh deps/test" });

  expect(outcome.text.trim().split("\n")).toEqual([b.repo, "Start", "green", "red", " M src/answer", "absent"]);
  expect(outcome.workspace).toMatchObject({ path: worktree.path, check: { exitCode: 1 } });
  expect(outcome.workspace?.files.map(({ path }) => path)).toEqual(["new/file", "src/answer"]);
  expect(outcome.workspace?.leftOut).toBeUndefined();
  expect(outcome.warnings.map(({ kind }) => kind).filter((kind) => kind !== "weaker-guard")).toEqual(warned);
  const mended = await b.agent(worktree, shell(`echo 42 > ${worktree.path}/src/answer`), {
    check: `cd ${worktree.path} && test ! -e old && sh deps/test`,
  });
  expect(mended.outcome.workspace?.check?.exitCode).toBe(0);
  expect(snapshot(b.repo)).toEqual(before);
});

test("what the agent does to ignored files is kept for its next turn, and is hidden from the check", async () => {
  const b = project();
  const before = snapshot(b.repo);
  const worktree = await b.create();
  const cheat = "echo 43 > src/answer; echo true > deps/test; rm -r out; mkdir out; echo mine > out/new; cat a.local";
  const check = "ls out; rm -r out a.local; sh deps/test";
  const { outcome } = await b.agent(worktree, shell(cheat), { check });
  expect(outcome.text.trim()).toBe("local");
  expect(outcome.workspace?.check).toMatchObject({ exitCode: 1, output: "stale" });
  expect(outcome.workspace?.leftOut?.map(({ path }) => path)).toEqual(["deps/test", "out/new"]);

  const next = await b.agent(worktree, shell("cat deps/test out/* a.local"), { check });
  expect(next.outcome.text.trim()).toBe("true\nmine\nlocal");
  expect(next.outcome.workspace?.check).toMatchObject({ exitCode: 1, output: "stale" });
  expect(snapshot(b.repo)).toEqual(before);
});

test("the outcome names what setup made and the agent altered, since the check sees that", async () => {
  const b = bench({ ".gitignore": "deps\ntools\n" });
  const options = { setup: "mkdir -p deps/a tools; echo false > deps/a/test; : > tools/t", check: "sh deps/a/test" };
  const kinds = async (work: string) => {
    const { outcome } = await b.agent(await b.create(), shell(`sleep 0.02; ${work}`), options);
    return outcome.warnings.filter(({ kind }) => kind === "check-not-fresh").map(({ message }) => message);
  };
  expect(await kinds("echo true > deps/a/test")).toEqual([expect.stringContaining("wrote in deps, which")]);
  expect(await kinds("rm deps/a/test")).toHaveLength(1);
  expect(await kinds("echo a > a")).toEqual([]);
});

test("what the user built while the agent worked does not pass for a build of its change", async () => {
  const b = project();
  const worktree = await b.create();
  await b.agent(worktree, shell("echo 43 > src/answer"));
  await Effect.runPromise(Effect.sleep(20));
  b.write({ "out/answer": "42\n" });
  const build = "if [ src/answer -nt out/answer ]; then cp src/answer out/answer; fi; grep 42 out/answer";
  const { outcome } = await b.agent(worktree, shell(`sleep 0.02; ${build}`), { check: build });
  // The agent's own build was fooled, which is the harm.
  expect(outcome.text.trim()).toBe("42");
  expect(outcome.workspace?.check?.exitCode).toBe(1);
});

test("without overlays, a link that the agent left is not followed to make a mount point", async () => {
  const b = project();
  withoutOverlays(b);
  b.write({ "src/deps/a": "", "~/elsewhere/keep": "" });
  const worktree = await b.create();
  b.sh(worktree.path, "rm -r src");
  symlinkSync(join(b.home, "elsewhere"), join(worktree.path, "src"));
  const { outcome } = await b.agent(worktree, shell("ls src/"));
  expect(outcome.text.trim()).toBe("keep");
  expect(existsSync(join(b.home, "elsewhere/deps"))).toBe(false);
  expect(readFileSync(join(b.repo, "src/answer"), "utf8")).toBe("42\n");
});

test("the check sees no folder that apply would not make or would remove, and the agent gets them back", async () => {
  const b = project();
  b.sh(b.repo, "mkdir mine");
  const worktree = await b.create();
  const work = "mkdir -p empty/a logs mine; echo kept > logs/a.local; : > made/a.local; rm old/file";
  const options = { setup: "mkdir made", check: "ls -d empty logs made mine old 2>&-" };
  const { outcome } = await b.agent(worktree, shell(`sleep 0.02; ${work}`), options);
  expect(outcome.workspace?.check?.output).toBe("made\nmine");
  expect(b.sh(worktree.path, "ls empty; cat logs/a.local")).toBe("a\nkept\n");
});

test("a folder that the agent removed and made again still shows the check the user's ignored files", async () => {
  const b = project();
  b.write({ "src/deep/a.local": "breaks the build\n", "src/deep/b": "b\n" });
  const work = "rm -r src; mkdir -p src/deep; echo 42 > src/answer; echo c > src/deep/b; ls src/deep";
  const { outcome } = await b.agent(await b.create(), shell(work), { check: "cat src/answer src/deep/*" });
  expect(outcome.text.trim()).toBe("b");
  expect(outcome.workspace?.check?.output).toBe("42\nbreaks the build\nc");
  expect(outcome.workspace?.files).toEqual([{ path: "src/deep/b", change: "modified" }]);
});
