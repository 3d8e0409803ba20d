// What the shell and the machine do to a call: a full disk, a read-only home, Ctrl-Z.
import { execFile } from "node:child_process";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { built } from "@pi-cli-subagent/test-fixtures/builds";
import { cli, configure, startCli } from "@pi-cli-subagent/test-fixtures/cli";
import { namesIn, until } from "@pi-cli-subagent/test-fixtures/descendants";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { describe, expect, it } from "vitest";

const setUp = () => {
  const world = testWorld();
  configure(world);
  return world;
};

/** Runs a line of shell in a mount namespace of its own, where `"$@"` is the command with these arguments. */
const shell = (world, line, ...args) =>
  new Promise<{ code: unknown; stderr: string }>((resolve) => {
    const command = ["-Urm", "sh", "-c", line, "sh", process.execPath, built("cli"), ...args];
    execFile("unshare", command, { cwd: world.repo, env: world.env }, (error, _stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stderr }),
    ).stdin?.end();
  });

describe("output that cannot be written", () => {
  const INCOMPLETE = { code: 1, stderr: expect.stringMatching(/The output is incomplete: .*ENOSPC/) };

  it.each(["--version", "run stand-in Task.", "run stand-in Task. --events", "doctor stand-in"])(
    "is an error: %s",
    async (line) => {
      expect(await shell(setUp(), '"$@" > /dev/full', ...line.split(" "))).toEqual(INCOMPLETE);
    },
  );

  it("is an error when the disk takes only the start of a patch", async () => {
    const world = setUp();
    const task = script(`fs.writeFileSync("long.txt", "line\\n".repeat(20_000)); await done("ok")`);
    const [run] = (await cli(world, ["implement", "stand-in", task, "--json"])).lines();
    const onDisk = (size) => `mkdir -p ../out && mount -t tmpfs -o size=${size} none ../out && "$@" > ../out/patch`;
    expect(await shell(world, onDisk("16k"), "diff", run.id)).toEqual(INCOMPLETE);
    expect(await shell(world, onDisk("1m"), "diff", run.id)).toMatchObject({ code: 0 });
  });
});

it.each([
  ["run", "stand-in", "Task."],
  ["implement", "stand-in", "Task."],
  ["review", "stand-in"],
])("names a read-only home as that, in %s", async (...args) => {
  const world = setUp();
  world.write({ "README.md": "Changed.\n" });
  const { stderr } = await shell(world, 'mount --bind -o ro "$HOME" "$HOME" && "$@"', ...args);
  expect(stderr).toContain("read-only file system");
  expect(stderr).not.toContain("ENOENT");
});

describe("a host that is stopped", () => {
  const isAgentRunning = (world) => namesIn(world.repo).some((name) => name.includes("stand-in.mjs"));
  const stopped = async (code, ...flags) => {
    const world = setUp();
    const task = script(`await say("waiting"); while (!fs.existsSync("go")) await sleep(20); ${code}`);
    const host = startCli(world, ["run", "stand-in", task, "--events", ...flags]);
    await until(() => host.output().includes('"text":"waiting"'));
    host.process.kill("SIGSTOP");
    const outcome = async () => {
      host.process.kill("SIGCONT");
      return (await host.result).lines<{ outcome: unknown }>().at(-1)?.outcome;
    };
    return { world, outcome, id: JSON.parse(host.output().split("\n")[0] ?? "").runId };
  };

  it("past a limit judges by what the agent did meanwhile", async () => {
    const hosts = [
      await stopped("await done('In time.')", "--timeout", "8s"),
      await stopped("await done('In time.')", "--idle-timeout", "8s"),
      await stopped("await hang()", "--timeout", "8s"),
    ];
    for (const { world } of hosts) world.write({ go: "" });
    await new Promise((resolve) => setTimeout(resolve, 10_000));
    expect(await Promise.all(hosts.map(({ outcome }) => outcome()))).toMatchObject([
      { status: "succeeded", text: "In time." },
      { status: "succeeded", text: "In time." },
      { failure: { kind: "timeout" } },
    ]);
  });

  it("cannot cancel, and `cancel` says so and returns", async () => {
    const { world, outcome, id } = await stopped("");
    expect(await cli(world, ["cancel", id])).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/has not yet.* is stopped.*kill -CONT \d+/),
    });
    expect(await outcome()).toMatchObject({ status: "cancelled" });
    expect(isAgentRunning(world)).toBe(false);
  });
});

it("reads, cancels and applies runs whatever is wrong with the settings", async () => {
  const world = setUp();
  const task = script(`fs.writeFileSync("new.txt", "kept"); await say("waiting"); await hang()`);
  const host = startCli(world, ["implement", "stand-in", task, "--events"]);
  await until(() => host.output().includes('"text":"waiting"'));
  const id = JSON.parse(host.output().split("\n")[0] ?? "").runId;
  world.write({ "~/.config/subagent/config.json": '{ "timeot": ' });
  expect(await cli(world, ["cancel", id])).toMatchObject({ code: 0, stdout: `${id} cancelled\n` });
  for (const args of [["list"], ["show", id], ["logs", id], ["diff", id], ["apply", id], ["discard", id]]) {
    expect([args, (await cli(world, args)).code]).toEqual([args, 0]);
  }
  expect(existsSync(join(world.repo, "new.txt"))).toBe(true);
  expect((await cli(world, ["run", "stand-in", "Task."])).code).toBe(2);
});

it("discards the worktree of a fix whose stored result is damaged", async () => {
  const world = setUp();
  world.write({ "new.txt": "wrong\n" });
  const findings = [{ file: "new.txt", line: 1, severity: "high", title: "Wrong", detail: "It is wrong." }];
  const focus = script(`await done(${JSON.stringify(JSON.stringify({ summary: "", findings }))})`);
  const fixed = await cli(world, ["fix", "stand-in", "--reviewers", "stand-in", "--focus", focus, "--json"]);
  const { groupId } = JSON.parse(fixed.stdout);
  const state = join(world.home, ".local/state/subagent");
  expect(readdirSync(join(state, "worktrees"))).toHaveLength(1);
  writeFileSync(join(state, "jobs", groupId, "fix.json"), "{");
  expect((await cli(world, ["show", groupId])).code).toBe(1);
  expect(await cli(world, ["discard", groupId])).toMatchObject({ code: 0 });
  expect(readdirSync(join(state, "worktrees"))).toEqual([]);
});

it.each([
  [["run", "why?"], "open", /The agent is missing.*Usage: subagent run AGENTS/s],
  [["implement", "fix the parser"], "open", /The agent is missing/],
  [["resume", "and the lexer"], "open", /The run to resume is missing/],
  [["run", "why"], "", /no agent named "why"/],
])("says that %j names no agent, and not that its task is empty", async (args, input, message) => {
  expect(await cli(setUp(), args, { input })).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
});
