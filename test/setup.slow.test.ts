// Follows the guide to hosts with the built CLI, the real Claude Code and Codex, and scripted models.
import { lstatSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { claude } from "@pi-cli-subagent/adapter-claude";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { cli, configure } from "@pi-cli-subagent/test-fixtures/cli";
import { killLeftovers } from "@pi-cli-subagent/test-fixtures/descendants";
import { codeBlocks } from "@pi-cli-subagent/test-fixtures/examples";
import { followGuide } from "@pi-cli-subagent/test-fixtures/guide";
import { runInRepo } from "@pi-cli-subagent/test-fixtures/installer";
import type { World } from "@pi-cli-subagent/test-fixtures/make-world";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import type { ModelRequest, Step } from "@pi-cli-subagent/verify";
import { expect, it } from "vitest";

const GUIDE = "docs/guides/hosts.md";
/** Codex gives a server one second, which a person's typing covers and a busy machine does not. */
const WAIT_FOR_SERVER = ["-c", "mcp_servers.subagent.required=true"];
const BUG = "a - b";

const typeInClaude = (world: World, line: string): Promise<string> =>
  runInRepo(world, "claude", ["-p", line, "--allowedTools", "mcp__subagent"]);

const review = (title: string): Step => ({
  data: { summary: "Read.", findings: [{ file: "add.js", line: 1, severity: "high", title, detail: "It subtracts." }] },
});

/** Does what the server's prompt says, and nothing without one. */
const obey = ({ prompt, toolResults }: ModelRequest, input: object = {}): Step => {
  const tool = /server's (\w+) tool/.exec(prompt)?.[1];
  const agent = /Set agent to "(.*?)"/.exec(prompt)?.[1] ?? "";
  return toolResults[0] ?? (tool ? { tool: `mcp__subagent__${tool}`, input: { agent, ...input } } : "No prompt came.");
};

it("one command and one slash command give a review in Claude Code, and one sentence does in Codex", async () => {
  const [slashCommand = "", sentence = ""] = codeBlocks(GUIDE, "").map((block) => block.trim());
  const world = testWorld({ "add.js": "exports.add = (a, b) => a + b;\n" });
  killLeftovers(world.repo);
  world.write({ "add.js": `exports.add = (a, b) => ${BUG};\n` });
  await scriptAgent(world, claude, (request) =>
    request.prompt.includes(BUG) ? review("Seen by Claude") : obey(request),
  );
  await scriptAgent(world, codex, ({ prompt, toolResults }) =>
    prompt.includes(BUG)
      ? review("Seen by Codex")
      : (toolResults[0] ?? { tool: "dispatch_review", namespace: "mcp__subagent", input: { agent: "claude" } }),
  );
  const next = followGuide(world, GUIDE);

  // From another folder than the project.
  expect((await next({ cwd: world.tmp })).stdout).toContain(slashCommand.split(" ")[0]);
  expect(await typeInClaude(world, slashCommand)).toContain('"title":"Seen by Codex"');

  expect((await next({ cwd: world.tmp })).stdout).toContain(sentence);
  expect(await runInRepo(world, "codex", ["exec", ...WAIT_FOR_SERVER, sentence])).toContain('"title":"Seen by Claude"');
  expect(readFileSync(join(world.home, ".codex/config.toml"), "utf8")).not.toContain(world.env.ANTHROPIC_API_KEY);

  expect((await next()).stdout).toMatch(/Would add the stop hook.*Added the stop hook/s);
  expect((await next()).stdout).toMatch(/Hosts\n +claude +set up, with the stop hook\n +codex +set up\n +cursor +not/);
  expect((await next()).stdout).toMatch(/^Removed the stop hook.*\nRemoved the MCP server.*\n$/);
  expect(await runInRepo(world, "claude", ["mcp", "list"])).toContain("No MCP servers");
  await cli(world, ["setup", "codex", "--remove"]);
  expect(await runInRepo(world, "codex", ["mcp", "list"])).toContain("No MCP servers");
});

it("Claude Code keeps a linked file from Windows, and gives its model a whole question and the prompt to fix", async () => {
  const world = testWorld();
  killLeftovers(world.repo);
  configure(world, { allowWrite: true });
  world.write({ "~/dotfiles/claude.json": '\uFEFF{\r\n  "mine": "kept"\r\n}\r\n' });
  symlinkSync("dotfiles/claude.json", join(world.home, ".claude.json"));
  const model = await scriptAgent(world, claude, (request) =>
    request.prompt.includes("dispatch_fix") ? "Fixing." : obey(request, { task: "Why?" }),
  );
  await scriptAgent(world, codex, ["Because."]);
  expect(await cli(world, ["setup", "claude"])).toMatchObject({ code: 0 });
  expect(lstatSync(join(world.home, ".claude.json")).isSymbolicLink()).toBe(true);
  expect(readFileSync(join(world.home, ".claude.json"), "utf8")).toContain('"mine": "kept"');

  const question = "why is the cache never cleared?";
  expect(await typeInClaude(world, `/mcp__subagent__second-opinion codex ${question}`)).toContain('"text":"Because."');
  expect(model.requests.at(-1)?.prompt).toContain(question);
  expect(await typeInClaude(world, "/mcp__subagent__fix codex")).toContain("Fixing.");
});
