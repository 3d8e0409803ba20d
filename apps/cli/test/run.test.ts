import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { promisify } from "node:util";
import { claude } from "@pi-cli-subagent/adapter-claude";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { built } from "@pi-cli-subagent/test-fixtures/builds";
import { cli, configure, STAND_IN_PLUGIN, startCli } from "@pi-cli-subagent/test-fixtures/cli";
import { runningIn, until } from "@pi-cli-subagent/test-fixtures/descendants";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { describe, expect, it } from "vitest";

const setUp = (settings) => {
  const world = testWorld();
  configure(world, settings);
  return world;
};
const run = (code, ...flags) => ["run", "stand-in", script(code), ...flags];
const shell = (world, line, ...args) =>
  promisify(execFile)("bash", ["-c", line, "bash", process.execPath, built("cli"), ...args], {
    cwd: world.repo,
    env: world.env,
  });
const TOOL = `await emit({ type: "tool", id: "1", name: "sh", kind: "command", status: "started", input: "git diff" });`;
const STALL = `await say("partial"); ${TOOL} await hang()`;

it.each([codex, claude])("answers through the real $name, against a scripted model", async (adapter) => {
  const world = testWorld();
  const model = await scriptAgent(world, adapter, [{ shell: "cat README.md" }, "It is a sample."]);
  const { code, stdout, stderr } = await cli(world, ["run", adapter.name, "What is this?"]);
  expect({ code, stdout }).toEqual({ code: 0, stdout: "It is a sample.\n" });
  expect(stderr).toMatch(/cat README.md.*\d+ in.*\d+ out/s);
  expect(JSON.stringify(model.requests.at(-1).toolResults)).toContain("# Sample");
});

describe("output", () => {
  it("is one outcome with --json, and every event with --events", async () => {
    const world = setUp();
    const json = await cli(world, run(`${TOOL} await done("a\\u009b\\x1b")`, "--json"));
    expect(json.lines()).toMatchObject([{ version: 1, status: "succeeded", text: "a\u009b\x1b" }]);
    expect(json.stdout.trimEnd()).not.toMatch(/\p{Cc}/u);
    const events = (await cli(world, run(`${TOOL} await done("a")`, "--events"))).lines();
    expect(events.map(({ type }) => type).filter((type) => type !== "notice")).toEqual([
      "started",
      "tool",
      "finished",
      "outcome",
    ]);
  });

  it("keeps a failure's partial answer on standard output, and its cause on standard error", async () => {
    const result = await cli(setUp(), run(`await say("partial"); await fail("rate-limited", "resets at five")`));
    expect(result).toMatchObject({
      code: 1,
      stdout: "partial\n",
      stderr: expect.stringContaining("rate-limited: resets at five"),
    });
  });

  it("is an outcome also for an agent that is not installed", async () => {
    const result = await cli(setUp({ agents: { codex: { command: "/no/codex" } } }), [
      "run",
      "codex",
      "Hello",
      "--json",
    ]);
    expect([result.code, result.lines()[0].failure.kind]).toEqual([1, "agent-not-found"]);
  });

  it("stays clean when a plugin prints, throws later and leaves a timer", async () => {
    const world = setUp();
    world.write({
      "~/noisy.mjs": `console.log("hello"); setInterval(() => {}, 1000); Promise.reject(new Error("stray"));
        export default { apiVersion: 1, name: "noisy", adapters: [] };`,
    });
    configure(world, { plugins: [`${world.home}/noisy.mjs`, STAND_IN_PLUGIN] });
    const result = await cli(world, run("await done('ok')", "--json"));
    expect([result.code, result.lines().length]).toEqual([0, 1]);
  });

  it("ends the run quietly when its reader goes away", async () => {
    const world = setUp();
    const { stdout, stderr } = await shell(
      world,
      `"$@" </dev/null | head -n 1; echo "exit \${PIPESTATUS[0]}"`,
      ...run("for (;;) await say('more')", "--events"),
    );
    expect([stdout.split("\n").at(-2), stderr, runningIn(world.repo)]).toEqual(["exit 141", "", []]);
  });

  it("arrives whole through a pipe that is read late", async () => {
    const { stdout } = await shell(setUp(), `"$@" | { sleep 1; wc -c; }`, ...run("await done('x'.repeat(3e6))"));
    expect(stdout.trim()).toBe("3000001");
  });
});

