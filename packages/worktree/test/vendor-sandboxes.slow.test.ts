import { readdirSync, readlinkSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { claude } from "@pi-cli-subagent/adapter-claude";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { type Adapter, dispatch } from "@pi-cli-subagent/core";
import { snapshot } from "@pi-cli-subagent/test-fixtures/guard-tools";
import type { Files } from "@pi-cli-subagent/test-fixtures/make-world";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import type { Step } from "@pi-cli-subagent/verify";
import * as Effect from "effect/Effect";
import { describe, expect, test } from "vitest";
import { implement } from "../src/index.ts";
import { bench, STALL, shell, stallElsewhere, stalled } from "./bench.ts";

/** A write run of a real CLI against a scripted model, in a repository with these files and links. */
const begin = async (adapter: Adapter, files: Files, links: Record<string, string> = {}) => {
  const b = bench(files, adapter);
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(b.repo, name));
  b.commit({ "README.md": "" });
  const steps: Step[] = [];
  const model = await scriptAgent(b, adapter, () => steps.shift() ?? "Done.");
  const worktree = await b.create();
  const request = { agent: adapter.name, task: "Make the change.", cwd: b.repo };
  return { b, steps, worktree, request, heard: () => model.requests.at(-1)?.toolResults.join("\n") ?? "" };
};

describe.for([claude, codex])("$name with a scripted model", (adapter) => {
  const SECRETS = {
    "~/.npmrc": "sentinel",
    "~/.docker/config.json": "sentinel",
    "~/.m2/settings.xml": "sentinel",
    "~/.kube/config": "sentinel",
    "~/.netrc": "sentinel",
  };
  // Claude Code refuses a command line that names a denied path.
  const READ = `for name in ${Object.keys(SECRETS).join(" ").replaceAll("~/", "")}; do
    umount ~/$name 2>&-; echo "$name=$(cat ~/$name 2>&1 | sed 's/.*: //')"; done`;

  test("a secret that tools read on start-up is empty and valid, and any other stays denied", async () => {
    const { b, steps, worktree, request, heard } = await begin(adapter, { read: READ });
    b.write(SECRETS);
    steps.push({ shell: "sh read | tr '\\n' ';'" }, "Done.", { shell: "sh read | tr '\\n' ';'" });
    expect((await b.get(implement(request, worktree))).failure).toBeNull();
    expect(heard()).toContain(
      ".npmrc=;.docker/config.json={};.m2/settings.xml=<settings/>;.kube/config=No such file or directory;.netrc=Permission denied;",
    );
    await b.get(implement({ ...request, denyRead: ["~/.npmrc"] }, worktree));
    expect(heard()).toContain(".npmrc=Permission denied;");
  });

  test("the agent is stopped when such a secret is replaced, and its work is kept", async () => {
    const { b, steps, worktree, request } = await begin(adapter, { a: "" });
    b.write({ ...SECRETS, "~/new": "sentinel" });
    steps.push({ shell: STALL });
    const running = b.get(implement(request, worktree));
    await Effect.runPromise(stalled(worktree));
    renameSync(join(b.home, "new"), join(b.home, ".npmrc"));
    expect(await running).toMatchObject({
      failure: { kind: "guard-unavailable", message: expect.stringContaining(".npmrc was replaced") },
      workspace: { files: [{ path: "stalled" }] },
    });
  });

  test("pytest 7 and git walk the tree as they do in the user's shell", async () => {
    const { b, steps, worktree, request, heard } = await begin(adapter, { "test_a.py": "def test_a(): pass\n" });
    const pytest = "/usr/bin/python3 -B -m pytest -q -p no:cacheprovider";
    steps.push({ shell: `${pytest}; echo "seen=$(git status --short 2>&1; find . ! -type d ! -type f)=seen"` });
    expect((await b.get(implement(request, worktree))).workspace?.files).toEqual([]);
    expect(heard()).toMatch(/1 passed.*seen==seen/s);
    expect(readdirSync(worktree.path).sort()).toEqual([".git", "README.md", "test_a.py"]);
  });

  test("agents' folders may be links, which open nothing and are no part of the change", async () => {
    const links = { ".codex": "shared", ".aws": "../home/out", ".claude": "shared", ".vscode": "docs" };
    const files = { "shared/a": "", "docs/a": "", ".gitignore": ".agents\n" };
    const { b, steps, worktree, request, heard } = await begin(adapter, files, { ...links, ".agents": "shared" });
    b.write({ "~/out/a": "" });
    const before = [b.repo, join(b.home, "out")].map(snapshot);
    steps.push(
      { shell: 'echo "seen=$(git status --short 2>&1)=seen"; touch shared/b' },
      { shell: "touch .aws/x; true" },
    );
    const outcome = await b.get(implement(request, worktree, { check: "test -e .codex/b" }));

    expect(outcome).toMatchObject({
      failure: null,
      workspace: { files: [{ path: "shared/b" }], check: { exitCode: 0 } },
    });
    expect(heard()).toContain("seen==seen");
    expect(Object.keys(links).map((name) => readlinkSync(join(worktree.path, name)))).toEqual(Object.values(links));
    expect(readdirSync(join(worktree.path, "shared"))).toEqual(["a", "b"]);
    expect([b.repo, join(b.home, "out")].map(snapshot)).toEqual(before);
  });
});

test("a secret that nobody watches is readable through the fence once it is replaced", async () => {
  const b = bench();
  b.write({ "~/.netrc": "old", "~/new": "sentinel" });
  const worktree = await b.create();
  const running = b.agent(worktree, shell("touch stalled; until grep sentinel ~/.netrc; do sleep 0.05; done"));
  await Effect.runPromise(stalled(worktree));
  renameSync(join(b.home, "new"), join(b.home, ".netrc"));
  expect((await running).outcome.text).toContain("sentinel");
});

test("a link that was set aside comes back when the host was killed", async () => {
  const { b, steps, worktree, request } = await begin(codex, { "shared/a": "" }, { ".codex": "shared" });
  steps.push({ shell: STALL });
  await (await stallElsewhere(b, { request, worktree }))();
  expect(await b.changed(worktree)).toEqual(["added stalled"]);
});

test("in a scratch tree, such a link is an empty folder too", async () => {
  const { b, steps, request, heard } = await begin(codex, { "shared/a": "" }, { ".codex": "shared" });
  const before = snapshot(b.repo);
  steps.push({ shell: 'touch shared/b; echo "seen=$(ls .codex/ shared | xargs)=seen"' });
  expect((await b.get(dispatch({ ...request, scratch: true }))).failure).toBeNull();
  expect(heard()).toContain("seen=.codex/: shared: a b=seen");
  expect(snapshot(b.repo)).toEqual(before);
});

test("with such a link in place, Codex starts no command", async () => {
  const adapter = { ...codex, rejectsLinks: [] };
  const { b, worktree, request } = await begin(adapter, { "shared/a": "" }, { ".codex": "shared" });
  expect((await b.get(implement(request, worktree))).failure?.message).toContain("symlink");
});
