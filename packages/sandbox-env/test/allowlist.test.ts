import { join } from "node:path";
import { productDirs } from "@pi-cli-subagent/sandbox-env/internal";
import { findExecutable, mergeVariables } from "@pi-cli-subagent/system";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import { describe, expect, it } from "vitest";
import { allowlist } from "../src/allowlist.ts";
import { makeHost } from "../src/host.ts";
import { confined, inWorld, policyOf, unguarded, writeProgram } from "./support/harness.ts";

describe("the environment", () => {
  it("holds the base and what was passed, and nothing else is in env or under /proc", async () => {
    const world = testWorld();
    Object.assign(world.env, { USER: "ada", PASSED: "wanted", GITHUB_TOKEN: "sentinel", CLAUDECODE: "sentinel" });
    const script = "env; cat /proc/[0-9]*/environ";
    expect(unguarded(world, "env")).toContain("sentinel");
    const seen = await confined(world, script, { passEnv: ["PASSED"], fence: "shared" });
    expect(seen).not.toContain("sentinel");
    expect(seen.split("\n")).toEqual(expect.arrayContaining(["USER=ada", "PASSED=wanted", `HOME=${world.home}`]));
  });

  it("holds what locates a toolchain, but no options, addresses or search paths for code", async () => {
    const world = testWorld();
    const located = { CARGO_HOME: join(world.home, "c"), JAVA_HOME: "/opt/jdk@17", PYENV_VERSION: "3.12.1" };
    const others = ["MAVEN_OPTS", "GOPROXY", "CARGO_REGISTRY_TOKEN", "MISE_GITHUB_TOKEN", "PYTHONPATH", "NODE_OPTIONS"];
    Object.assign(world.env, located, Object.fromEntries(others.map((name) => [name, "sentinel"])));
    world.env.UV_PYTHON = "https://ada:sentinel@mirror.invalid/python";
    world.write({ "~/c/credentials.toml": "sentinel" });
    const seen = await confined(world, 'env; cat "$CARGO_HOME/credentials.toml"');
    expect(seen).not.toContain("sentinel");
    for (const [name, value] of Object.entries(located)) expect(seen).toContain(`${name}=${value}\n`);
  });

  it("does not gain what a shell start-up file exports", async () => {
    const world = testWorld();
    world.write({ "~/.bashrc": "export A=sentinel-rc", "~/.profile": ". ~/.bashrc; export B=sentinel-profile" });
    const script = "bash -lc env";
    expect(unguarded(world, script)).toMatch(/sentinel-rc/);
    expect(await confined(world, script)).not.toContain("sentinel");
  });

  it("warns of a passed variable that is not set", async () => {
    const { warnings } = await policyOf(testWorld(), { passEnv: ["ABSENT", "LANG"] });
    expect(warnings).toEqual([{ kind: "pass-env", message: "ABSENT is not set, so it was not passed." }]);
  });

  it.each(["KEY=hunter2", "", "A B", "AWS_*"])("refuses %j as a name, and repeats no value", async (name) => {
    const world = testWorld();
    const error = await inWorld(world, ({ policy }) => Effect.flip(policy({ cwd: world.repo, passEnv: [name] })));
    expect(error.message).toMatch(/is not the name of a variable/);
    expect(error.message).not.toContain("hunter2");
  });

  it.each([
    ["http://ada:p%40ss@proxy:8080", "http://proxy:8080", ["p%40ss", "p@ss", btoa("ada:p@ss")]],
    ["ada:a@b#c@proxy:8080", "proxy:8080", ["a@b#c", btoa("ada:a@b#c")]],
    ["https://token@proxy", "https://proxy", ["token", btoa("token")]],
    ["http://proxy:8080", "http://proxy:8080", []],
  ])("gives the proxy %s to the agent, and %s to its commands", (address, bare, secrets) => {
    const list = allowlist(makeHost({ https_proxy: address }, "linux"), [], "/tmp/run");
    expect([list.env.https_proxy, list.commandEnv.https_proxy, list.secrets]).toEqual([address, bare, secrets]);
  });

  it("keeps a proxy's password from a command that has no network", async () => {
    const world = testWorld();
    world.env.HTTPS_PROXY = "http://ada:hunter2@proxy.invalid";
    expect(await confined(world, "echo $HTTPS_PROXY")).toContain("hunter2");
    expect(await confined(world, "echo $HTTPS_PROXY", { fence: "offline" })).toBe("http://proxy.invalid\n");
  });

  it("treats names as case-blind on Windows alone", () => {
    const env = { systemroot: "C:\\Windows", my_key: "value", Https_Proxy: "http://proxy" };
    const windows = allowlist(makeHost(env, "win32"), ["MY_KEY"], "T").env;
    expect(windows).toMatchObject({ SystemRoot: "C:\\Windows", MY_KEY: "value", TEMP: "T" });
    expect(Object.keys(windows).filter((name) => /https_proxy/i.test(name))).toHaveLength(1);
    expect(allowlist(makeHost(env, "linux"), ["MY_KEY"], "T").env).not.toHaveProperty("MY_KEY");
    expect(mergeVariables("win32", { PATH: "old" }, { Path: "new" })).toEqual({ Path: "new" });
  });
});

