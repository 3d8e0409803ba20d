import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { Registry } from "@pi-cli-subagent/core";
import { PluginHost, type PluginHostOptions } from "@pi-cli-subagent/plugin-host";
import { PROJECT_ROOT } from "@pi-cli-subagent/test-fixtures/make-world";
import { agentNamed, withHost } from "@pi-cli-subagent/test-fixtures/plugins";
import { standIn } from "@pi-cli-subagent/test-fixtures/stand-in";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import { TestClock } from "effect/testing";
import { expect, test } from "vitest";

const plugin = (name: string, agent = name): string =>
  `{ apiVersion: 1, name: "${name}", adapters: [{ name: "${agent}", command: ["true"], plan() {} }] }`;
const module = (name: string, agent?: string): string => `export default ${plugin(name, agent)};`;
const HUNG = "await new Promise(() => {});";
const builtIn = { "stand-in": async () => standIn };
const statuses = PluginHost.use(({ plugins }) => plugins);
const names = Registry.use(({ names }) => names);

/** Options for a host whose settings folder holds these files. */
const settings = (files: Record<string, string>, plugins = Object.keys(files).map((name) => `./${name}`)) => {
  const world = testWorld(null);
  world.write(Object.fromEntries(Object.entries(files).map(([name, text]) => [`~/${name}`, text])));
  return { builtIn, plugins, from: world.home } satisfies Partial<PluginHostOptions>;
};

test("a plugin loads from a file, a folder or a package, in JavaScript or TypeScript", async () => {
  const options = settings(
    {
      "a b.mjs": module("a"),
      "b.cjs": `module.exports = ${plugin("b")};`,
      "c.ts": `import { name } from "./part.ts"; enum Version { One = 1 } export default { ...${plugin("c")}, name, apiVersion: Version.One as number };`,
      "part.ts": 'export const name: string = "typed";',
      "d/package.json": '{ "name": "d", "exports": { "import": "./lib.mjs" } }',
      "d/lib.mjs": module("d"),
      "e/index.mjs": module("e"),
      "node_modules/@s/f/package.json": '{ "name": "@s/f", "exports": { "import": "./f.ts" } }',
      "node_modules/@s/f/f.ts": module("f"),
      "g.cjs": `Object.defineProperty(exports, "__esModule", { value: true }); exports.default = ${plugin("g")};`,
    },
    ["./a b.mjs", "./b.cjs", "./c.ts", "./d", "./e", "@s/f", "./g.cjs"],
  );
  expect((await withHost(options, statuses)).map(({ name, problem }) => problem ?? name)).toEqual([
    ...["a", "b", "typed", "d", "e", "f", "g"],
  ]);
  expect(await withHost(options, names)).toEqual(["stand-in", ..."abcdefg"]);
});

test("a package comes from the global folder, and never from the current one", () => {
  const world = testWorld(null);
  world.write({
    "~/prefix/lib/node_modules/both/index.js": `module.exports = ${plugin("global")};`,
    "node_modules/both/index.js": `module.exports = ${plugin("repository")};`,
    "node_modules/planted/index.js": `module.exports = ${plugin("planted")};`,
    "planted.mjs": module("planted"),
  });
  const code = `
    const { withHost } = await import(${JSON.stringify(join(PROJECT_ROOT, "test-fixtures/src/plugins.ts"))});
    const { PluginHost } = await import(${JSON.stringify(join(PROJECT_ROOT, "packages/plugin-host/src/index.ts"))});
    const options = { from: process.argv[1], plugins: ["both", "planted", "./planted.mjs"] };
    console.log(JSON.stringify((await withHost(options, PluginHost.use((host) => host.plugins))).map(({ name }) => name)));`;
  const env = { ...world.env, npm_config_prefix: join(world.home, "prefix") };
  const found = (from: string): unknown =>
    JSON.parse(
      `${execFileSync(process.execPath, ["--input-type=module", "-e", code, from], { cwd: world.repo, env })}`,
    );
  expect(found(world.home)).toEqual(["global", null, null]);
  expect(found(world.repo)).toEqual(["repository", "planted", "planted"]);
});

