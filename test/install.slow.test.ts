import { spawn } from "node:child_process";
import { existsSync, globSync, mkdirSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Installer, makeInstaller, runProgram, succeeded } from "@pi-cli-subagent/test-fixtures/installer";
import { GUARDED_ANSWER, mainJob } from "@pi-cli-subagent/test-fixtures/main-job";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import piPlugin from "../examples/plugin/index.js";

vi.setConfig({ testTimeout: 900_000, hookTimeout: 900_000 });

let clone: Installer;
beforeAll(() => {
  clone = makeInstaller();
});
afterAll(() => clone.dispose());

const agentClisIn = (folder: string): string[] =>
  globSync(["node_modules/.pnpm/*", "node_modules/{*,@*/*}"], { cwd: folder }).filter((name) =>
    /codex|claude|gemini|opencode|copilot|pi-coding-agent/.test(name),
  );

const expectMainJob = async (subagent: string, node: string): Promise<void> => {
  const { repo: cwd, env } = await mainJob();
  env.PATH = [dirname(node), env.PATH].join(delimiter);
  const answer = await succeeded(runProgram([subagent, "run", "codex", "Look around."], { cwd, env }));
  expect(answer).toBe(`${GUARDED_ANSWER}\n`);
};

describe("a fresh clone, after npm run build", () => {
  beforeAll(async () => {
    expect(await clone.npm(clone.repo, "run", "build")).toBe("");
  });

  it("holds no agent CLI, and nothing to commit", () => {
    expect(agentClisIn(clone.repo)).toEqual([]);
    expect(clone.git("status", "--porcelain")).toBe("");
  });

  it("runs npm start in the caller's folder, on a piped task, with only JSON on standard output", async () => {
    const { repo: cwd, env, model } = await mainJob();
    const start = [clone.plainNpm, "--prefix", clone.repo, "start", "--", "run", "codex", "--json"];
    const stdout = await succeeded(runProgram(start, { cwd, env, input: "A piped task, é." }));
    expect(JSON.parse(stdout)).toMatchObject({ cwd, text: GUARDED_ANSWER });
    expect(model.requests[0]?.prompt).toContain("A piped task, é.");
    expect((await runProgram([...start, "--no-such-flag"], { cwd, env })).code).toBe(2);
  });

  it("builds again for npm start after an edit", async () => {
    const manifest = readFileSync(join(clone.repo, "package.json"), "utf8");
    onTestFinished(() => clone.write({ "package.json": manifest }));
    clone.write({ "package.json": manifest.replace(/"version": ".*"/, '"version": "9.9.9"') });
    expect(await clone.npm(clone.repo, "start", "--", "--version")).toBe("9.9.9\n");
  });
});

describe("the tarball", () => {
  let subagent: string;
  let installed: string;
  beforeAll(async () => {
    const prefix = join(clone.root, "from-tarball");
    const name = (await clone.npm(clone.repo, "pack", "--pack-destination", clone.tmp)).trim();
    await clone.npm(clone.tmp, "install", "--global", "--prefix", prefix, `./${name}`);
    [subagent, installed] = [join(prefix, "bin/subagent"), join(prefix, "lib/node_modules/pi-cli-subagent")];
  });

  it("runs the main job on the oldest Node that it supports", async () => {
    await expectMainJob(subagent, await clone.node("20.19.0"));
  });

  it("brings koffi and no other package", () => {
    expect(readdirSync(join(installed, "node_modules")).filter((name) => !/koffi|koromix/.test(name))).toEqual([]);
  });

  it("carries its own licence, and those of what it bundles", () => {
    expect(readFileSync(join(installed, "LICENSE"), "utf8")).toContain("MIT License");
    for (const app of readdirSync(join(installed, "apps"))) {
      const notices = readFileSync(join(installed, "apps", app, "dist/THIRD-PARTY-NOTICES.txt"), "utf8");
      expect(notices).toMatch(/^effect \S+ \(MIT\)\n\nMIT License\n\nCopyright/m);
    }
  });

  it.each(["14.21.3", "18.20.8", "20.18.3"])("says in one line that Node %s is too old", async (version) => {
    const node = await clone.node(version);
    const stderr = `subagent needs Node 20.19 or later, and this is Node ${version}.\n`;
    for (const entry of [
      [subagent, "doctor"],
      ["scripts/run.mjs", "test"],
    ]) {
      const ran = await runProgram([node, ...entry], { cwd: clone.repo, env: clone.env });
      expect(ran).toEqual({ code: 1, stdout: "", stderr });
    }
  });
});

it("installs from a git URL, and runs the main job", async () => {
  const prefix = join(clone.root, "from-git");
  await clone.npm(clone.tmp, "install", "--global", "--prefix", prefix, `git+${pathToFileURL(clone.repo)}`);
  const subagent = join(prefix, "bin/subagent");
  expect(realpathSync(subagent)).toContain(prefix);
  expect(agentClisIn(join(prefix, "lib/node_modules/pi-cli-subagent"))).toEqual([]);
  await expectMainJob(subagent, process.execPath);
});

describe("pi install", () => {
  /** Installs into a throw-away Pi, whose scripted model then hands the main job to Codex. Gives Pi's folder. */
  const expectPiDispatches = async (source: string): Promise<string> => {
    const world = await mainJob();
    const { repo: cwd, env } = world;
    env.PI_TELEMETRY = "0";
    const { model = "" } = await scriptAgent(world, piPlugin.adapters[0], ({ toolResults: [result] }) =>
      result === undefined ? { tool: "dispatch", input: { agent: "codex", task: "Look around." } } : result,
    );
    await succeeded(runProgram(["pi", "install", source], { cwd, env: { ...env, PATH: `${clone.bin}:${env.PATH}` } }));
    const answer = await succeeded(runProgram(["pi", "--offline", "--model", model, "--print", "Go."], { cwd, env }));
    expect(answer).toContain(GUARDED_ANSWER);
    return join(world.home, ".pi");
  };

  /** Serves the clone on loopback, one `git daemon` for each connection. Pi takes no file URL. */
  const serveClone = async (): Promise<string> => {
    const base = join(clone.root, "served");
    mkdirSync(base);
    clone.git("clone", "--quiet", "--bare", ".", join(base, "owner/subagent.git"));
    const server = createServer({ pauseOnConnect: true }, (socket) => {
      const args = ["daemon", "--inetd", "--export-all", `--base-path=${base}`];
      spawn("git", args, { env: clone.env, stdio: [socket, socket, "ignore"] }).once("exit", () => socket.destroy());
    });
    onTestFinished(() => void server.close());
    await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
    return `git://127.0.0.1:${(server.address() as { port: number }).port}/owner/subagent.git`;
  };

  it("takes a built clone", async () => {
    await clone.npm(clone.repo, "run", "build");
    await expectPiDispatches(clone.repo);
  });

  it("clones and builds from git, with no agent CLI", async () => {
    const folder = await expectPiDispatches(`git:${await serveClone()}`);
    const [cloned = "none"] = globSync("agent/git/*/owner/subagent", { cwd: folder });
    expect(existsSync(join(folder, cloned, "node_modules/.pnpm"))).toBe(true);
    expect(agentClisIn(join(folder, cloned))).toEqual([]);
  });
});
