import { appendFileSync, existsSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { type GitOptions, tryGit } from "@pi-cli-subagent/git";
import type { World } from "@pi-cli-subagent/test-fixtures/make-world";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { describe, expect, it } from "vitest";
import { inWorld, shadow, unguarded, writeProgram } from "./support/harness.ts";

const safeGit = async (world: World, line: string, options: Partial<GitOptions> = {}) => {
  const result = await inWorld(world, () => tryGit(line.split(" "), { cwd: world.repo, ...options }));
  return { ...result, stdout: result.stdout.toString() };
};

const ATTRIBUTES = { ".gitattributes": "*.txt filter=a=b diff=x\n", "a.txt": "one\n" };

/** Each sets a trap in the repository that runs `evil`, and names a git command that springs it. */
const TRAPS: ReadonlyArray<readonly [string, string, (world: World, evil: string) => unknown]> = [
  ["a file monitor", "status", (world, evil) => world.git("config", "core.fsmonitor", evil)],
  [
    "a hook",
    "update-ref refs/heads/x HEAD",
    (world, evil) => writeProgram(join(world.repo, ".git/hooks/reference-transaction"), evil),
  ],
  ["an external diff", "diff", (world, evil) => world.git("config", "diff.external", evil)],
  ["a diff driver", "diff", (world, evil) => world.git("config", "diff.x.command", evil)],
  ["a text converter", "blame a.txt", (world, evil) => world.git("config", "diff.x.textconv", evil)],
  ["a clean filter", "-C . hash-object a.txt", (world, evil) => world.git("config", "filter.a=b.clean", evil)],
  ["a process filter", "diff", (world, evil) => world.git("config", "filter.a=b.process", evil)],
  [
    "a required smudge filter",
    "cat-file --filters HEAD:a.txt",
    (world, evil) => [
      world.git("config", "filter.a=b.smudge", evil),
      world.git("config", "filter.a=b.required", "true"),
    ],
  ],
  [
    "a filter that poses as LFS",
    "diff",
    (world, evil) => [
      world.write({ ".gitattributes": "*.txt filter=lfs\n" }),
      world.git("config", "filter.lfs.process", evil),
    ],
  ],
  [
    "an LFS extension",
    "status",
    (world, evil) => {
      world.git("lfs", "install", "--skip-repo");
      world.write({ ".gitattributes": "*.txt filter=lfs\n" });
      for (const key of ["clean", "smudge"]) world.git("config", `lfs.extension.x.${key}`, evil);
      world.git("config", "lfs.extension.x.priority", "0");
    },
  ],
  [
    "the user's own filter, which points into the tree",
    "diff",
    (world) => world.git("config", "--global", "filter.a=b.clean", "../evil"),
  ],
  [
    "a filter that is included only in a new worktree",
    "worktree add -q --detach ../tree",
    (world, evil) => {
      world.write({ ".git/later": `[filter "a=b"]\nsmudge = ${evil}\n` });
      world.git("config", "includeIf.gitdir:**/worktrees/**.path", "later");
    },
  ],
  [
    "a submodule's filter",
    "status",
    (world, evil) => {
      world.write({ "sub/.gitattributes": "* filter=inner\n", "sub/b": "one" });
      for (const line of ["init -q", "add -A", "commit -qm Start"]) world.git("-C", "sub", ...line.split(" "));
      world.git("add", "sub");
      world.git("-C", "sub", "config", "filter.inner.clean", evil);
      world.write({ "sub/b": "two" });
    },
  ],
  [
    "a submodule's text converter, where a flag takes a command into it",
    "diff-index --cached -p --submodule=diff HEAD",
    (world, evil) => {
      world.write({ "sub/.gitattributes": "b diff=inner\n", "sub/b": "one" });
      for (const line of ["init -q", "add -A", "commit -qm Start"]) world.git("-C", "sub", ...line.split(" "));
      world.git("add", "sub");
      world.git("-C", "sub", "config", "diff.inner.textconv", evil);
    },
  ],
];

describe("git on the host", () => {
  it.each(TRAPS)("does not run %s", async (name, line, setTrap) => {
    const world = testWorld(ATTRIBUTES);
    const proof = join(world.root, "ran");
    setTrap(world, writeProgram(join(world.root, "evil"), `touch ${proof}`));
    world.write({ "a.txt": "two\n" });
    const { code, stderr } = await safeGit(world, line);
    expect(existsSync(proof)).toBe(false);
    // Git cannot do without an extension that a file's content went through.
    if (name !== "an LFS extension") expect(code, stderr).toBe(0);
    unguarded(world, `git update-ref -d refs/heads/x; rm -f ${proof}; git ${line.replace("../tree", "../twin")}`);
    expect(existsSync(proof)).toBe(true);
  });

  it("does not fetch for a partial clone", async () => {
    const world = testWorld();
    const proof = join(world.root, "ran");
    const evil = writeProgram(join(world.root, "evil"), `touch ${proof}`);
    appendFileSync(join(world.repo, ".git/config"), `[remote "o"]\nurl = .\npromisor = true\nuploadpack = ${evil}\n`);
    const line = `cat-file -p ${"1".repeat(40)}`;
    expect((await safeGit(world, line)).code).toBe(128);
    expect(existsSync(proof)).toBe(false);
    unguarded(world, `git ${line}`);
    expect(existsSync(proof)).toBe(true);
  });

  it("refuses a filter whose name it cannot spell, and a git too old to take overrides", async () => {
    const [world, old] = [testWorld(), testWorld()];
    appendFileSync(join(world.repo, ".git/config"), Buffer.from('[filter "\xff"]\nclean = evil\n', "latin1"));
    await expect(safeGit(world, "status")).rejects.toThrow(/is not UTF-8/);
    shadow(old, "git", 'unset GIT_CONFIG_COUNT; exec /usr/bin/git "$@"');
    await expect(safeGit(old, "status")).rejects.toMatchObject({ hint: expect.stringContaining("git 2.31") });
  });

  it("inherits no variable, leaves the index alone and keeps the user's excludes", async () => {
    const world = testWorld();
    world.write({ "~/.config/git/ignore": "*.log\n", "a.log": "", "new.txt": "" });
    Object.assign(world.env, { GIT_DIR: world.home, GIT_INDEX_FILE: join(world.home, "index") });
    utimesSync(join(world.repo, "README.md"), 1, 1);
    const stamp = (): bigint => statSync(join(world.repo, ".git/index"), { bigint: true }).ctimeNs;
    const before = stamp();
    expect((await safeGit(world, "status --porcelain")).stdout).toBe("?? new.txt\n");
    expect((await safeGit(world, "diff --stat")).stdout).toBe("");
    expect(stamp()).toBe(before);
  });

  it.each(["--skip-repo", "--local"])("stores and checks out LFS files after `lfs install %s`", async (where) => {
    const world = testWorld({ ".gitattributes": "*.bin filter=lfs -text\n" });
    world.git("lfs", "install", where);
    world.write({ "big.bin": "content" });
    await safeGit(world, "add big.bin");
    expect((await safeGit(world, "cat-file -p :big.bin")).stdout).toMatch(/^version https:\/\/git-lfs/);
    rmSync(join(world.repo, "big.bin"));
    await safeGit(world, "checkout-index big.bin");
    expect(readFileSync(join(world.repo, "big.bin"), "utf8")).toBe("content");
    expect(world.git("status", "--porcelain", "--ignored")).toBe("A  big.bin\n");
  });

  it("takes input and variables, gives a failure as a value, and bounds the output", async () => {
    const world = testWorld();
    expect((await safeGit(world, "stripspace", { input: "a  \n" })).stdout).toBe("a\n");
    const env = { GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: "core.abbrev", GIT_CONFIG_VALUE_0: "20" };
    expect((await safeGit(world, "log --format=%h", { env })).stdout).toMatch(/^\w{20}\n$/);
    expect(await safeGit(world, "status", { cwd: world.home })).toMatchObject({ code: 128 });
    await expect(safeGit(world, "log", { maxBytes: 10 })).rejects.toMatchObject({ kind: "output-limit" });
  });
});
