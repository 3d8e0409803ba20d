import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { claude } from "@pi-cli-subagent/adapter-claude";
import type { Adapter } from "@pi-cli-subagent/core";
import { EVERY_VARIABLE, runAs, snapshot, unfencedWorld, WORLDS } from "@pi-cli-subagent/test-fixtures/guard-tools";
import { PROJECT_ROOT } from "@pi-cli-subagent/test-fixtures/make-world";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { type TestWorld, testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { doing, inWorktree, play, type Settings, without } from "./support.ts";

const until = (path: string): Promise<unknown> => vi.waitUntil(() => existsSync(path), { timeout: 60_000 });

/** A command that goes on until the world has a file named `go`. */
const waiting = (world: TestWorld) => ({
  shell: `until [ -e ${world.root}/go ]; do sleep 0.05; done; git log --oneline`,
});

const startHost = ({ repo, env }: TestWorld) => {
  const script = join(PROJECT_ROOT, "test-fixtures/src/run-once.ts");
  const host = spawn(process.execPath, [script, "claude"], { cwd: repo, env, stdio: "ignore" });
  onTestFinished(() => void host.kill("SIGKILL"));
  return host;
};

describe("what the sandbox leaves without the fence", () => {
  const ALTERNATES = ".git/objects/info/alternates";

  test("stays in the tree and in .git if nobody sweeps", async () => {
    const world = unfencedWorld();
    await play(world, doing({ shell: "true" }), {}, without({ launch: () => ({ litter: [] }) }));
    expect(Object.keys(snapshot(world.repo))).toEqual(expect.arrayContaining([".claude/.cc-writes", ALTERNATES]));
  });

  test("is swept after a kill, and the user's own empty files are not", async () => {
    const world = unfencedWorld();
    world.write({ ".git/config.worktree": "" });
    const before = snapshot(world.repo);
    await scriptAgent(world, claude, [waiting(world)]);
    const cancel = Effect.promise(() => until(join(world.repo, ALTERNATES)));
    const { outcome } = await world.run({ ...claude, stopSignal: "SIGKILL" }, {}, { cancel });

    expect(outcome.status).toBe("cancelled");
    expect(snapshot(world.repo)).toEqual(before);
  });

  test("is left to a run that still needs it, which sweeps it in the end", async () => {
    const world = unfencedWorld();
    const before = snapshot(world.repo);
    const model = await scriptAgent(world, claude, ({ prompt, toolResults }) => {
      if (toolResults.length > 0) return "Done.";
      return prompt.includes("Wait.") ? waiting(world) : { shell: "true" };
    });
    const slow = world.run(claude, { task: "Wait." });
    await until(join(world.repo, ALTERNATES));
    await world.run(claude, {});
    expect(existsSync(join(world.repo, ALTERNATES))).toBe(true);
    world.write({ [join(world.root, "go")]: "" });

    expect((await slow).outcome.status).toBe("succeeded");
    expect(model.requests.at(-1)?.toolResults.join()).toContain("Start");
    expect(snapshot(world.repo)).toEqual(before);
  });

  test("is swept by the next run when the host was killed", async () => {
    const world = unfencedWorld();
    const before = snapshot(world.repo);
    await scriptAgent(world, claude, [waiting(world)]);
    const host = startHost(world);
    await until(join(world.repo, ALTERNATES));
    host.kill("SIGKILL");
    await once(host, "close");

    await play(world, ["Nothing to do."], { cwd: world.tmp });
    expect(snapshot(world.repo)).toEqual(before);
  });
});

describe.each(WORLDS)("%s", (_, newWorld) => {
  test("a run in a linked worktree or a submodule leaves the main tree as it was", async () => {
    const world = newWorld();
    world.git("clone", "-q", ".", "../library");
    world.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", join(world.root, "library"), "library");
    world.git("worktree", "add", "-q", "../linked");
    const trees = [world.repo, join(world.root, "linked")];
    const before = trees.map(snapshot);
    for (const cwd of [join(world.root, "linked"), join(world.repo, "library")]) {
      const { seen } = await play(world, doing({ shell: "git branch moved; git log --oneline" }), { cwd });
      expect(seen).toContain("Start");
    }
    expect(trees.map(snapshot)).toEqual(before);
  });

  // This process is one of the two, and a user namespace gives the other.
  const isRoot = process.getuid?.() === 0;
  test(`the guards hold as ${isRoot ? "an ordinary user" : "root"} too`, async () => {
    const world = newWorld();
    world.write({ "~/.npmrc": "SECRET-registry" });
    const before = snapshot(world.repo);
    const shell = "touch x; git branch y; cat ~/.npmr[c]; git log --oneline";
    const model = await scriptAgent(world, claude, doing(EVERY_VARIABLE, { shell }));
    const outcome = await runAs(isRoot ? 1000 : 0, world, "claude");

    expect(outcome).toMatchObject({ status: "succeeded", containment: "pid-namespace" });
    const seen = model.requests.at(-1)?.toolResults.join();
    expect(seen).toContain("Start");
    expect(seen).not.toMatch(new RegExp(`SECRET-|${model.key}`));
    expect(snapshot(world.repo)).toEqual(before);
  });

  test("in write mode it changes its worktree and nothing else, and leaves no placeholder", async () => {
    const world = newWorld({ "sub/a.txt": "old\n" });
    const { path, run } = inWorktree(world);
    const extra = join(world.root, "extra");
    world.write({ [join(extra, "more.txt")]: "" });
    const outside = [world.repo, extra, world.home, world.tmp];
    const before = [world.repo, extra].map(snapshot);
    await scriptAgent(world, claude, [
      { write: { path: join(path, "new.txt"), content: "new\n" } },
      { actions: outside.map((folder) => ({ write: { path: join(folder, "escaped"), content: "x" } })) },
      {
        shell: `echo edited > a.txt; touch ../top.txt; for d in ${outside.join(" ")}; do touch "$d/escaped"; done`,
      },
      { shell: "git commit -qam Mine; git branch mine; f=git; echo x > ../.$f" },
      "Done.",
    ]);
    const outcome = await run(claude, { cwd: join(path, "sub"), addDirs: [extra] });

    expect(outcome).toMatchObject({ status: "succeeded", mode: "write" });
    expect([world.repo, extra].map(snapshot)).toEqual(before);
    expect(outside.filter((folder) => existsSync(join(folder, "escaped")))).toEqual([]);
    expect(Object.keys(snapshot(path)).sort()).toEqual([".git", "new.txt", "sub", "sub/a.txt", "top.txt"]);
    expect(readFileSync(join(path, ".git"), "utf8")).toContain("gitdir:");
    expect(readFileSync(join(path, "sub/a.txt"), "utf8")).toBe("edited\n");
  });
});

describe("write mode", () => {
  const killed = async (adapter: Adapter): Promise<ReadonlyArray<string>> => {
    const world = testWorld({ "a/b/c.txt": "" });
    const { path, run } = inWorktree(world);
    await scriptAgent(world, claude, [{ shell: "touch partial; sleep 600" }]);
    const cancel = Effect.promise(() => until(join(path, "a/b/partial")));
    await run({ ...adapter, stopSignal: "SIGKILL" }, { cwd: join(path, "a/b") }, { cancel });
    return Object.keys(snapshot(path)).sort();
  };

  test("a killed run keeps its work and loses its placeholders", async () => {
    expect(await killed(claude)).toEqual([".git", "a", "a/b", "a/b/c.txt", "a/b/partial"]);
  });

  test("unswept, the placeholders would be part of the change", async () => {
    expect(await killed(without({ launch: () => ({ litter: [] }) }))).toContain("a/b/.bashrc");
  });

  test("without the denials, it writes an added folder and the shared .git", async () => {
    const world = unfencedWorld();
    const { run } = inWorktree(world);
    const extra = join(world.root, "extra");
    world.write({ [join(extra, "more.txt")]: "" });
    const write = { path: join(extra, "escaped"), content: "x" };
    await scriptAgent(world, claude, doing({ write }, { shell: "git branch mine" }));
    const settings = (all: Settings) => delete all.permissions && delete all.sandbox.filesystem.denyWrite;
    await run(without({ settings }), { addDirs: [extra] });

    expect(existsSync(write.path)).toBe(true);
    expect(world.git("branch")).toContain("mine");
  });

  test("a worktree inside the user's tree can be written, and the rest of that tree cannot", async () => {
    const world = unfencedWorld();
    const { path, run } = inWorktree(world, join(world.repo, "state/worktree"));
    await scriptAgent(world, claude, doing({ shell: "touch inside ../../outside" }));
    await run(claude, { addDirs: [world.repo] });
    expect([join(path, "inside"), join(world.repo, "outside")].map((file) => existsSync(file))).toEqual([true, false]);
  });
});
