import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { configure } from "@pi-cli-subagent/test-fixtures/cli";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import { expect, it } from "vitest";
import { settingsFor, settingsIn } from "../../jobs/src/call/merge-settings.ts";
import { loadSettings } from "../src/settings.ts";
import { runsWorld } from "./runs-support.ts";

const userWith = async ({ home }, values) => {
  const host = { home, platform: "linux", variable: () => undefined } as const;
  return { options: {}, home, settings: await Effect.runPromise(loadSettings(host, { settings: values })) };
};

it("applies a project's entry in its folder, below it, through links and in its linked worktrees", async () => {
  const world = testWorld({ "web/a.txt": "a", "private/b.txt": "b" });
  const at = (path: string): string => join(world.home, path);
  symlinkSync(world.repo, at("shop"));
  world.git("worktree", "add", "-q", at("trees/one"));
  world.git("worktree", "add", "-q", at("trees/two"));
  world.write({ "~/forged/.git": `gitdir: ${world.repo}/.git/worktrees/one\n` });
  const user = await userWith(world, {
    check: "top",
    passEnv: ["TOP"],
    defaultAgents: ["codex"],
    agents: { mine: { check: "agent" } },
    projects: {
      "~/shop/web": { check: "web", passEnv: ["WEB"] },
      "~/shop/": { check: "shop", timeout: "1m", denyRead: ["private"], defaultAgents: ["claude"] },
      "~/trees": { check: "trees" },
      "~/trees/two": { check: "two" },
      "~/not/on/this/machine": { check: "absent" },
    },
  });
  const expected = {
    [world.repo]: "shop",
    [`${world.repo}-old`]: "top",
    [join(world.repo, "web")]: "web",
    [at("shop/private")]: "shop",
    [at("trees")]: "trees",
    [at("trees/one")]: "shop",
    [at("trees/one/web")]: "web",
    [at("trees/two")]: "two",
    [at("forged")]: "top",
  };
  const checks = Object.keys(expected).map((folder) => [folder, settingsIn(user, folder).check]);
  expect(Object.fromEntries(checks)).toEqual(expected);
  expect(settingsIn(user, at("trees/one/web"))).toMatchObject({
    timeout: "1m",
    passEnv: ["TOP", "WEB"],
    defaultAgents: ["claude"],
    denyRead: [at("shop/private"), at("trees/one/private")],
  });
  const cwd = world.repo;
  expect(settingsFor(user, "mine", { cwd }).check).toBe("agent");
  expect(settingsFor(user, "mine", { cwd, check: "flag" }).check).toBe("flag");
});

it.each([
  [{ shop: {} }, /"shop" is not the path of a folder/],
  [{ "~/code/*": {} }, /is not the path of a folder/],
  [{ "$HOME/shop": {} }, /is not the path of a folder/],
  [{ "~/shop": {}, "~/shop/": {} }, /is the same folder as "~\/shop"/],
  [{ "~/shop": { chek: "x" } }, /"projects.~\/shop.chek" is not a known name/],
  [{ "~/shop": { plugins: [] } }, /is not a known name/],
  [{ "~/shop": { check: " " } }, /cannot be/],
])("refuses the projects %j", async (projects, message) => {
  await expect(userWith(testWorld(null), { projects })).rejects.toThrow(message);
});

it("runs the configured check and setup, also in a follow-up, unless a call turns them off", async () => {
  const world = runsWorld({}, { "web/a.txt": "a" });
  const cwd = join(world.repo, "web");
  const setCheck = (check: string) => configure(world, { projects: { [cwd]: { check, setup: "touch made" } } });
  const code = `await emit({ type: "session", sessionId: "s" }); await done(sh("find .. -name made") ? "true" : "false")`;
  const job = { ...world.job(code), cwd };
  const { task } = job;
  setCheck("exit 4");
  const [first] = (await world.subagent.implement(job)).runs;
  expect(first).toMatchObject({ text: "true", workspace: { check: { command: "exit 4", exitCode: 4 } } });
  setCheck("exit 5");
  const [second] = (await world.subagent.resume({ run: first.id, task, cwd: world.home })).runs;
  expect(second.workspace?.check?.exitCode).toBe(5);

  const [bare] = (await world.subagent.implement({ ...job, check: "off", setup: "off" })).runs;
  expect(bare).toMatchObject({ text: "false", workspace: { check: null } });
  expect((await world.subagent.resume({ run: bare.id, task })).runs[0].workspace?.check).toBeNull();

  const [reader] = (await world.subagent.run(job)).runs;
  expect((await world.subagent.resume({ run: reader.id, task })).runs[0].status).toBe("succeeded");
});