describe("on a terminal", () => {
  const onTerminal = async (env) => {
    const world = setUp();
    const hostile = "\\x1b]0;title\\x07\\x1b[2J\\x9b2J";
    world.write({
      task: script(
        `${TOOL.replace("git diff", `git diff${hostile}`)} await sleep(500); await done("answer${hostile}")`,
      ),
    });
    Object.assign(world.env, { TERM: "xterm", ...env });
    return (await shell(world, `script -qec "'$1' '$2' run stand-in --task-file task" /dev/null </dev/null`)).stdout;
  };

  it("shows the current tool, then the answer, in colour and with none of the agent's controls", async () => {
    const screen = await onTerminal({});
    expect(screen).toMatch(/stand-in.*\ds.*\$ git diff.*answer.*run [0-9a-f]{12}/s);
    expect(screen).toContain("\x1b[32m");
    for (const control of ["\x1b]", "\x07", "\x1b[2J", "\x9b"]) expect(screen).not.toContain(control);
  });

  it("has no colour under NO_COLOR", async () => {
    expect(await onTerminal({ NO_COLOR: "1" })).not.toMatch(/\[\d+m/);
  });
});

describe("the task", () => {
  const ECHO = script("await done(prompt)");

  it("comes from standard input or a file, whole", async () => {
    const world = setUp();
    const task = ECHO + "é".repeat(200_000);
    world.write({ "task.md": Buffer.from(`\ufeff${task}`, "utf16le") });
    expect((await cli(world, ["run", "stand-in"], { input: task })).stdout).toContain(task);
    expect((await cli(world, ["run", "stand-in", "--task-file", "task.md"])).stdout).toContain(task);
  });

  it("may start with a dash, and an open pipe beside it gets a hint and no wait", async () => {
    const { stdout, stderr } = await cli(setUp(), ["run", "stand-in", `- first ${ECHO}`], { input: "open" });
    expect(stdout).toContain("- first");
    expect(stderr).toContain("--attach -");
  });

  it("takes attachments from standard input and from the shell's folder, whatever --cwd says", async () => {
    const world = setUp();
    world.write({ "~/note.txt": "from a file" });
    const args = [
      "run",
      "stand-in",
      ECHO,
      "--attach",
      "-",
      "--attach",
      "note.txt",
      "--cwd",
      world.repo,
      "--focus",
      "the lock",
    ];
    expect((await cli(world, args, { cwd: world.home, input: "from a pipe" })).stdout).toMatch(
      /the lock.*from a pipe.*from a file/s,
    );
  });
});

describe("the guards' flags", () => {
  it("pass and hide what they name, on top of the settings", async () => {
    const world = setUp({ passEnv: ["ONE"], denyRead: ["one.txt"] });
    world.write({ "~/.config/subagent/one.txt": "secret", "~/two.txt": "secret", "~/three.txt": "open" });
    const code = `await done(sh("echo $ONE $TWO $THREE; cat ~/.config/subagent/one.txt ~/two.txt ~/three.txt 2>/dev/null"))`;
    const env = { ONE: "1", TWO: "2", THREE: "3" };
    expect((await cli(world, run(code, "--pass-env", "TWO", "--deny-read", "~/two.txt"), { env })).stdout).toBe(
      "1 2\nopen\n",
    );
  });

  it("force a containment tier, or refuse it", async () => {
    const world = setUp();
    const tier = async (name) =>
      (await cli(world, run("await done('ok')", "--json", "--containment", name))).lines()[0];
    expect(await tier("subreaper")).toMatchObject({ status: "succeeded", containment: "subreaper" });
    expect(await tier("job-object")).toMatchObject({ failure: { kind: "guard-unavailable" }, containment: null });
  });
});

describe("an ending", () => {
  it.each(["--timeout", "--idle-timeout"])("by %s exits 124", async (flag) => {
    const result = await cli(setUp(), run(STALL, flag, "300ms", "--json"));
    expect([result.code, result.lines()[0].failure.kind]).toEqual([124, "timeout"]);
  });

  it.each([
    ["SIGINT", 130],
    ["SIGTERM", 143],
    ["SIGHUP", 129],
  ])("by %s exits %i, after cleanup and with the outcome", async (signal, code) => {
    const world = setUp();
    const running = startCli(world, run(STALL));
    await until(() => running.output().includes("git diff"));
    running.process.kill(signal);
    expect(await running.result).toMatchObject({
      code,
      stdout: "partial\n",
      stderr: expect.stringContaining("cancelled"),
    });
    expect(runningIn(world.repo)).toEqual([]);
  });

  it("by a second Ctrl-C still cleans up after an agent that is deaf to TERM", async () => {
    const world = setUp();
    const running = startCli(world, run(`process.on("SIGTERM", () => say("deaf")); ${STALL}`, "--events"));
    await until(() => running.output().includes("git diff"));
    running.process.kill("SIGINT");
    await until(() => running.output().includes('"deaf"'));
    running.process.kill("SIGINT");
    const result = await running.result;
    expect([result.code, result.lines().at(-1).outcome.status]).toEqual([130, "cancelled"]);
    expect(runningIn(world.repo)).toEqual([]);
    expect(readdirSync(world.tmp, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())).toEqual(
      [],
    );
  });
});
