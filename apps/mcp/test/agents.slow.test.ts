import { appendFileSync, chmodSync, existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { claude } from "@pi-cli-subagent/adapter-claude";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { built } from "@pi-cli-subagent/test-fixtures/builds";
import { cli } from "@pi-cli-subagent/test-fixtures/cli";
import { killLeftovers, namesIn, until } from "@pi-cli-subagent/test-fixtures/descendants";
import { runInRepo } from "@pi-cli-subagent/test-fixtures/installer";
import type { World } from "@pi-cli-subagent/test-fixtures/make-world";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import type { Script, ScriptedModel, Step } from "@pi-cli-subagent/verify";
import { describe, expect, it } from "vitest";
import { standIn, UNTIL_GO, worldWith } from "./support.ts";

type Agent = "claude" | "codex";
const AGENTS = ["claude", "codex"] as const;

/** A bare entry, with no timeout and no variable, which each test adds as it needs. */
const BY_HAND = { claude: "claude mcp add --scope user subagent", codex: "codex mcp add subagent" };

/** A user who has `subagent` on the PATH, and has registered it by hand. */
const userOf = async (agent: Agent, script: Script): Promise<{ world: World; model: ScriptedModel }> => {
  const world = worldWith();
  killLeftovers(world.repo);
  world.write({ "~/bin/subagent": `#!/bin/sh\nexec "${process.execPath}" "${built("cli")}" "$@"\n` });
  chmodSync(join(world.home, "bin/subagent"), 0o755);
  Object.assign(world.env, {
    PATH: [join(world.home, "bin"), world.env.PATH].join(delimiter),
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  });
  const model = await scriptAgent(world, { claude, codex }[agent], script);
  await runInRepo(world, "sh", ["-c", `${BY_HAND[agent]} -- subagent mcp`]);
  return { world, model };
};

/** Gives the tool results that the agent's model was shown. Codex waits over a second only for a required server. */
const session = async (
  agent: Agent,
  world: World,
  model: ScriptedModel,
  ...args: string[]
): Promise<ReadonlyArray<string>> => {
  await runInRepo(
    world,
    agent,
    agent === "claude"
      ? ["-p", "Go.", "--allowedTools", "mcp__subagent,Bash", ...args]
      : ["exec", "-c", "mcp_servers.subagent.required=true", ...args, "Go."],
  );
  return model.requests.at(-1)?.toolResults ?? [];
};

const use = (agent: Agent, tool: string, input: Record<string, string>): Step =>
  agent === "claude" ? { tool: `mcp__subagent__${tool}`, input } : { tool, namespace: "mcp__subagent", input };

/** Adds to the server's entry, which `codex mcp add` leaves last in the file. */
const addToCodexEntry = (world: World, line: string): void =>
  appendFileSync(join(world.home, ".codex/config.toml"), `\n${line}\n`);

const TASK = "What does the README say?";
const READS_AND_WRITES: Script = ({ toolResults }) =>
  toolResults.length === 0
    ? { shell: "cat README.md; touch made.txt" }
    : `It says: ${/# \w+/.exec(toolResults.join())?.[0]}`;

describe("with scripted models", () => {
  it("the real Claude Code asks the real Codex, which inherits none of its login", async () => {
    const { world, model } = await userOf("claude", [
      use("claude", "dispatch", { agent: "codex", task: TASK }),
      "Done.",
    ]);
    const inner = await scriptAgent(world, codex, ({ toolResults }) =>
      toolResults.length === 0 ? { shell: "cat README.md; touch made.txt; env" } : "It says: # Sample",
    );
    const [shown = ""] = await session("claude", world, model);
    expect(JSON.parse(shown).runs).toMatchObject([
      { agent: "codex", status: "succeeded", text: "It says: # Sample", cwd: world.repo },
    ]);
    const saw = inner.requests.at(-1)?.toolResults.join();
    expect(saw).toMatch(/# Sample.*SUBAGENT_DEPTH=1/s);
    expect(saw).not.toMatch(/ANTHROPIC|CLAUDE/);
    expect(existsSync(join(world.repo, "made.txt"))).toBe(false);
    await until(() => namesIn(world.repo).length === 0);
  });

  it("the real Codex asks the real Claude Code: without its key it is told the fix, and with it gets the answer", async () => {
    const ask = use("codex", "dispatch", { agent: "claude", task: TASK });
    const { world, model } = await userOf("codex", ({ toolResults }) => (toolResults.length === 0 ? ask : "Done."));
    const inner = await scriptAgent(world, claude, READS_AND_WRITES);
    addToCodexEntry(
      world,
      `env_vars = ${JSON.stringify(Object.keys(world.env).filter((name) => /proxy|BASE_URL/i.test(name)))}`,
    );
    expect((await session("codex", world, model))[0]).toMatch(/"kind":"auth".*env_vars/s);
    expect(inner.requests).toEqual([]);

    const names = Object.keys(world.env).filter((name) => /proxy|ANTHROPIC/i.test(name));
    const [shown] = await session(
      "codex",
      world,
      model,
      "-c",
      `mcp_servers.subagent.env_vars=${JSON.stringify(names)}`,
    );
    expect(shown).toContain('"text":"It says: # Sample"');
    expect(existsSync(join(world.repo, "made.txt"))).toBe(false);
    await until(() => namesIn(world.repo).length === 0);
  });

  it("the real Claude Code asks another Claude Code, in spite of its own markers, and that one is offered no server", async () => {
    const ask = use("claude", "dispatch", { agent: "claude", task: TASK });
    const { world, model } = await userOf("claude", ({ prompt, toolResults }) =>
      prompt.includes(TASK) ? "From inside." : toolResults.length === 0 ? ask : "Done.",
    );
    expect((await session("claude", world, model))[0]).toContain('"text":"From inside."');
    expect(JSON.stringify(model.requests.find(({ prompt }) => prompt.includes(TASK))?.body)).not.toContain(
      "mcp__subagent",
    );
  });

  it.each(AGENTS)(
    "the real %s, with a short timeout, waits in slices and is shown a long answer as whole JSON",
    async (agent) => {
      const slow = standIn(`${UNTIL_GO} await done("Late. " + "漢字 ".repeat(40000))`);
      const { world, model } = await userOf(agent, ({ toolResults }) => {
        if (toolResults.length === 2) world.write({ go: "" });
        const last = toolResults.at(-1);
        const id = /wait\W+and id \W+(\w+)/.exec(last ?? "")?.[1];
        return last === undefined
          ? use(agent, "dispatch", slow)
          : id
            ? use(agent, "dispatch_runs", { action: "wait", id })
            : "Done.";
      });
      world.env.MCP_TOOL_TIMEOUT = "8000";
      if (agent === "codex") addToCodexEntry(world, 'tool_timeout_sec = 8\nenv = { SUBAGENT_MCP_TIMEOUT = "8s" }');
      const shown = (await session(agent, world, model)).map(
        (text) => JSON.parse(text.slice(text.indexOf("{"))).runs[0],
      );
      expect(shown[1]).toMatchObject({ status: "running" });
      expect(shown.at(-1)).toMatchObject({
        status: "succeeded",
        text: expect.stringMatching(/^Late\..*Cut at.*prints the whole\.\]$/s),
      });
    },
  );

  it("the real Codex, with a timeout that the server was not told of, loses no work", async () => {
    const slow = standIn(`${UNTIL_GO} await done("Late.")`);
    const { world, model } = await userOf("codex", ({ toolResults }) => {
      if (toolResults.length === 2) world.write({ go: "" });
      const id = /wait\W+and id \W+(\w+)/.exec(toolResults[1] ?? "")?.[1] ?? "";
      const steps = [
        use("codex", "dispatch", slow),
        use("codex", "dispatch_runs", { action: "list" }),
        use("codex", "dispatch_runs", { action: "wait", id }),
      ];
      return steps[toolResults.length] ?? "Done.";
    });
    addToCodexEntry(world, "tool_timeout_sec = 30");
    expect(await session("codex", world, model)).toEqual([
      expect.stringContaining("timed out"),
      expect.stringContaining("its work went on"),
      expect.stringContaining('"text":"Late."'),
    ]);
  });

  it.each(AGENTS)(
    "the CLI in the real %s's sandboxed shell fails as guard-unavailable, with the registration line",
    async (agent) => {
      // Codex starts a login shell, which may set PATH anew.
      const command = "~/bin/subagent run stand-in Hello --json";
      const { world, model } = await userOf(agent, [{ shell: `${command}; echo "exit $?"` }, "Done."]);
      const sandboxed =
        agent === "claude"
          ? ["--settings", '{"sandbox":{"enabled":true,"failIfUnavailable":true}}']
          : ["--sandbox", "workspace-write"];
      const [shown] = await session(agent, world, model, ...sandboxed);
      expect(shown).toMatch(/kind\W+guard-unavailable.*exit 1\b/s);
      expect(shown).toContain(`subagent setup ${agent}`);
      expect((await cli(world, command.split(" ").slice(1))).code).toBe(0);
    },
  );
});
