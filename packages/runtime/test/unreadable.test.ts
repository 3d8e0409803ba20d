import { execFileSync } from "node:child_process";
import { closeSync, openSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { currentOwner, isAlive } from "@pi-cli-subagent/system";
import { expect, it } from "vitest";
import { GATE, runsWorld, untilSaid } from "./runs-support.ts";

it("does not take a run for lost, or prune it, while its owner's file cannot be read", async () => {
  const world = runsWorld();
  const ids: string[] = [];
  const call = world.subagent.run(world.job(`${GATE} await done("ok")`), { onEvent: ({ runId }) => ids.push(runId) });
  await expect.poll(() => ids.length, { timeout: 60_000 }).toBeGreaterThan(0);
  const [id = ""] = ids;
  await untilSaid(world, id, "waiting");
  const file = world.pathOf(id, "owner.json");
  renameSync(file, `${file}.kept`);
  // Reading this at its start fails with EIO, also for root.
  symlinkSync("/proc/self/mem", file);
  for (const verb of ["show", "wait", "cancel"] as const) {
    await expect(world.subagent[verb](id)).rejects.toMatchObject({
      reason: "io",
      message: expect.stringContaining("EIO"),
    });
  }
  expect(await world.subagent.list()).toMatchObject({
    runs: [],
    problems: [{ message: expect.stringContaining("EIO") }],
  });
  expect(await world.subagent.prune({ olderThan: "1ms" })).toMatchObject({ removed: [], kept: [{ id }] });
  rmSync(file);
  renameSync(`${file}.kept`, file);
  world.open();
  expect((await call).runs).toMatchObject([{ status: "succeeded" }]);
});

it("does not take an owner for dead while this process is out of descriptors", () => {
  const owner = currentOwner();
  const limit = (soft) => execFileSync("prlimit", ["--pid", String(process.pid), `--nofile=${soft}:`]);
  const before = execFileSync("sh", ["-c", "ulimit -Sn"], { encoding: "utf8" }).trim();
  const held: number[] = [];
  limit(256);
  let answer: boolean;
  try {
    for (;;) held.push(openSync("/dev/null", "r"));
  } catch {
    answer = isAlive(owner);
  }
  for (const descriptor of held) closeSync(descriptor);
  limit(before);
  expect(answer).toBe(true);
});
