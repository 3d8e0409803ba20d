import { linkSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import type { PolicySpec } from "@pi-cli-subagent/core";
import type { World } from "@pi-cli-subagent/test-fixtures/make-world";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import { describe, expect, it } from "vitest";
import { makeHost } from "../src/host.ts";
import { findFiles } from "../src/policy/find-files.ts";
import { makePolicy } from "../src/policy/index.ts";
import { confined, inWorld, policyOf, shadow, unguarded } from "./support/harness.ts";

/** From the world's root, without our own records, which are always there. */
const hiddenIn = async (world: World, spec?: Partial<PolicySpec>): Promise<ReadonlyArray<string>> =>
  (await policyOf(world, spec)).hidden
    .map(({ path }) => relative(world.root, path))
    .filter((path) => !path.startsWith("..") && !path.includes("state/subagent"))
    .sort();

describe("a policy", () => {
  it("has real paths for a subfolder that is reached through a link", async () => {
    const world = testWorld({ "src/a.ts": "" });
    symlinkSync(join(world.repo, "src"), join(world.home, "link"));
    const gitDirs = [join(world.repo, ".git")];
    expect(await policyOf(world, { cwd: "~/link" })).toMatchObject({
      mode: "read-only",
      cwd: join(world.repo, "src"),
      root: world.repo,
      gitDirs,
      readOnly: [world.repo, ...gitDirs],
      writable: [],
    });
  });

  it("hides the logins that programs on macOS keep under ~/Library, and nothing beside them", async () => {
    const world = testWorld();
    const support = ["sops/age/keys.txt", "doctl/config.yaml", "glab-cli/config.yml", "pypoetry/auth.toml"];
    const preferences = ["pnpm/rc", "pnpm/auth.ini", ".wrangler/config/default.toml", "helm/repositories.yaml"];
    const secrets = [
      ...support.map((name) => join(world.home, "Library/Application Support", name)),
      ...preferences.map((name) => join(world.home, "Library/Preferences", name)),
    ];
    const toolchain = join(world.home, "Library/Application Support/pypoetry/venv/bin/poetry");
    world.write(Object.fromEntries([...secrets, toolchain].map((path) => [path, ""])));
    const { hidden } = await Effect.runPromise(makePolicy(makeHost(world.env, "darwin"), { cwd: world.repo }));
    const isReadable = (file: string) => !hidden.some(({ path }) => file.startsWith(path));
    expect([...secrets, toolchain].filter(isReadable)).toEqual([toolchain]);
  });

  it("knows both git folders of a linked worktree, and hides the main tree's secrets", async () => {
    const world = testWorld();
    const cwd = join(world.root, "linked");
    world.git("worktree", "add", "-q", cwd);
    world.write({ ".env": "secret" });
    const { gitDirs } = await policyOf(world, { cwd });
    expect(gitDirs).toEqual([join(world.repo, ".git/worktrees/linked"), join(world.repo, ".git")]);
    expect(await hiddenIn(world, { cwd })).toEqual(["repo/.env"]);
  });

  it.each<[string, Partial<PolicySpec>, RegExp]>([
    ["a missing folder", { cwd: "~/absent" }, /There is no folder/],
    ["a file as an added folder", { addDirs: ["README.md"] }, /is not a folder/],
    ["a hidden folder as its own", { cwd: "~/.ssh" }, /is hidden from it/],
    ["a hidden folder as an added one", { addDirs: ["~/.ssh"] }, /is hidden from it/],
    ["to hide the folder that it works in", { denyRead: ["."] }, /is hidden from it/],
    ["the user's own tree as a worktree", { worktree: { path: ".", origin: "." } }, /must not hold/],
  ])("refuses %s", async (_, spec, message) => {
    const world = testWorld();
    world.write({ "~/.ssh/id": "key" });
    await expect(policyOf(world, spec)).rejects.toThrow(message);
  });
});

describe("the hidden list", () => {
  it("has credentials at their usual places, where variables move them, and where links lead", async () => {
    const world = testWorld();
    const files = [
      ".claude/.credentials.json",
      ".config/subagent/config.json",
      ".npmrc",
      "k1",
      "k2",
      "moved/settings.json",
    ];
    const all = [...files, ".aws/config", "dotfiles/key", "notes.txt", ".claude/CLAUDE.md"];
    world.write(Object.fromEntries(all.map((name) => [`~/${name}`, "x"])));
    symlinkSync("../dotfiles/key", join(world.home, ".aws/credentials"));
    symlinkSync("/dev/null", join(world.home, ".bash_history"));
    Object.assign(world.env, {
      CLAUDE_CONFIG_DIR: join(world.home, "moved"),
      KUBECONFIG: `${world.home}/k1:${world.home}/k2`,
    });
    expect(await hiddenIn(world)).toEqual([...files, ".aws", "dotfiles/key"].map((name) => `home/${name}`).sort());
  });

  it("has untracked and ignored .env files at any depth, and no tracked one", async () => {
    const world = testWorld({ ".env.example": "", "test/.env": "", ".gitignore": "ignored/\n" });
    world.write({ ".env": "", "a/b/c/d/e/f/g/h/.env.local": "", "ignored/deep/.envrc": "", "../.env": "" });
    world.write({ "py/.env/pyvenv.cfg": "", "node_modules/x/y/.env": "" });
    expect(await hiddenIn(world)).toEqual([
      ".env",
      "repo/.env",
      "repo/a/b/c/d/e/f/g/h/.env.local",
      "repo/ignored/deep/.envrc",
    ]);
  });

  it("asks each nested repository what it tracks, and searches added folders outside git", async () => {
    const world = testWorld();
    world.write({ "inner/.env.example": "", "inner/.env": "", "../plain/sub/.env": "" });
    unguarded(world, "cd inner && git init -q && git add .env.example");
    expect(await hiddenIn(world, { addDirs: ["../plain"] })).toEqual(["plain/sub/.env", "repo/inner/.env"]);
  });

  it("follows the user's .env link, but lets no committed one choose what is masked", async () => {
    const world = testWorld();
    world.write({ "~/vault/project": "", "~/tool": "" });
    symlinkSync(join(world.home, "tool"), join(world.repo, ".env.hostile"));
    world.commit({});
    symlinkSync(join(world.home, "vault/project"), join(world.repo, ".env"));
    expect(await hiddenIn(world)).toEqual(["home/vault/project"]);
  });

  it("has start-up files that a repository of dotfiles tracks, unless the run is in that repository", async () => {
    const world = testWorld();
    world.write({ "~/dotfiles/bashrc": "export KEY=secret" });
    unguarded(world, "cd ~/dotfiles && git init -q && git add bashrc && ln -s dotfiles/bashrc ~/.bashrc");
    expect(await hiddenIn(world)).toEqual(["home/dotfiles/bashrc"]);
    expect(await hiddenIn(world, { cwd: "~/dotfiles" })).toEqual([]);
  });

  it("has a denied submodule", async () => {
    const world = testWorld();
    world.git("clone", "-q", ".", "sub");
    world.commit({});
    expect(await hiddenIn(world, { denyRead: ["sub"] })).toEqual(["repo/sub"]);
  });

  it("notices that a file is no longer tracked", async () => {
    const world = testWorld({ ".env": "" });
    expect(await hiddenIn(world)).toEqual([]);
    world.git("rm", "-q", "--cached", ".env");
    expect(await hiddenIn(world)).toEqual(["repo/.env"]);
  });

  it("hides more, not less, when git fails", async () => {
    const world = testWorld({ ".env.example": "" });
    shadow(world, "git", "exit 128");
    expect(await hiddenIn(world)).toEqual(["repo/.env.example"]);
  });

  it("has denied paths by ~, through links, and none inside another", async () => {
    const world = testWorld();
    world.write({ "~/diary/a": "", "~/real": "", "out/.env": "" });
    symlinkSync(join(world.home, "real"), join(world.repo, "link"));
    const denyRead = ["~/diary", "~/diary/a", "link", "out"];
    expect(await hiddenIn(world, { denyRead })).toEqual(["home/diary", "home/real", "repo/out"]);
  });

  it("leaves denied files that git tracks readable, hides those beside them, and says so", async () => {
    const world = testWorld({ "a.txt": "", "keys/README": "" });
    world.write({ "keys/private": "", "keys/more/private": "" });
    const denyRead = ["a.txt", "keys", "*.pem"];
    expect(await hiddenIn(world, { denyRead })).toEqual(["repo/keys/more", "repo/keys/private"]);
    expect((await policyOf(world, { denyRead })).warnings.map(({ message }) => message)).toEqual([
      expect.stringMatching(/^a.txt stays readable/),
      expect.stringMatching(/^The tracked files in keys stay readable/),
      expect.stringMatching(/^\*.pem does not exist/),
    ]);
  });

  it("hides a relative denied path in the user's tree too, in write mode", async () => {
    const world = testWorld();
    const path = join(world.root, "tree");
    world.git("worktree", "add", "-q", path);
    world.write({ "key.pem": "" });
    const spec = { cwd: path, worktree: { path, origin: world.repo }, denyRead: ["key.pem"] };
    expect(await hiddenIn(world, spec)).toEqual(["repo/key.pem"]);
  });

  it.each<[Record<string, string>, string[]]>([
    [{ "README.md": "" }, ["**/.env", "**/.env.*"]],
    [{ "web/.env.example": "" }, ["**/.env", "**/.env.local", "**/.env.*.local", "**/.env.production"]],
    [{ ".env": "", "a/.env.test.local": "" }, ["**/.env.local", "**/.env.production"]],
  ])("has no glob that matches a file of %j", async (tracked, globs) => {
    expect((await policyOf(testWorld(tracked))).hiddenGlobs).toEqual(globs);
  });

  it("says so when a tree is too large to search, having looked at shallow folders first", async () => {
    const world = testWorld();
    world.write({ "a/b/c/.env": "", "z/.env": "" });
    const { files, warnings } = await Effect.runPromise(findFiles([world.repo], 3));
    expect(files).toEqual([join(world.repo, "z/.env")]);
    expect(warnings[0]?.message).toMatch(/stopped after 3 folders/);
  });
});

describe("reading for the agent", () => {
  const read = (world: World, path: string, maxBytes = 100): Promise<string> =>
    inWorld(world, (sandbox) =>
      sandbox.policy({ cwd: world.repo }).pipe(
        Effect.flatMap((policy) => sandbox.read(policy, path, maxBytes)),
        Effect.match({ onSuccess: (bytes) => Buffer.from(bytes).toString(), onFailure: ({ message }) => message }),
      ),
    );

  it("refuses a secret by any name", async () => {
    const world = testWorld({ ".env.example": "example" });
    world.write({ ".env": "secret", "~/.ssh/id": "secret", "~/other/.env": "secret" });
    symlinkSync(join(world.home, ".ssh"), join(world.repo, "keys"));
    linkSync(join(world.repo, ".env"), join(world.repo, "hard"));
    world.git("remote", "add", "origin", "https://ada:secret@example.invalid/x");
    for (const path of [".env", "keys/id", "hard", "../home/other/.env", "/proc/self/environ", ".git/config"]) {
      expect(await read(world, path)).toBe(`Cannot read ${path}: it is hidden from agents.`);
    }
    expect(await read(world, ".env.example")).toBe("example");
  });

  it("names what is wrong with a missing file, a folder, a pipe and a large file", async () => {
    const world = testWorld({ "src/big": "12345" });
    unguarded(world, "mkfifo pipe");
    expect(await read(world, "absent")).toBe("Cannot read absent: no such file or directory.");
    expect(await read(world, "src")).toMatch(/it is a folder/);
    expect(await read(world, "pipe")).toMatch(/not a regular file/);
    expect(await read(world, "src/big", 4)).toMatch(/it has 5 bytes, and the limit is 4/);
    expect(await read(world, "src/big", 5)).toBe("12345");
  });
});

describe("conventions", () => {
  const conventions = (world: World, cwd = world.repo) =>
    inWorld(world, (sandbox) => Effect.flatMap(sandbox.policy({ cwd }), sandbox.conventions));

  it("come from the root down to the folder, each text once", async () => {
    const world = testWorld({
      "AGENTS.md": "root",
      "a/b/CLAUDE.md": "deep",
      "a/AGENTS.md": "root\n",
      "c/AGENTS.md": "no",
    });
    symlinkSync("AGENTS.md", join(world.repo, "CLAUDE.md"));
    expect(await conventions(world, join(world.repo, "a/b"))).toEqual([
      { name: "AGENTS.md", text: "root" },
      { name: "a/b/CLAUDE.md", text: "deep" },
    ]);
  });

  it("never follow a link out of the repository, into .git or to a secret", async () => {
    const world = testWorld();
    world.write({ "~/notes": "private", ".env": "secret" });
    const link = join(world.repo, "AGENTS.md");
    mkdirSync(join(world.repo, "CLAUDE.md"));
    for (const target of ["../home/notes", ".env", ".git/config"]) {
      symlinkSync(target, link);
      expect(await conventions(world)).toEqual([]);
      rmSync(link);
    }
  });

  it("include imports and rules, under the same guards", async () => {
    const world = testWorld({
      "CLAUDE.md": "@docs/RULES.md, @.env @node_modules/p/q/.env @../home/notes @.git/config\n```\n@docs/no.md\n```",
      "docs/RULES.md": "@my\\ notes.md#top @../CLAUDE.md",
      "docs/my notes.md": "notes",
      "docs/no.md": "no",
      ".claude/rules/deep/a.md": "rule",
      "a/CLAUDE.md": "@RULES.md",
      "a/b/CLAUDE.md": "@RULES.md",
      "a/b/RULES.md": "inner",
    });
    world.write({ "~/notes": "private", "~/rules/x.md": "private", ".env": "secret", "node_modules/p/q/.env": "s" });
    mkdirSync(join(world.repo, "a/.claude"));
    symlinkSync(join(world.home, "rules"), join(world.repo, "a/.claude/rules"));
    expect((await conventions(world, join(world.repo, "a/b"))).map(({ name }) => name)).toEqual([
      ...["CLAUDE.md", "a/CLAUDE.md", "docs/RULES.md", "a/b/RULES.md", "docs/my notes.md", ".claude/rules/deep/a.md"],
    ]);
  });

  it("are cut between characters, with a marker", async () => {
    const [document] = await conventions(testWorld({ "AGENTS.md": "€".repeat(20_000) }));
    expect(document?.text).toMatch(/^€{10922}\n\[Cut after 32768 of 60000 bytes\. Read AGENTS\.md for the rest\.]$/);
  });
});

it("shows of Maven's settings only the local repository and the names of mirrors, unless they are denied", async () => {
  const world = testWorld();
  const mirror = "<mirror><id>company</id><url>https://ada:sentinel@mirror.invalid</url></mirror>";
  const server = "<server><id>sentinel-id</id><password>sentinel</password></server>";
  const local = "<localRepository>/data/m2</localRepository>";
  world.write({ "~/.m2/settings.xml": `\ufeff<settings>\r\n${local}${server}${mirror}</settings>` });
  const read = "cat ~/.m2/settings.xml";
  const seen = await confined(world, read);
  expect(seen).toMatch(/\/data\/m2.*<repository><id>company</s);
  expect(seen).not.toContain("sentinel");
  expect(await confined(world, read, { denyRead: ["~/.m2/settings.xml"] })).toBe("<settings/>\n");
});