test("nothing loads until an agent that is not built in is asked for", async () => {
  const options = settings({
    "a.mjs": `import { writeFileSync } from "node:fs"; writeFileSync(new URL("ran", import.meta.url), ""); ${module("a")}`,
  });
  await agentNamed("stand-in", options);
  await agentNamed("deep", { ...options, presets: { deep: { adapter: "stand-in" } } });
  expect(existsSync(join(options.from, "ran"))).toBe(false);
  await agentNamed("a", options);
  expect(existsSync(join(options.from, "ran"))).toBe(true);
});

test.each([
  ["is missing", undefined, /could not be loaded: there is no module at/],
  ["throws", 'throw new Error("No licence");', /could not be loaded: No licence/],
  ["throws what is no error", "throw Object.create(null);", /could not be loaded: .*null prototype/],
  ["has a syntax error", "export default {", /could not be loaded/],
  ["has no default export", "export const name = 1;", /needs a default export/],
  ["has a getter that throws", 'export default { get apiVersion() { throw new Error("Got me") } };', /Got me/],
  ["is from a later release", module("bad").replace("1", "2"), /apiVersion 2, and this release takes apiVersion 1/],
  ["lacks a plan", module("bad").replace(", plan() {}", ""), /wrong shape.*plan/],
  ["misspells a field", module("bad").replace("plan()", "loginenv: [], plan()"), /wrong shape.*loginenv/],
  ["has a comma in an agent's name", module("bad", "a,b"), /wrong shape.*name/],
  ["repeats a built-in agent", module("bad", "stand-in"), /repeats the agent "stand-in", which is built in/],
  ["repeats another plugin's agent", module("bad", "first"), /repeats the agent "first", which ".\/first.mjs" has/],
  ["repeats another plugin's name", module("first", "bad"), /repeats the name "first"/],
])("a plugin that %s is reported by name, and the others work", async (_, code, problem) => {
  const files = { "first.mjs": module("first"), "last.mjs": module("last"), ...(code ? { "bad.mjs": code } : {}) };
  const options = settings(files, ["./first.mjs", "./bad.mjs", "./last.mjs"]);
  const [first, bad, last] = await withHost(options, statuses);
  expect([first?.problem, last?.problem]).toEqual([null, null]);
  expect(bad?.problem).toMatch(/^The plugin "\.\/bad\.mjs" /);
  expect(bad?.problem).toMatch(problem);
  expect(await withHost(options, names)).toEqual(["stand-in", "first", "last"]);
  await expect(agentNamed("bad", options)).rejects.toThrow(problem);
  expect(await agentNamed("stand-in", options)).toBe(standIn);
  expect((await agentNamed("last", options)).name).toBe("last");
});

test("an agent of a broken plugin is a failed run, and a name that nobody has is a wrong call", async () => {
  const options = settings({ "bad.mjs": module("bad").replace("1", "2") });
  await expect(agentNamed("bad", options)).rejects.toMatchObject({ _tag: "RunError", kind: "incompatible-version" });
  await expect(agentNamed("stand-im", options)).rejects.toMatchObject({
    _tag: "InvalidRequest",
    hint: expect.stringContaining('Did you mean "stand-in"?'),
  });
  await expect(agentNamed("constructor", options)).rejects.toMatchObject({ _tag: "InvalidRequest" });
});

test("a plugin that never finishes loading is given up, and holds up no agent before it", async () => {
  const options = settings({ "good.mjs": module("good"), "hung.mjs": HUNG });
  const [good, hung] = await withHost(
    options,
    Effect.gen(function* () {
      // The clock stands still, so this would never return if it waited for the hung one.
      yield* Registry.use(({ get }) => get("good"));
      const all = yield* Effect.forkChild(statuses);
      yield* TestClock.adjust("15 seconds");
      return yield* Fiber.join(all);
    }).pipe(Effect.provide(TestClock.layer())),
  );
  expect(good?.problem).toBeNull();
  expect(hung?.problem).toBe('The plugin "./hung.mjs" did not finish loading within 15s.');
});
