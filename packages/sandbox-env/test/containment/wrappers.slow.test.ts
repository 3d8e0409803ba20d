import { spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { namesIn, runningIn, until } from "@pi-cli-subagent/test-fixtures/descendants";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import { describe, expect, onTestFinished, test } from "vitest";
import { containedWorld, isWell, parentOf, SETUPS, sh } from "./support.ts";

const pidOf = async (folder: string, kind: string): Promise<number> =>
  Number(await until(() => runningIn(folder).find(({ name }) => name === kind)?.pid));

const leaderAbove = (pid: number): number => (parentOf(pid) === process.pid ? pid : leaderAbove(parentOf(pid)));

describe.each(SETUPS)("$name", (setup) => {
  test("an agent that is deaf to the stop signal is killed", async () => {
    const world = containedWorld(setup);
    const child = await world.start(sh("trap '' TERM; exec sleep 605"));
    await pidOf(world.repo, "deaf to TERM");
    await child.stop();
    expect(namesIn(world.repo)).toEqual([]);
    expect(await child.exit()).toEqual({ code: null, signal: "SIGKILL", stderr: "" });
  });

  test("an agent with no handler dies of the stop signal, as process 1 would not", async () => {
    const world = containedWorld(setup);
    const child = await world.start(sh("exec sleep 601"));
    await pidOf(world.repo, "plain");
    await child.stop();
    expect(await child.exit()).toMatchObject({ signal: "SIGTERM" });
  });

  test("a start that is interrupted at any moment leaves nothing", async () => {
    const world = containedWorld(setup);
    for (const delay of [0, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89]) {
      const fiber = Effect.runFork(Effect.scoped(Effect.andThen(world.spawn(sh("exec sleep 601")), Effect.never)));
      if (delay > 0) await sleep(delay);
      await Effect.runPromise(Fiber.interrupt(fiber));
      expect(namesIn(world.repo)).toEqual([]);
    }
  });

  test.each(["SIGTERM", "SIGKILL"])("the agent does not outlive a leader that is sent %s", async (signal) => {
    const world = containedWorld(setup);
    const child = await world.start(sh("sleep 605 & exec sleep 601"));
    process.kill(leaderAbove(await pidOf(world.repo, "plain")), signal);
    expect(await child.exit()).toMatchObject({ code: null });
    await until(() => namesIn(world.repo).length === 0);
  });
});

describe.each(SETUPS.filter(({ tier }) => tier !== "process-group"))("$name", (setup) => {
  test("an orphan that ends during the run is reaped", async () => {
    const script = "orphan=$(sleep 0.1 >/dev/null & echo $!); while kill -0 $orphan; do sleep 0.05; done; echo reaped";
    expect(await containedWorld(setup).complete(sh(script))).toMatchObject({ stdout: "reaped\n" });
  });

  test("a process that forks, changes session and exits as fast as it can is caught", async () => {
    const world = containedWorld(setup);
    world.write({ "hop.sh": "echo >>hops && [ -e README.md ] && exec setsid -f env -i /bin/sh hop.sh" });
    const hops = (): number =>
      existsSync(join(world.repo, "hops")) ? readFileSync(join(world.repo, "hops")).length : 0;
    const child = await world.start(sh("sh hop.sh; exec sleep 601"));
    await until(() => hops() > 20);
    await child.stop();
    const atStop = hops();
    await sleep(200);
    expect([hops(), namesIn(world.repo)]).toEqual([atStop, []]);
  });
});

describe.each(SETUPS.filter(({ tier }) => tier === "process-group"))("$name", (setup) => {
  test("a child that left the group and cleared its environment is found through its parent", async () => {
    const world = containedWorld(setup);
    const child = await world.start(sh("env -i setsid /bin/sleep 602 & wait"));
    await pidOf(world.repo, "setsid");
    await child.stop();
    expect(namesIn(world.repo)).toEqual([]);
  });

  test("one that was seen during the run is still known once its parent has gone", async () => {
    const world = containedWorld(setup);
    expect(await world.complete(sh("env -i setsid /bin/sleep 602 & sleep 4"))).toMatchObject({ code: 0 });
    expect(namesIn(world.repo)).toEqual([]);
  });

  test("one that also loses its parent between two looks is missed, as the warning says", async () => {
    const world = containedWorld(setup);
    const slip = "env -i setsid -f /bin/sleep 604 >/dev/null 2>&1; sleep 0.3";
    await world.complete(sh(`${slip}; ${slip}`));
    expect(namesIn(world.repo)).toEqual(["double-forked with an empty environment"]);
  });

  test("a bystander that has the marker among its arguments is spared", async () => {
    const world = containedWorld(setup);
    const child = await world.start(sh('echo "SUBAGENT_TREE=$SUBAGENT_TREE" >marker; exec sleep 601'));
    await pidOf(world.repo, "plain");
    const marker = readFileSync(join(world.repo, "marker"), "utf8").trim();
    const bystander = spawn("grep", [marker], { env: world.env, detached: true });
    onTestFinished(() => void bystander.kill());
    await child.stop();
    expect(isWell(Number(bystander.pid))).toBe(true);
  });
});