describe("nesting", () => {
  it("counts each run, and --pass-env cannot reset the count", async () => {
    const world = testWorld();
    expect(await confined(world, "echo $SUBAGENT_DEPTH")).toBe("1\n");
    world.env.SUBAGENT_DEPTH = "1";
    expect(await confined(world, "echo $SUBAGENT_DEPTH", { passEnv: ["SUBAGENT_DEPTH"] })).toBe("2\n");
  });

  it("refuses a run from inside two others", async () => {
    const world = testWorld();
    world.env.SUBAGENT_DEPTH = "2";
    await expect(policyOf(world)).rejects.toMatchObject({
      _tag: "InvalidRequest",
      message: expect.stringMatching(/may nest 2 deep/),
    });
  });
});

describe("finding programs", () => {
  it.each([".", "", "bin"])("never uses the PATH entry %j, and does not hand it on", async (entry) => {
    const world = testWorld();
    for (const folder of [".", "bin"]) writeProgram(join(world.repo, folder, "ls"), "echo planted");
    world.env.PATH = `${entry}:${world.env.PATH}`;
    expect(unguarded(world, "ls")).toBe("planted\n");
    expect(await confined(world, "ls")).toContain("README.md");
    expect(await inWorld(world, ({ which }) => which("ls"))).toMatch(/^\/(usr\/)?bin\/ls$/);
  });

  it("takes absolute paths and ~, and skips folders and files that cannot run", () => {
    const world = testWorld();
    const tool = writeProgram(join(world.home, "c/tool"), "true");
    world.write({ "~/a/tool/file": "", "~/b/tool": "" });
    const PATH = ["a", "b", "c"].map((name) => join(world.home, name)).join(":");
    const host = makeHost({ HOME: world.home, PATH }, "linux");
    const found = ["tool", tool, "~/c/tool", "c/tool", "absent"].map((name) => findExecutable(host, name));
    expect(found).toEqual([tool, tool, tool, undefined, undefined]);
  });

  it("follows PATHEXT on Windows, past npm's script without an ending", () => {
    const world = testWorld();
    const [, shim] = ["codex", "codex.cmd"].map((name) => writeProgram(join(world.home, name), "true"));
    const host = makeHost({ Path: `relative;"${world.home}"`, PathExt: ".EXE;.CMD" }, "win32");
    expect([findExecutable(host, "codex"), findExecutable(host, "codex.cmd")]).toEqual([shim, shim]);
  });
});

it("keeps our folders under an absolute XDG variable, and otherwise in the usual place", () => {
  const host = makeHost({ HOME: "/home/ada", XDG_STATE_HOME: "/state", XDG_CONFIG_HOME: "relative" }, "linux");
  expect(productDirs(host)).toEqual({
    config: "/home/ada/.config/subagent",
    state: "/state/subagent",
    cache: "/home/ada/.cache/subagent",
  });
});
