// A secret that appears after a call was checked is hidden from every step that starts later.
import { join, relative } from "node:path";
import * as Effect from "effect/Effect";
import { expect, it } from "vitest";
import { Subagent } from "../src/index.ts";
import { GATE, runsWorld } from "./runs-support.ts";

const SECRET = "made-up-late-secret";

it("hides a .env that appears while a run waits for its turn", async () => {
  const world = runsWorld({ concurrency: 1 });
  const project = join(world.root, "project");
  world.write({ [join(project, "README.md")]: "" });
  const job = world.job(`${GATE} await done("read: " + sh("cat .env ${project}/.env"))`);
  const onEvent = (event) => {
    if (event.type === "message") world.write({ ".env": SECRET, [join(project, ".env")]: SECRET, open: "" });
  };
  const { runs } = await world.subagent.run({ ...job, agent: "stand-in,stand-in", project }, { onEvent });
  // The first was running already, and only an agent's own sandbox can hide what appears then.
  expect(runs.map(({ text }) => text.includes(SECRET))).toEqual([true, false]);
  expect(runs[1]?.status).toBe("succeeded");
});

it("hides a .env from the agent that appears during setup, and one from the check that appears after it", async () => {
  const world = runsWorld();
  const waitFor = (name) => `while [ ! -e ${world.root}/saved/${name} ]; do sleep 0.05; done`;
  const save = (name) => world.write({ [name]: SECRET, [`../saved/${name}`]: "" });
  const onEvent = (event) => {
    if (event.type === "tool" && event.name === "setup" && event.status === "started") save(".env");
    if (event.type === "message") save(".env.local");
  };
  const code = `await say("waiting"); sh("${waitFor(".env.local")}"); await done("read: " + sh("cat ${world.repo}/.env"))`;
  const { runs } = await world.subagent.implement(
    { ...world.job(code), setup: `${waitFor(".env")}; echo by-setup > .env`, check: `cat .env ${world.repo}/.env*` },
    { onEvent },
  );
  expect(runs).toMatchObject([
    { status: "succeeded", workspace: { check: { output: expect.stringContaining("by-setup") } } },
  ]);
  expect(JSON.stringify(runs)).not.toContain(SECRET);
});

it("hides the .env of a project named by a relative path, in the background and in a follow-up", async () => {
  const world = runsWorld();
  const project = join(world.root, "project");
  world.write({ [join(project, ".env")]: SECRET });
  const job = world.job(
    `await emit({ type: "session", sessionId: "s" }); await done("read: " + sh("cat ${project}/.env"))`,
  );
  const started = await world.subagent.background({ ...job, kind: "run", project: relative(".", project) });
  const run = started.runs[0]?.id ?? "";
  const results = [await world.subagent.wait(run), await world.subagent.resume({ run, task: job.task })];
  expect(results).toMatchObject([{ runs: [{ status: "succeeded" }] }, { runs: [{ status: "succeeded" }] }]);
  expect(JSON.stringify(results)).not.toContain(SECRET);
  expect((await world.subagent.run(job)).runs[0]?.text).toContain(SECRET);
});

it("hides a .env that appears after the worktree was made and before its run starts", async () => {
  const world = runsWorld();
  const job = { ...world.job(`await done("read: " + sh("cat ${world.repo}/.env"))`), kind: "implement" } as const;
  const onQueued = () => Effect.sync(() => world.write({ ".env": SECRET }));
  const call = Subagent.use(({ perform }) => perform(job, { onQueued }));
  const { runs } = await Effect.runPromise(Effect.provide(call, Subagent.layer({ env: world.env })));
  expect(runs).toMatchObject([{ status: "succeeded", text: expect.not.stringContaining(SECRET) }]);
});
