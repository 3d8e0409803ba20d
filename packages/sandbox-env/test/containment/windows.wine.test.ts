import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { killLeftovers, runningIn, until } from "@pi-cli-subagent/test-fixtures/descendants";
import { PROJECT_ROOT } from "@pi-cli-subagent/test-fixtures/make-world";
import { STAND_IN_AGENT, script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { type TestWorld, testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { bundleHost } from "./bundle.ts";
import type { HostSpec } from "./host.ts";
import { SHIMS } from "./shims.ts";
import { ENDINGS, startHost } from "./start-host.ts";

const CACHE = join(PROJECT_ROOT, ".cache/wine");
const NODE = join(CACHE, "node/node.exe");
const WINE = { PATH: "/usr/bin:/bin", WINEPREFIX: join(CACHE, "prefix"), WINEDEBUG: "-all", LANG: "C.UTF-8" };

const onZ = (path: string): string => `Z:${path.replaceAll("/", "\\")}`;

let bundled: string;
beforeAll(async () => {
  if (!existsSync(NODE)) throw new Error("Run scripts/setup-wine.sh first.");
  // There it finds koffi's Windows binary.
  bundled = await bundleHost(mkdtempSync(join(CACHE, "host-")));
  // Wine's own services start now, and not in a test's folder or process group.
  execFileSync("wine", [NODE, "--version"], { env: WINE, cwd: CACHE, stdio: "ignore" });
});
afterAll(() => rmSync(join(bundled, ".."), { recursive: true, force: true }));

const windowsWorld = (): TestWorld => {
  // Not a repository, since there is no git.exe.
  const world = testWorld(null);
  rmSync(join(world.repo, ".git"), { recursive: true });
  killLeftovers(world.repo);
  return world;
};

/** Wine sets `USERPROFILE` and `TEMP` for its first process, so the host replaces them before it starts. */
const launch = (
  world: TestWorld,
  code: string,
  { request, ...spec }: Partial<Omit<HostSpec, "request">> & { request?: Partial<HostSpec["request"]> } = {},
  variables: Record<string, string> = {},
) => {
  const Path = [join(world.root, "my bin"), join(CACHE, "node")].map(onZ).join(";");
  const own = { Path, USERPROFILE: onZ(world.home), TEMP: onZ(world.tmp), ...variables };
  const folders = { APPDATA: onZ(join(world.home, "roaming")), LOCALAPPDATA: onZ(join(world.home, "local")) };
  world.write({ "../variables.cjs": `Object.assign(process.env, ${JSON.stringify({ ...own, ...folders })});` });
  return startHost(
    ["wine", NODE, "--require", onZ(join(world.root, "variables.cjs")), onZ(bundled)],
    {
      request: { task: script(code), cwd: onZ(world.repo), ...request },
      command: [onZ(NODE), onZ(STAND_IN_AGENT)],
      guardsItself: true,
      ...spec,
    },
    { cwd: world.root, env: WINE },
  );
};

const KINDS = ["detached", "holding-our-pipes", "orphaned", "plain"];

const LEAVE_DESCENDANTS = `
  const { spawn } = process.getBuiltinModule("node:child_process");
  const stay = (kind, options) => spawn(process.execPath, ["stay.cjs", kind], { stdio: "ignore", ...options }).unref();
  stay("plain");
  stay("detached", { detached: true });
  stay("holding-our-pipes", { detached: true, stdio: "inherit" });
  stay("parent-of-an-orphan", { detached: true, env: {} });
`;

const STAY = `
  if (process.argv[2] !== "parent-of-an-orphan") setInterval(() => {}, 1000);
  else require("child_process").spawn(process.execPath, ["stay.cjs", "orphaned"], { detached: true, stdio: "ignore" }).unref();
`;

const kindsIn = ({ repo }: TestWorld): string[] =>
  runningIn(repo)
    .flatMap(({ name }) => /stay\.cjs (\S+)/.exec(name)?.[1] ?? [])
    .sort();

const untilAllRun = (world: TestWorld) => until(() => kindsIn(world).join() === KINDS.join());

describe("the job object", () => {
  const running = async () => {
    const world = windowsWorld();
    world.write({ "stay.cjs": STAY });
    const host = launch(
      world,
      `${LEAVE_DESCENDANTS}
      while (!fs.existsSync("success") && !fs.existsSync("crash")) await sleep(20);
      if (fs.existsSync("crash")) process.exit(3);
      await done("finished");`,
    );
    await untilAllRun(world);
    return { world, host };
  };

  // Wine ends the Linux process a moment after the Windows process.
  const expectNothingLeft = ({ repo }: TestWorld) =>
    expect.poll(() => runningIn(repo), { timeout: 30_000 }).toEqual([]);

  test.each(ENDINGS)("nothing is left after %s", async (ending, status, kind) => {
    const { world, host } = await running();
    world.write({ [ending]: "" });
    const outcome = await host.outcome();
    expect([outcome.status, outcome.failure?.kind, outcome.containment]).toEqual([status, kind, "job-object"]);
    await expectNothingLeft(world);
  });

  test("nothing outlives a host that is killed, and another host's run is unharmed", async () => {
    const [{ world, host }, other] = [await running(), await running()];
    process.kill(host.pid, "SIGKILL");
    await expectNothingLeft(world);
    expect(kindsIn(other.world)).toEqual(KINDS);
  });

  test("without it, detached processes outlive the agent", async () => {
    const world = windowsWorld();
    world.write({ "stay.cjs": STAY, "agent.cjs": LEAVE_DESCENDANTS });
    execFileSync("wine", [NODE, "agent.cjs"], { env: WINE, cwd: world.repo, stdio: "ignore" });
    await expect.poll(() => kindsIn(world), { timeout: 30_000 }).toEqual(["detached", "holding-our-pipes", "orphaned"]);
  });
});

describe("batch files", () => {
  const HOSTILE = ['say "hi"', "a&echo>pwned", '"&echo>pwned&"', "a^b", "!OS!", '{"a":["b c","\\"d\\""]}', "end\\"];

  const argumentsThrough = async (batch: string, args: string[]) => {
    const world = windowsWorld();
    world.write({
      "../my bin/agent": "#!/bin/sh\nexit 9\n",
      "../my bin/agent.cmd": batch,
      "../my bin/lib/cli.mjs": readFileSync(STAND_IN_AGENT),
      "node.cmd": "@echo>pwned",
    });
    const code = `await done(JSON.stringify(process.argv.slice(2, ${2 + args.length})))`;
    const { failure, text } = await launch(world, code, { command: ["agent", ...args] }).outcome();
    expect(existsSync(join(world.repo, "pwned"))).toBe(false);
    return failure ?? JSON.parse(text);
  };

  test.each(["npm", "pnpm"] as const)("%s's shim is found by PATHEXT, and every argument stays text", async (name) => {
    const args = [...HOSTILE, "%OS%", "100%", "", "two\nlines", "é".repeat(9000)];
    expect(await argumentsThrough(SHIMS[name]("lib\\cli.mjs"), args)).toEqual(args);
  });

  test("another batch file runs through cmd.exe, and its arguments stay text", async () => {
    const batch = '@SET MODE=fast\r\n@node.exe "%~dp0lib\\cli.mjs" %*\r\n';
    expect(await argumentsThrough(batch, HOSTILE)).toEqual(HOSTILE);
    expect(await argumentsThrough(batch, ["%OS%"])).toMatchObject({ kind: "spawn-failed" });
  });

  test("unquoted, such an argument would run as a command", () => {
    const world = windowsWorld();
    world.write({ "agent.cmd": "@rem\r\n" });
    execFileSync("wine", ["cmd", "/c", "agent.cmd", "a&echo>pwned"], { env: WINE, cwd: world.repo, stdio: "ignore" });
    expect(existsSync(join(world.repo, "pwned"))).toBe(true);
  });
});

test("variable names are case-blind, and what is not allowed stays out", async () => {
  const outcome = await launch(
    windowsWorld(),
    "await done(JSON.stringify(Object.entries(process.env)))",
    { request: { passEnv: ["MY_SETTING"] }, env: { path: "C:\\chosen" } },
    { My_Setting: "passed", My_Secret: "made-up" },
  ).outcome();
  const entries: [string, string][] = JSON.parse(outcome.text);
  const valuesOf = (wanted: string) =>
    entries.filter(([name]) => name.toUpperCase() === wanted).map(([, value]) => value);
  expect(["MY_SETTING", "MY_SECRET", "PATH"].map(valuesOf)).toEqual([["passed"], [], ["C:\\chosen"]]);
});

test("an agent that cannot enforce read-only is refused before it starts", async () => {
  const world = windowsWorld();
  const { failure } = await launch(world, 'fs.writeFileSync("written", "")', { guardsItself: false }).outcome();
  expect(failure).toMatchObject({ kind: "guard-unavailable", message: expect.stringContaining("from writing") });
  expect(existsSync(join(world.repo, "written"))).toBe(false);
});

test("a file that is no program is spawn-failed", async () => {
  const world = windowsWorld();
  world.write({ "../my bin/agent.exe": "MZ, and then nothing of use" });
  const { failure } = await launch(world, "", { command: ["agent"] }).outcome();
  expect(failure?.kind).toBe("spawn-failed");
});
