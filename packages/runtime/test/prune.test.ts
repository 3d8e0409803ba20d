import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  utimesSync,
  watch,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import { cli, configure } from "@pi-cli-subagent/test-fixtures/cli";
import { describe, expect, it } from "vitest";
import { GATE, runsWorld } from "./runs-support.ts";

const LONG_AGO = new Date("2020-01-01");
const agedRuns = async (world, ...days) => {
  const { runs } = await world.subagent.run({ ...world.job(), agent: days.map(() => "stand-in").join() });
  for (const [index, { id }] of runs.entries()) world.age(id, days[index]);
  return runs.map(({ id }) => id);
};
const left = (world, ids) => ids.filter((id) => existsSync(world.pathOf(id)));

describe("prune", () => {
  it("goes by 30 days, the setting or the flag, and a dry run removes nothing", async () => {
    const world = runsWorld();
    const ids = await agedRuns(world, 31, 29, 5, 1);
    const dry = await cli(world, ["prune", "--dry-run"]);
    expect([dry.stdout, left(world, ids)]).toEqual(["Would remove 1 run older than 30d.\n", ids]);
    configure(world, { keepRuns: "off" });
    expect((await world.subagent.prune()).removed).toEqual([]);
    configure(world, { keepRuns: "7d" });
    expect((await world.subagent.prune()).removed).toEqual(ids.slice(0, 2));
    const flagged = await cli(world, ["prune", "--older-than", "2d", "--json"]);
    expect(flagged.lines()).toEqual([{ olderThan: "2d", removed: [ids[2]], kept: [] }]);
    expect(left(world, ids)).toEqual([ids[3]]);
    await expect(world.subagent.prune({ olderThan: "soon" })).rejects.toThrow('"soon" is not an age');
  });

  it("removes a corrupt record, and keeps one of a newer format and one that is going on", async () => {
    const world = runsWorld();
    const [corrupt, newer] = await agedRuns(world, 1, 1);
    writeFileSync(world.pathOf(corrupt, "request.json"), "{");
    writeFileSync(world.pathOf(newer, "request.json"), '{"format":99}');
    for await (const { type, runId } of world.subagent.events({ kind: "run", ...world.job(GATE) })) {
      if (type !== "message") continue;
      expect(await world.subagent.prune({ olderThan: "1ms" })).toMatchObject({
        removed: [corrupt],
        kept: [
          { id: newer, reason: expect.stringContaining("newer release") },
          { id: runId, reason: expect.stringContaining("not ended") },
        ],
      });
      break;
    }
    expect.assertions(1);
  });

  it("sweeps what a killed host left a day ago, and nothing newer or foreign", async () => {
    const world = runsWorld();
    const stale = ["runs/20200101T000000000Z_a_b_c.draft", "snapshots/aaaaaaaaaaaa", "worktrees/aaaaaaaaaaaa"];
    const foreign = ["runs/notes", "snapshots/notes", "worktrees/notes"];
    const fresh = ["runs/29990101T000000000Z_a_b_c.draft", "snapshots/bbbbbbbbbbbb", "worktrees/bbbbbbbbbbbb"];
    const at = (name) => join(world.state, name);
    for (const name of [...stale, ...foreign, ...fresh]) mkdirSync(at(name), { recursive: true });
    for (const name of [...stale, ...foreign]) utimesSync(at(name), LONG_AGO, LONG_AGO);
    await world.subagent.prune();
    expect([...stale, ...foreign, ...fresh].filter((name) => existsSync(at(name)))).toEqual([...foreign, ...fresh]);
  });
});

describe("the daily pruning", () => {
  it("happens beside a call, once a day", async () => {
    const world = runsWorld();
    const ids = await agedRuns(world, 40);
    await world.subagent.run(world.job());
    expect(left(world, ids)).toEqual(ids);
    utimesSync(join(world.store, ".pruned"), LONG_AGO, LONG_AGO);
    await world.subagent.run(world.job());
    expect(left(world, ids)).toEqual([]);
  });

  it("is carried on by the next calls when one ends first", async () => {
    const world = runsWorld();
    const [id] = await agedRuns(world, 40);
    const original = world.pathOf(id);
    for (let copy = 0; copy < 200; copy++)
      cpSync(original, join(world.store, basename(original).replace(id, `copy${copy}`)), { recursive: true });
    const marker = join(world.store, ".pruned");
    utimesSync(marker, LONG_AGO, LONG_AGO);
    const old = () => readdirSync(world.store).filter((name) => name.includes("_copy"));

    const isDone = () => readFileSync(marker, "utf8") === "" && statSync(marker).mtime > LONG_AGO;
    const missing = { ...world.job(), containment: "job-object" as const };
    // Each of these calls ends in the middle of some run's removal, and that run must not be passed over.
    for (let call = 0; call < 10; call++) {
      const stop = new AbortController();
      const watcher = watch(world.store);
      const onEvent = () =>
        watcher.on("change", (_, name) => String(name).includes("_copy") && setTimeout(() => stop.abort(), call));
      await world.subagent.run(missing, { signal: stop.signal, onEvent }).finally(() => watcher.close());
      if (call === 0) expect(old()).not.toEqual([]);
    }
    while (!isDone()) await world.subagent.run(missing);
    expect(old()).toEqual([]);
  });
});
