import { spawn } from "node:child_process";
import { chmodSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { spawnGroup } from "@pi-cli-subagent/core/internal";
import {
  DESCENDANT_KINDS,
  LEAVE_DESCENDANTS,
  namesIn,
  runningIn,
  until,
  untilAllKindsRun,
} from "@pi-cli-subagent/test-fixtures/descendants";
import * as Effect from "effect/Effect";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { candidateTiers, tierWarnings } from "../../src/containment/index.ts";
import { makeHost } from "../../src/host.ts";
import { containedWorld, isWell, mayMiss, node, SETUPS, sh } from "./support.ts";

const UNTIDY = node(`${LEAVE_DESCENDANTS}; setInterval(() => {}, 1000)`);

describe.each(SETUPS)("$name", (setup) => {
  test("every kind of descendant is gone when stop returns, and a bystander and another run are not", async () => {
    const [world, other] = [containedWorld(setup), containedWorld(setup)];
    const bystander = spawn("sleep", ["600"], { env: world.env, cwd: world.root });
    onTestFinished(() => void bystander.kill());
    const [child] = await Promise.all([world.start(UNTIDY), other.start(sh("setsid -f sleep 602; exec sleep 601"))]);
    await untilAllKindsRun(world.repo);
    await until(() => ["plain", "setsid"].every((kind) => namesIn(other.repo).includes(kind)));
    const others = runningIn(other.repo).filter(({ name }) => DESCENDANT_KINDS.includes(name));

    await child.stop();
    expect(namesIn(world.repo).filter((name) => !mayMiss(setup, name))).toEqual([]);
    expect([bystander, ...others].map(({ pid }) => isWell(Number(pid)))).toEqual([true, true, true]);
  });

  test("the stop signal reaches the agent, which has time to answer and keeps its own exit code", async () => {
    const world = containedWorld(setup);
    const script = "trap 'sleep 0.1; echo bye >&2; exit 7' INT; touch ready; while :; do sleep 0.05; done";
    const child = await world.start({ ...sh(script), stopSignal: "SIGINT" });
    await until(() => existsSync(join(world.repo, "ready")));
    await child.stop();
    expect(await child.exit()).toEqual({ code: 7, signal: null, stderr: "bye" });
  });

  test("an exit code is never taken for a signal, nor a signal for a code", async () => {
    const { complete } = containedWorld(setup);
    const scripts = ["exit 0", "exit 127", "exit 137", "kill -KILL $$", "kill -INT $$", "kill -TERM 0"];
    const results = await Promise.all(scripts.map((script) => complete(sh(script))));
    expect(results.map(({ code, signal }) => code ?? signal)).toEqual([0, 127, 137, "SIGKILL", "SIGINT", "SIGTERM"]);
    expect(results.map(({ stderr }) => stderr).join("")).toBe("");
  });

  test("the agent gets exactly its environment, which no wrapper obeys", async () => {
    const { complete } = containedWorld(setup);
    const env = {
      NODE_OPTIONS: "--require /no/such/file",
      "not-a.shell name": `'"$HOME \\c #\n\${V0}`,
      "BASH_FUNC_echo%%": "() { exit 9; }",
      IFS: "x",
      EMPTY: "",
    };
    const { stdout } = await complete({ file: "/usr/bin/env", args: ["-0"], env });
    const marker = setup.tier === "process-group" ? [expect.stringMatching(/^SUBAGENT_TREE=/)] : [];
    expect(stdout.split("\0").slice(0, -1)).toEqual([...Object.entries(env).map((pair) => pair.join("=")), ...marker]);
  });

  test("input, arguments and the program's path arrive as they are, and no wrapper's pipe does", async () => {
    const world = containedWorld(setup);
    const file = join(world.root, "a=b $x;'c");
    symlinkSync("/bin/sh", file);
    const args = ["", "--", "$(id) *", "a\nb", "é"];
    const script = 'cat; printf "[%s]" "$@"; for n in 3 4; do [ ! -e /dev/fd/$n ] || echo "$n is open"; done';
    const { stdout } = await world.complete({ file, args: ["-c", script, "sh", ...args] }, "task");
    expect(stdout).toBe(`task${args.map((arg) => `[${arg}]`).join("")}`);
  });

  test("a program that cannot be executed is spawn-failed, and nothing is signalled", async () => {
    const world = containedWorld(setup);
    world.write({ orphaned: "#!/no/such/interpreter\n" });
    chmodSync(join(world.repo, "orphaned"), 0o755);
    const kill = vi.spyOn(process, "kill");
    onTestFinished(() => kill.mockRestore());
    for (const [command, reason] of [
      [{ file: join(world.repo, "missing") }, "not an executable file"],
      [{ file: join(world.repo, "README.md") }, "not an executable file"],
      [{ file: world.repo }, "not an executable file"],
      [{ file: join(world.repo, "orphaned") }, '"/no/such/interpreter" is missing'],
      [{ cwd: join(world.repo, "missing") }, "no folder"],
      [{ args: ["x".repeat(3_000_000)] }, "E2BIG"],
    ] as const) {
      expect(await world.refusal(command)).toMatchObject({
        kind: "spawn-failed",
        message: expect.stringContaining(reason),
      });
    }
    expect(kill).not.toHaveBeenCalled();
  });
});

describe.each(SETUPS.filter(({ fenced }) => fenced))("$tier", ({ tier }) => {
  const behind = (...options: string[]) => {
    const world = containedWorld({ tier, fenced: true, platform: "linux" }, options);
    return world.refusal({ file: process.execPath, args: ["--version"] });
  };

  test.each([true, false])("a user's own bwrap command runs as typed, and is contained (fence: %s)", async (fenced) => {
    const world = containedWorld({ tier, fenced, platform: "linux" });
    const own = ["--dev-bind", "/", "/", "--unshare-pid", "--die-with-parent", "--", "sh", "-c"];
    const result = await world.complete({
      file: "/usr/bin/bwrap",
      args: [...own, "sleep 601 >&- 2>&- & echo $$; exit 3"],
    });
    expect(result).toMatchObject({ code: 3, stdout: "2\n" });
    await until(() => runningIn(world.repo).length === 0);
  });

  test("a fence that cannot be built is guard-unavailable, in bwrap's own words", async () => {
    const error = await behind("--bind", "/no/such/source", "/mnt");
    expect(error).toMatchObject({ kind: "guard-unavailable", message: expect.stringContaining("/no/such/source") });
  });

  test("a program that the fence hides is spawn-failed", async () => {
    const error = await behind("--ro-bind", "/dev/null", process.execPath);
    expect(error).toMatchObject({ kind: "spawn-failed", message: expect.stringContaining("inside the fence") });
  });

  test("no variable's value shows on a wrapper's command line", async () => {
    const world = containedWorld({ tier, fenced: true, platform: "linux" });
    await world.start({ ...sh("exec sleep 601"), env: { ...world.env, KEY: "made-up-key" } });
    await until(() => namesIn(world.repo).includes("plain"));
    const lines = runningIn(world.repo).map(({ pid }) => readFileSync(`/proc/${pid}/cmdline`, "utf8"));
    expect(lines.join()).toContain("bwrap");
    expect(lines.join()).not.toContain("made-up-key");
  });
});

test("without containment, whatever left the process group survives", async () => {
  const { repo, env } = containedWorld({ tier: "process-group", fenced: false, platform: "linux" });
  const group = spawnGroup({ file: "", args: [], cwd: repo, env, ...UNTIDY });
  await Effect.runPromise(
    Effect.scoped(
      Effect.andThen(
        group,
        Effect.promise(() => untilAllKindsRun(repo)),
      ),
    ),
  );
  expect(namesIn(repo).filter((name) => DESCENDANT_KINDS.includes(name))).toEqual([
    "detached",
    "double-forked with an empty environment",
    "forked without pause",
    "holding our pipes",
    "setsid",
  ]);
});

test("each platform lists its tiers strongest first, and only the last tier warns", () => {
  const tiers = (["linux", "darwin", "win32"] as const).map((platform) => candidateTiers(makeHost({}, platform)));
  expect(tiers).toEqual([["pid-namespace", "subreaper", "process-group"], ["process-group"], ["job-object"]]);
  expect([...new Set(tiers.flat())].filter((tier) => tierWarnings(tier).length > 0)).toEqual(["process-group"]);
});

test("a tier of another platform is refused, with the ones to choose from", async () => {
  const { refusal } = containedWorld({ tier: "job-object", fenced: false, platform: "linux" });
  expect(await refusal({})).toMatchObject({ kind: "guard-unavailable", hint: expect.stringContaining("subreaper") });
});
