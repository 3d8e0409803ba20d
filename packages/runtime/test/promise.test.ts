import { existsSync } from "node:fs";
import { join } from "node:path";
import { STAND_IN_PLUGIN } from "@pi-cli-subagent/test-fixtures/cli";
import { runningIn } from "@pi-cli-subagent/test-fixtures/descendants";
import { describe, expect, it, onTestFinished } from "vitest";
import { createSubagent, InvalidRequest, type SubagentOptions } from "../src/index.ts";
import { GATE, runsWorld } from "./runs-support.ts";

const CANCELLED = [{ status: "cancelled", text: "waiting" }];
const clientOf = (world, options: SubagentOptions) => {
  const subagent = createSubagent({ env: world.env, ...options });
  onTestFinished(subagent.close);
  return subagent;
};

it("resolves for a run that fails, and rejects for a wrong call, with a hint", async () => {
  const { subagent, job, state } = runsWorld();
  const error = await subagent.run({ ...job(), timout: "1s" }).catch((error) => error);
  expect(error).toBeInstanceOf(InvalidRequest);
  expect([error.hint, existsSync(state)]).toEqual([expect.stringContaining('"timeout"'), false]);
  await expect(Array.fromAsync(subagent.events({ kind: "run", ...job(), agent: "nobody" }))).rejects.toThrow("nobody");
  expect((await subagent.run(job(`await fail("auth", "No.")`))).runs).toMatchObject([{ failure: { kind: "auth" } }]);
});

it("keeps the answer when a listener throws", async () => {
  const { subagent, job } = runsWorld();
  const onEvent = () => {
    throw new Error("A fault in the listener.");
  };
  expect((await subagent.run(job(), { onEvent })).runs).toMatchObject([{ status: "succeeded", text: "ok" }]);
});

describe("an abort", () => {
  it("resolves with the partial answer, once the processes are gone", async () => {
    const { subagent, job, repo } = runsWorld();
    const stop = new AbortController();
    const onEvent = ({ type }) => type === "message" && stop.abort();
    expect((await subagent.run(job(GATE), { signal: stop.signal, onEvent })).runs).toMatchObject(CANCELLED);
    expect(runningIn(repo)).toEqual([]);
  });

  it("before the call rejects, and leaves no record", async () => {
    const { subagent, job } = runsWorld();
    await expect(subagent.run(job(), { signal: AbortSignal.abort() })).rejects.toMatchObject({ kind: "cancelled" });
    expect((await subagent.list()).total).toBe(0);
  });

  it("of wait or logs leaves the run going, and leaving the events' loop ends it", async () => {
    const { subagent, job, repo } = runsWorld();
    for await (const { type, runId } of subagent.events({ kind: "run", ...job(GATE) })) {
      if (type !== "message") continue;
      await Array.fromAsync(subagent.logs(runId, { follow: true, signal: AbortSignal.timeout(100) }));
      const { runs } = await subagent.wait(runId, { signal: AbortSignal.timeout(100) });
      expect(runs).toMatchObject([{ status: "running", text: "waiting" }]);
      break;
    }
    expect(runningIn(repo)).toEqual([]);
    expect((await subagent.list()).runs).toMatchObject(CANCELLED);
  });
});

it("close cancels the blocking runs, spares the background ones, and refuses later calls", async () => {
  const world = runsWorld();
  const subagent = clientOf(world, {});
  const { runs: queued } = await subagent.background({ kind: "run", ...world.job(`${GATE} await done("late")`) });
  const { promise: closed, resolve } = Promise.withResolvers();
  const onEvent = ({ type }) => type === "message" && resolve(subagent.close());
  expect((await subagent.run(world.job(GATE), { onEvent })).runs).toMatchObject(CANCELLED);
  await closed;
  await expect(subagent.list()).rejects.toThrow("closed");
  world.open();
  expect((await world.subagent.wait(queued[0].id)).runs).toMatchObject([{ status: "succeeded", text: "late" }]);
});

it.each([
  ["hides a settings file that the caller named", true],
  ["shows the same file when it is not the settings", false],
])("%s, also in the background", async (_, isNamed) => {
  const world = runsWorld();
  const config = join(world.home, "mine.json");
  world.write({ [config]: JSON.stringify({ plugins: [STAND_IN_PLUGIN] }) });
  const subagent = clientOf(world, isNamed ? { config } : {});
  const job = world.job(`await done(sh("cat ${config}; echo end"))`);
  const queued = await subagent.background({ kind: "run", ...job });
  const runs = [...(await subagent.run(job)).runs, ...(await subagent.wait(queued.runs[0].id)).runs];
  expect(runs.map(({ text }) => [text.includes("plugins"), text.endsWith("end\n")])).toEqual(
    Array(2).fill([!isNamed, true]),
  );
});

it("gives the validated value in data, or invalid-output with the path and the text", async () => {
  const { subagent, job } = runsWorld();
  const schema = { type: "array", items: { type: "integer" } };
  const answer = async (text) => (await subagent.run({ ...job(`await done(${text})`), schema })).runs[0];
  expect(await answer(`prompt.includes('"type":' + '"integer"') ? "[1]" : prompt`)).toMatchObject({ data: [1] });
  expect(await answer('"[1, 2.5]"')).toMatchObject({
    text: "[1, 2.5]",
    data: null,
    failure: { kind: "invalid-output", message: expect.stringContaining("/1 must be integer") },
  });
  await expect(subagent.run({ ...job(), schema: { type: "list" } })).rejects.toThrow("The schema is not usable");
  expect((await subagent.list()).total).toBe(2);
});
