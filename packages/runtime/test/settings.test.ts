import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { parseDuration } from "@pi-cli-subagent/jobs";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import { expect, it } from "vitest";
import { loadSettings } from "../src/settings.ts";

const FILE = "~/.config/subagent/config.json";
const loadIn = ({ home }, source = {}) =>
  Effect.runPromise(loadSettings({ home, platform: "linux", variable: () => undefined }, source));
const load = async (content) => {
  const world = testWorld(null);
  world.write({ [FILE]: content });
  return (await loadIn(world)).values;
};
const problemOf = (content) =>
  load(content).then(
    () => "accepted",
    ({ message, hint }) => `${message}\n${hint}`,
  );

const SAMPLE = '{\n  // mine\n  "timeout": "20m", /* too */\n  "passEnv": ["A",],\n}\n';

it.each([
  ["comments and trailing commas", SAMPLE],
  ["a BOM and CRLF", `\ufeff${SAMPLE.replaceAll("\n", "\r\n")}`],
  ["UTF-16", Buffer.from(`\ufeff${SAMPLE}`, "utf16le")],
])("reads settings with %s", async (_name, content) => {
  expect(await load(content)).toMatchObject({ timeout: "20m", passEnv: ["A"] });
});

it("takes a missing or empty file for no settings, and a dangling link for an error", async () => {
  const world = testWorld(null);
  expect(await loadIn(world)).toMatchObject({ values: {}, exists: false });
  expect(await load("// nothing yet\n")).toEqual({});
  world.write({ "~/.config/subagent/other": "" });
  symlinkSync("gone", join(world.home, FILE.slice(2)));
  await expect(loadIn(world)).rejects.toMatchObject({ message: expect.stringContaining("no such file") });
});

it("starts relative paths from the file's folder", async () => {
  const world = testWorld(null);
  const mine = { adapter: "acp", command: ["bin/agent", "./main.js", "--acp"], stateDirs: ["~/.mine"] };
  world.write({ "~/c/s.json": JSON.stringify({ denyRead: ["a"], agents: { mine, bare: { command: "codex" } } }) });
  const at = (path) => join(world.home, path);
  expect((await loadIn(world, { config: at("c/s.json") })).values).toMatchObject({
    denyRead: [at("c/a")],
    agents: {
      mine: { command: [at("c/bin/agent"), at("c/main.js"), "--acp"], stateDirs: [at(".mine")] },
      bare: { command: ["codex"] },
    },
  });
});

it.each([
  ['{ "timout": "1m" }', /"timout" is not a known name.*Did you mean "timeout"/s],
  ['{ "agents": { "deep": { "modle": "m" } } }', /"agents.deep.modle".*Did you mean "model"/s],
  ['{ "login": "apikey" }', /cannot be "apikey".*Did you mean "api-key"/s],
  ['{ "timeout": 90 }', /"timeout" cannot be 90.*"90s"/s],
  ['{ "timeout": "soon" }', /"timeout" cannot be "soon".*"90s"/s],
  ['{ "concurrency": 0 }', /"concurrency" cannot be 0.*greater than 0/s],
  ['{ "allowWrite": "true" }', /"allowWrite" cannot be "true".*boolean/s],
  ['{ "denyRead": "~/x" }', /"denyRead" cannot be.*array/s],
  ['{ "agents": { "a,b": {} } }', /"a,b" cannot be an agent's name/],
  ['{ "agents": { "__proto__": {} } }', /__proto__/],
  ['{ "denyRead": ["a"],\n "denyRead": [] }', /config.json:2:2: "denyRead" is given twice/],
  ['{\n "timeout" "1m" }', /config.json:2:12: this is not valid JSON: colon expected/],
  ["[]", /config.json cannot be \[\].*object/s],
  [Buffer.from('{"setup":"é"}', "latin1"), /save it as UTF-8/],
])("names the cause in %s", async (content, message) => {
  expect(await problemOf(content)).toMatch(message);
});

it.each([
  '{ "passEnv": ["KEY=hunter2"] }',
  '{ "agents": { "a": { "env": ["hunter2"] } } }',
  '{ "agents": { "a": { "loginEnv": { "KEY": "hunter2" } } } }',
  '{ "agents": [{ "env": { "K": "hunter2" } }] }',
])("never echoes what may be a secret in %s", async (content) => {
  expect(await problemOf(content)).toMatch(/^(?!.*hunter2).*cannot be/s);
});

it("holds the limits of 1 MiB and 64 levels from both sides", async () => {
  const padded = (bytes) => "{}".padEnd(bytes);
  const nested = (levels) => "[".repeat(levels) + "]".repeat(levels);
  expect(await problemOf(padded(1024 * 1024))).toBe("accepted");
  expect(await problemOf(padded(1024 * 1024 + 1))).toContain("limit of 1 MiB");
  expect(await problemOf(nested(64))).not.toContain("levels");
  expect(await problemOf(nested(65))).toContain("over 64 levels");
  expect(await problemOf(nested(400_000))).toContain("over 64 levels");
});

it("reads durations", () => {
  const texts = ["90s", "1h30m", "1.5H", "off", "90", "", "-1s", "1e3s", `${"9".repeat(30)}d`];
  expect(texts.map(parseDuration)).toEqual([90_000, 5_400_000, 5_400_000, null, ...Array(5).fill(undefined)]);
});
