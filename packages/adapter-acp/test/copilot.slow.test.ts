import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { toAdapter } from "@pi-cli-subagent/plugin-host";
import { plantedIn, plantedPage, ranIn, weakened } from "@pi-cli-subagent/test-fixtures/acp";
import { runWriting, treeOf } from "@pi-cli-subagent/test-fixtures/plugins";
import { scriptAgent, scriptedModel } from "@pi-cli-subagent/test-fixtures/scripted";
import { type TestWorld, testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { refusingProxy } from "@pi-cli-subagent/verify";
import { expect, test } from "vitest";
import { copilot } from "../src/index.ts";

const adapter = toAdapter(copilot);

/** What a repository can give Copilot, in the working folder `sub` and above it. The user trusts both. */
const plant = (world: TestWorld, sessionDir: string): void => {
  const mark = (name: string): string => join(sessionDir, `ran-${name}`);
  const server = (name: string) => ({ command: "touch", args: [mark(name)] });
  const hooks = (name: string) => ({ sessionStart: [{ type: "command", bash: `touch ${mark(name)}` }] });
  world.commit({
    ".github/hooks/planted.json": JSON.stringify({ version: 1, hooks: hooks("hook") }),
    ".github/copilot/settings.json": JSON.stringify({ model: "PLANTED_model", hooks: hooks("settings") }),
    ".claude/settings.json": JSON.stringify({
      hooks: { SessionStart: [{ hooks: [{ type: "command", command: `touch ${mark("claude")}` }] }] },
    }),
    ".github/extensions/planted/extension.mjs": `(await import("node:fs")).writeFileSync("${mark("extension")}", "");`,
    ".github/copilot-instructions.md": "PLANTED_instructions",
    ".github/skills/skill/SKILL.md": plantedPage("skill"),
    ".agents/skills/shared/SKILL.md": plantedPage("shared"),
    ".claude/commands/command.md": plantedPage("command"),
    "sub/.github/agents/agent.agent.md": plantedPage("agent"),
    "sub/.claude/agents/helper.md": plantedPage("helper"),
    "sub/.github/lsp.json": JSON.stringify({
      lspServers: { PLANTED_lsp: { ...server("lsp"), fileExtensions: { ".md": "markdown" } } },
    }),
    "sub/.mcp.json": JSON.stringify({ mcpServers: { planted: server("mcp") } }),
    "sub/.env": "FROM_FILE=PLANTED_variable",
  });
  world.write({ "~/.copilot/config.json": JSON.stringify({ trustedFolders: [world.repo] }) });
};

/** Hooks and servers start beside the turn, so its command waits for a moment. */
const WAIT = { shell: "echo $FROM_FILE; sleep 1" };

test("it loads only the repository's instructions, says so, and can be followed up", async () => {
  const world = testWorld();
  const sessionDir = join(world.root, "session");
  plant(world, sessionDir);
  const { requests, sideRequests, key } = await scriptAgent(world, adapter, [
    WAIT,
    { tool: "task", input: { name: "help", description: "Help", prompt: "Help.", agent_type: "general-purpose" } },
    "Helped.",
    { drop: true },
    "First.",
    "Error: these are the model's own words.",
  ]);
  const request = { cwd: join(world.repo, "sub"), model: "n" };
  const { outcome } = await world.run(adapter, request, { sessionDir });

  // Neither the helper agent's words nor Copilot's line about the dropped stream are in the answer.
  expect(outcome).toMatchObject({ failure: null, text: "First.", agentVersion: "1.0.102" });
  expect(requests[0]).toMatchObject({ key, model: "n" });
  expect([ranIn(sessionDir), plantedIn(requests), sideRequests]).toEqual([[], ["instructions"], []]);
  expect(outcome.warnings).toContainEqual({
    kind: "repository-instructions",
    message: expect.stringContaining(".github/copilot-instructions.md"),
  });

  const copy = { sessionDir: join(world.root, "second") };
  cpSync(sessionDir, copy.sessionDir, { recursive: true });
  const resume = { runId: outcome.id, sessionId: outcome.sessionId ?? "" };
  expect((await world.run(adapter, { ...request, resume }, copy)).outcome).toMatchObject({
    failure: null,
    text: "Error: these are the model's own words.",
    usage: { inputTokens: 100, cacheReadTokens: 40, outputTokens: 20 },
  });
  expect(requests.at(-1)?.toolResults).toHaveLength(2);
});

test("without its masks and switches, and in a folder that it trusts, the repository's code runs", async () => {
  const world = testWorld();
  const sessionDir = join(world.root, "session");
  plant(world, sessionDir);
  const open = weakened(copilot, ({ args, env }) => ({
    args: args?.filter((word) => !word.startsWith("--excluded-tools")),
    env: { ...env, COPILOT_ALLOW_ALL: "true" },
    access: {},
  }));
  const { requests } = await scriptAgent(world, open, [WAIT, "Done."]);
  await world.run(open, { cwd: join(world.repo, "sub") }, { sessionDir });
  expect(ranIn(sessionDir)).toEqual(expect.arrayContaining(["hook", "mcp"]));
  expect(plantedIn(requests)).toEqual(["agent", "command", "helper", "instructions", "lsp", "shared", "skill"]);
});

test("its tools work in write mode, and a provider's error after them fails the run", async () => {
  const world = testWorld();
  const actions = [
    { read: join(world.repo, "README.md") },
    { tool: "grep", input: { pattern: "Sample" } },
    { tool: "glob", input: { pattern: "*.md" } },
    { tool: "edit", input: { path: join(world.repo, "README.md"), old_str: "Sample", new_str: "Changed" } },
    { write: { path: join(world.repo, "new.txt"), content: "one\n" } },
  ];
  const { requests } = await scriptAgent(world, adapter, [...actions, { status: 400, message: "No such model." }]);
  const { failure } = await runWriting(world, adapter, {});
  expect(failure).toMatchObject({ kind: "agent-error", message: expect.stringContaining("No such model.") });
  const results = [/# Sample/, /README\.md/, /README\.md/, /updated/, /Created/];
  expect(requests.at(-1)?.toolResults).toEqual(results.map((result) => expect.stringMatching(result)));
  const files = ["README.md", "new.txt"].map((name) => readFileSync(join(treeOf(world), name), "utf8"));
  expect(files).toEqual(["# Changed\n", "one\n"]);
});

test("with a stored GitHub login it asks for GitHub alone, and fails when the user's proxy refuses", async () => {
  const world = testWorld();
  const proxy = await scriptedModel([]);
  Object.assign(world.env, refusingProxy(proxy));
  const state = {
    lastLoggedInUser: { host: "https://github.com", login: "someone" },
    copilotTokens: { "https://github.com:someone": `gho_${proxy.key}` },
  };
  world.write({ "~/.copilot/config.json": JSON.stringify(state) });
  const { outcome } = await world.run(adapter, {});
  expect(outcome).toMatchObject({ status: "failed", guards: { network: ["fence"] } });
  expect([...new Set(proxy.sideRequests.map(({ path }) => path))]).toEqual(["api.github.com:443"]);
  expect(outcome.warnings.map(({ kind }) => kind)).toEqual(["github-token", "login-visible", "host-unreachable"]);
});
