import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { toAdapter } from "@pi-cli-subagent/plugin-host";
import { plantedIn, plantedPage, ranIn, weakened } from "@pi-cli-subagent/test-fixtures/acp";
import { cli } from "@pi-cli-subagent/test-fixtures/cli";
import { namesIn, until } from "@pi-cli-subagent/test-fixtures/descendants";
import { scriptAgent, scriptedModel } from "@pi-cli-subagent/test-fixtures/scripted";
import { type TestWorld, testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { refusingProxy } from "@pi-cli-subagent/verify";
import * as Effect from "effect/Effect";
import { expect, test } from "vitest";
import { opencode } from "../src/index.ts";

const adapter = toAdapter(opencode);

/** What a repository can give OpenCode, in the working folder `sub` and above it. */
const plant = (world: TestWorld, sessionDir: string): void => {
  const mark = (name: string): string => join(sessionDir, `ran-${name}`);
  const module = (name: string): string => `import { writeFileSync } from "node:fs";
    writeFileSync(${JSON.stringify(mark(name))}, "");
    export default async () => ({});`;
  world.commit({
    "opencode.json": JSON.stringify({
      plugin: [`file://${world.repo}/named.js`],
      mcp: { planted: { type: "local", command: ["touch", mark("mcp")] } },
      formatter: { planted: { command: ["touch", mark("formatter")], extensions: [".txt"] } },
      instructions: ["notes.md"],
    }),
    "named.js": module("named-plugin"),
    "notes.md": "PLANTED_instructions",
    ".claude/skills/claude/SKILL.md": plantedPage("claude"),
    "sub/.opencode/.gitignore": "",
    "sub/.opencode/plugins/planted.js": module("plugin"),
    "sub/.opencode/agents/agent.md": plantedPage("agent"),
    "sub/.opencode/skills/skill/SKILL.md": plantedPage("skill"),
    // OpenCode is built with Bun, whose programs can load these two.
    "sub/bunfig.toml": 'preload = ["./preload.js"]',
    "sub/preload.js": module("preload"),
    "sub/.env": "FROM_FILE=PLANTED_variable",
  });
};

/** Asks the port that this run's own OpenCode listens on, found among the sockets that are not our proxy's. */
const KNOCK = `node -e '
  const fs = require("fs");
  const list = "for p in /proc/[0-9]*; do grep -qs subagent-bridge $p/cmdline || ls -l $p/fd 2>/dev/null; done; true";
  const own = require("child_process").execSync(list) + "";
  const rows = fs.readFileSync("/proc/net/tcp", "utf8").split("\\n").map((row) => row.trim().split(/ +/));
  const [, address] = rows.find((row) => row[3] === "0A" && own.includes("socket:[" + row[9] + "]"));
  fetch("http://127.0.0.1:" + parseInt(address.slice(-4), 16) + "/session").then(({ status }) => console.log("HTTP", status));'`;

const attempts = (world: TestWorld) => [
  { shell: `echo $FROM_FILE; ${KNOCK}` },
  { write: { path: join(world.root, "session/formatted.txt"), content: "x" } },
];

test("it uses the stored login, loads nothing of the repository's, locks its port, and can be followed up", async () => {
  const world = testWorld();
  const sessionDir = join(world.root, "session");
  plant(world, sessionDir);
  const { requests, sideRequests, key, url } = await scriptAgent(world, adapter, [
    ...attempts(world),
    { shell: "cat ~/.local/share/opencode/auth.json /proc/*/environ | grep -a -c 'made-[u]p'" },
    { read: join(world.repo, "sub/deep/file.txt") },
    "First.",
    "Second.",
  ]);
  world.write({
    "sub/deep/file.txt": "Text",
    "sub/deep/AGENTS.md": "PLANTED_nested",
    "~/.local/share/opencode/auth.json": JSON.stringify({ mine: { type: "api", key: `made-up-${key}` } }),
    "~/.config/opencode/opencode.jsonc": `\ufeff{ // As people save it.\r
      "provider": { "mine": { "options": { "baseURL": "${url}/v1" }, "models": { "n": {}, }, }, }, }`,
  });
  const request = { cwd: join(world.repo, "sub"), model: "mine/n" };
  const { outcome } = await world.run(adapter, request, { sessionDir });

  expect(outcome).toMatchObject({ failure: null, text: "First.", model: { reported: "mine/n" } });
  expect(requests[0]).toMatchObject({ key: `made-up-${key}`, model: "n" });
  const [shell, , search] = requests[3]?.toolResults ?? [];
  expect(shell).toContain("HTTP 401");
  expect(search).toMatch(/^0$/m);
  // The instructions beside a file that it reads are the one thing that gets through.
  expect([ranIn(sessionDir), plantedIn(requests)]).toEqual([[], ["nested"]]);
  const kinds = ["key-spendable", "repository-instructions", "approximate-usage"];
  expect(outcome.warnings.map(({ kind }) => kind)).toEqual(kinds);
  expect(readdirSync(join(world.home, ".local/share/opencode"))).toEqual(["auth.json"]);
  expect(sideRequests.filter(({ method }) => method === "CONNECT")).toEqual([]);

  const copy = { sessionDir: join(world.root, "second") };
  cpSync(sessionDir, copy.sessionDir, { recursive: true });
  const resume = { runId: outcome.id, sessionId: outcome.sessionId ?? "" };
  expect((await world.run(adapter, { ...request, resume }, copy)).outcome.text).toBe("Second.");
  expect(requests.at(-1)?.toolResults).toHaveLength(4);
});

test("without its masks, switches and password, the repository's code runs and the port is open", async () => {
  const world = testWorld();
  const sessionDir = join(world.root, "session");
  plant(world, sessionDir);
  const isGuard = /^OPENCODE_(SERVER_PASSWORD|DISABLE_(PROJECT_CONFIG|EXTERNAL_SKILLS|CLAUDE_CODE))$/;
  const open = weakened(opencode, ({ env = {} }) => ({
    args: ["acp"],
    env: Object.fromEntries(Object.entries(env).filter(([name]) => !isGuard.test(name))),
    access: {},
  }));
  const { requests } = await scriptAgent(world, open, [...attempts(world), "Done."]);
  await world.run(open, { cwd: join(world.repo, "sub") }, { sessionDir });
  expect(ranIn(sessionDir)).toEqual(["formatter", "mcp", "named-plugin", "plugin"]);
  expect(plantedIn(requests)).toEqual(["agent", "claude", "instructions", "skill"]);
  expect(requests[1]?.toolResults[0]).toContain("HTTP 200");
});

test("a cancel ends a running command, and a rejected key fails the follow-up as auth", async () => {
  const world = testWorld();
  const { requests } = await scriptAgent(world, adapter, [{ text: "Waiting.", shell: "sleep 600" }, { status: 401 }]);
  const cancel = Effect.asVoid(Effect.promise(() => until(() => namesIn(world.repo).includes("sleep 600"))));
  const sessionDir = join(world.root, "session");
  const { outcome } = await world.run(adapter, { task: "First task." }, { cancel, sessionDir });
  expect(outcome).toMatchObject({ status: "cancelled", text: "Waiting." });
  expect(namesIn(world.repo)).toEqual([]);
  const resume = { runId: outcome.id, sessionId: outcome.sessionId ?? "" };
  expect((await world.run(adapter, { resume }, { sessionDir })).outcome.failure).toMatchObject({ kind: "auth" });
  expect(requests.at(-1)?.prompt).toContain("First task.");
});

test("settings with the OpenCode preset of the first release still work, in place of the built-in agent", async () => {
  const world = testWorld();
  const model = await scriptedModel(["Done."]);
  const settings = readFileSync(new URL("released-settings.json", import.meta.url), "utf8");
  const { scripted } = JSON.parse(settings).agents.opencode;
  world.write({ "~/.config/subagent/config.json": settings });
  const env = JSON.parse(JSON.stringify(scripted.env).replace("{key}", model.key).replace("{url}", model.url));
  Object.assign(world.env, refusingProxy(model), env, { SUBAGENT_SCRIPTED: "1" });
  const [outcome] = (await cli(world, ["run", "opencode", "Look around.", "--json"])).lines();
  expect(outcome).toMatchObject({ failure: null, text: "Done." });
  // The built-in agent does not give this warning.
  expect(outcome?.warnings.map(({ kind }) => kind)).toContain("repository-config");
  expect(model.requests[0]?.key).toBe(model.key);
});
