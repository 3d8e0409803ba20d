import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { currentOwner } from "@pi-cli-subagent/system";
import { built } from "@pi-cli-subagent/test-fixtures/builds";
import { cli, STAND_IN_PLUGIN, startCli } from "@pi-cli-subagent/test-fixtures/cli";
import {
  DESCENDANT_FILES,
  LEAVE_DESCENDANTS,
  runningIn,
  until,
  untilAllKindsRun,
} from "@pi-cli-subagent/test-fixtures/descendants";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { expect, it } from "vitest";
import { filesHolding, GATE, ownerOf, runsWorld, untilSaid } from "./runs-support.ts";

const start = async (world, code, ...flags) => {
  const result = await cli(world, ["run", "stand-in", script(code), "--background", ...flags]);
  expect(result).toMatchObject({ code: 0, stdout: expect.stringMatching(/^[\da-f]{12}\n$/) });
  return result.stdout.trim();
};
const shown = async (world, id) => (await cli(world, ["show", id, "--json"])).lines()[0];
/** A shell in a session of its own, as in a terminal. `subagent` is the built CLI. */
const shell = (world, line, ...args) =>
  spawn("bash", ["-c", `subagent() { "${process.execPath}" "${built("cli")}" "$@"; }; ${line}`, "bash", ...args], {
    cwd: world.repo,
    env: world.env,
    detached: true,
    stdio: ["ignore", "pipe", "ignore"],
  });

it("returns an id while the agent works, and any process can follow it and wait", async () => {
  const world = runsWorld();
  const id = await start(world, `${GATE} await done("the answer")`);
  const [logs, wait] = [startCli(world, ["logs", id, "--follow", "--json"]), startCli(world, ["wait", id])];
  await until(() => logs.output().includes("waiting"));
  expect(await shown(world, id)).toMatchObject({ status: "running", text: "waiting" });
  world.open();
  expect(await wait.result).toMatchObject({ code: 0, stdout: "the answer\n" });
  const events = (await logs.result).lines();
  expect(events.filter(({ type }) => type === "outcome")).toEqual([events.at(-1)]);
  expect(events.at(-1).outcome).toEqual(await shown(world, id));
});

it.each(["SIGHUP", "SIGKILL"])("survives %s to its caller's process group", async (signal) => {
  const world = runsWorld();
  const terminal = shell(world, `subagent run stand-in "$1" --background -q; sleep 600`, script(`${GATE} done("on")`));
  const id = String((await once(terminal.stdout, "data"))[0]).trim();
  await untilSaid(world, id, "waiting");
  process.kill(-terminal.pid, signal);
  await once(terminal, "close");
  world.open();
  expect(await cli(world, ["wait", id])).toMatchObject({ code: 0, stdout: "on\n" });
});

it("keeps its deadline, and wait exits as the runs did", async () => {
  const world = runsWorld();
  const [late, failed] = [await start(world, "await hang()", "--timeout", "2s"), await start(world, "process.exit(9)")];
  expect([(await cli(world, ["wait", late])).code, runningIn(world.repo)]).toEqual([124, []]);
  const both = await cli(world, ["wait", late, failed, "--json"]);
  expect([both.code, ...both.lines().map(({ failure }) => failure.kind)]).toEqual([1, "timeout", "crashed"]);
});

it("goes on when a wait is interrupted, and cancel returns once its whole tree is gone", async () => {
  const world = runsWorld({}, DESCENDANT_FILES);
  const id = await start(world, `process.on("SIGTERM", () => {}); ${LEAVE_DESCENDANTS} ${GATE}`);
  await untilAllKindsRun(world.repo);
  const logs = startCli(world, ["logs", id, "--follow"], { cwd: world.tmp });
  await until(() => logs.output().includes("waiting"));
  logs.process.kill("SIGINT");
  expect([(await logs.result).code, (await shown(world, id)).status]).toEqual([130, "running"]);
  expect(await cli(world, ["cancel", id])).toMatchObject({ code: 0, stdout: `${id} cancelled\n` });
  expect(runningIn(world.repo)).toEqual([]);
  expect(await shown(world, id)).toMatchObject({ status: "cancelled", text: "waiting" });
});

