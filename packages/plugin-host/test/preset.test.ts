import { readFileSync } from "node:fs";
import { join } from "node:path";
import { acp } from "@pi-cli-subagent/adapter-acp";
import { Registry } from "@pi-cli-subagent/core";
import type { Preset } from "@pi-cli-subagent/plugin-host";
import { agentNamed, withHost } from "@pi-cli-subagent/test-fixtures/plugins";
import { script, standIn } from "@pi-cli-subagent/test-fixtures/stand-in";
import { type TestWorld, testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, test } from "vitest";

const builtIn = { "stand-in": async () => standIn, acp: async () => acp };

const shell = async (world: TestWorld, preset: Preset, command: string, cwd = world.repo) => {
  const adapter = await agentNamed("mine", { builtIn, presets: { mine: { adapter: "stand-in", ...preset } } });
  const task = script(`await done(sh(${JSON.stringify(command)}))`);
  return (await world.run(adapter, { task, cwd }, { sessionDir: join(world.root, "session") })).outcome;
};

test("a preset names an adapter, and one with an adapter's own name adjusts it for all", async () => {
  const presets: Record<string, Preset> = {
    "stand-in": { command: ["/opt/agent"], env: { A: "1", B: "1" } },
    deep: { adapter: "stand-in", env: { B: "2" }, loginEnv: ["MY_KEY"] },
  };
  expect(await agentNamed("deep", { builtIn, presets })).toMatchObject({
    name: "deep",
    command: ["/opt/agent"],
    env: { A: "1", B: "2" },
    loginEnv: ["STAND_IN_KEY", "MY_KEY"],
  });
  const names = Registry.use(({ names }) => names);
  expect(await withHost({ builtIn, presets }, names)).toEqual(["stand-in", "deep"]);
});

test("acp needs a command, and a preset needs an adapter that exists", async () => {
  const presets = { bare: { adapter: "acp" }, lost: { adapter: "nothing" }, nested: { adapter: "lost" } };
  const options = { builtIn, presets, plugins: ["./gone.mjs"] };
  await expect(agentNamed("acp", options)).rejects.toThrow("acp is a protocol");
  await expect(agentNamed("bare", options)).rejects.toThrow('"bare" has no command');
  await expect(agentNamed("lost", options)).rejects.toThrow(/adapter named "nothing".*"\.\/gone\.mjs"/);
  await expect(agentNamed("nested", options)).rejects.toThrow('adapter named "lost"');
});

test("variables can name the run's folders and a secret that is new each time and redacted", async () => {
  const world = testWorld();
  const env = { DATA: "{sessionDir}/data", TEMP: "{tmpDir}", PASSWORD: "{random}", JSON: '{"a":"{env:A}{other}"}' };
  const command = "echo $DATA $JSON; test $TEMP = $TMPDIR && echo $PASSWORD; echo $PASSWORD | cksum";
  const [first, second] = [await shell(world, { env }, command), await shell(world, { env }, command)];
  const [named, password, sum] = first.text.split("\n");
  expect(named).toBe(`${world.root}/session/data {"a":"{env:A}{other}"}`);
  expect(password).toMatch(/redacted/i);
  expect(sum).toMatch(/ 49$/);
  expect(second.text).not.toContain(sum);
});

test("masks hide a name in the working folder and above it, but not in the home folder", async () => {
  const world = testWorld();
  const places = ["~/work/repo/sub", "~/work/repo", "~/work", "~"];
  world.write(Object.fromEntries(places.flatMap((at) => [`${at}/a.json`, `${at}/.a/f`].map((path) => [path, "x"]))));
  const command = "for at in . .. ../.. ../../..; do cat $at/a.json; ls $at/.a; done";
  const cwd = join(world.home, "work/repo/sub");
  expect((await shell(world, { masks: ["a.json", ".a"] }, command, cwd)).text).toBe("{}{}{}xf\n");
  expect((await shell(world, {}, command, cwd)).text).toBe("xf\n".repeat(4));
});

test("a login file is shared read-only, redacted and never copied, and is writable among the stateDirs", async () => {
  const world = testWorld();
  const from = join(world.home, ".local/share/opencode/auth.json");
  world.write({ [from]: '{"key":"made-up-key-0123456789abc"}' });
  const loginFiles = [
    { from, to: "../data/auth.json" },
    { from: join(world.home, "absent"), to: "absent" },
  ];
  const preset = { loginFiles, env: { AUTH: "{sessionDir}/data/auth.json" } };
  const { text } = await shell(world, preset, "cat $AUTH; echo new > $AUTH");
  expect(text).toMatch(/^\{"key":"\S*redacted\S*"\}.*Read-only/is);
  expect(readFileSync(join(world.root, "session/data/auth.json"), "utf8")).toBe("");
  await shell(world, { ...preset, stateDirs: [from] }, "echo new > $AUTH");
  expect(readFileSync(from, "utf8")).toBe("new\n");
});

test("the variables of a scripted set-up reach the agent in a scripted world alone", async () => {
  const world = testWorld();
  const preset = { adapter: "stand-in", scripted: { env: { BASE: "{url}/v1" } } };
  world.env.BASE = "the user's own";
  expect((await shell(world, preset, 'echo "<$BASE>"')).text).toBe("<>\n");
  const { scripted } = await agentNamed("mine", { builtIn, presets: { mine: preset } });
  Object.assign(world.env, scripted?.({ url: "URL", key: "key", home: world.home }).env);
  expect((await shell(world, preset, 'echo "<$BASE>"')).text).toBe("<URL/v1>\n");
});