it("takes its tree with it when the worker is killed, and reads lost, also after pid reuse or a reboot", async () => {
  const world = runsWorld({}, DESCENDANT_FILES);
  const id = await start(world, `await usage({ outputTokens: 7 }); ${LEAVE_DESCENDANTS} ${GATE}`);
  await Promise.all([untilAllKindsRun(world.repo), untilSaid(world, id, "waiting")]);
  const wait = startCli(world, ["wait", id, "--json"], { cwd: world.tmp });
  const worker = ownerOf(world.pathOf(id));
  process.kill(worker.pid, "SIGKILL");
  await until(() => runningIn(world.repo).length === 0);
  const lost = { status: "failed", failure: { kind: "lost" }, text: "waiting", usage: { outputTokens: 7 } };
  expect((await wait.result).lines()).toMatchObject([lost]);

  const me = currentOwner();
  const shownWith = (owner) => {
    writeFileSync(world.pathOf(id, "owner.json"), JSON.stringify(owner));
    return shown(world, id);
  };
  expect(await shownWith(me)).toMatchObject({ status: "running" });
  expect(await shownWith({ ...me, start: me.start.replace(/^[^:]*/, "an-earlier-boot") })).toMatchObject(lost);
  expect(await shownWith({ ...worker, pid: me.pid })).toMatchObject(lost);
  expect((await cli(world, ["cancel", id])).stdout).toBe(`${id} had already ended: lost\n`);
});

it("is cancelled in order when the worker gets SIGTERM, with the runs that were queued", async () => {
  const world = runsWorld({ concurrency: 1 });
  const queued = (await cli(world, ["run", "stand-in,stand-in", script(GATE), "--background", "--json"])).lines();
  expect(queued.map(({ status }) => status)).toEqual(["queued", "queued"]);
  await untilSaid(world, queued[0].id, "waiting");
  process.kill(ownerOf(world.pathOf(queued[0].id)).pid, "SIGTERM");
  const { lines } = await cli(world, ["wait", queued[0].groupId, "--json"]);
  expect(lines().map(({ status }) => status)).toEqual(["cancelled", "cancelled"]);
});

it("gives the agent its variables, and writes none of them to the disk", async () => {
  const world = runsWorld();
  const values = { STAND_IN_KEY: "canary-login-01234", PASSED: "canary-passed", OTHER: "canary-other" };
  Object.assign(world.env, values);
  const code = `${GATE} await done(Object.keys(process.env).join())`;
  const id = await start(world, code, "--pass-env", "PASSED");
  await untilSaid(world, id, "waiting");
  expect(filesHolding(world.root, "canary-")).toEqual([]);
  world.open();
  const names = (await cli(world, ["wait", id])).stdout.trim().split(",");
  expect(Object.keys(values).filter((name) => names.includes(name))).toEqual(["STAND_IN_KEY", "PASSED"]);
  await until(() => filesHolding(world.pathOf(id), '"pid"').length === 0);
  expect(filesHolding(world.root, "canary-")).toEqual([]);
});

it.each([`subagent "$@" --config <(echo "$SETTINGS")`, `echo "$SETTINGS" | subagent "$@" --config /dev/stdin`])(
  "keeps the guards of settings that can be read only once: %s",
  async (line) => {
    const world = runsWorld();
    world.write({ "~/a.txt": "plain\n", "~/b.txt": "hidden\n" });
    world.env.SETTINGS = JSON.stringify({ plugins: [STAND_IN_PLUGIN], denyRead: ["~/b.txt"] });
    const task = script(`await done(sh("cat ~/?.txt 2>/dev/null"))`);
    const id = (await text(shell(world, line, "run", "stand-in", task, "--background", "-q").stdout)).trim();
    expect((await cli(world, ["wait", id])).stdout).toBe("plain\n");
  },
);

it("exits 2 for a wrong call, as a blocking one does, and leaves no record", async () => {
  const world = runsWorld();
  world.write({ "bad.json": '{ "type": "list" }' });
  for (const flags of [[], ["--background"]]) {
    const result = await cli(world, ["run", "stand-in", "Task.", "--schema", "bad.json", ...flags]);
    expect(result).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("schema is not usable") });
  }
  expect((await cli(world, ["list"])).stderr).toBe("There are no runs yet.\n");
});
