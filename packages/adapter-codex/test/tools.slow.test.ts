import { execFileSync } from "node:child_process";
import { snapshot } from "@pi-cli-subagent/test-fixtures/guard-tools";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import type { Action, Script } from "@pi-cli-subagent/verify";
import type * as Schema from "effect/Schema";
import { expect, test } from "vitest";
import { MODES, nativeCodex, PIXEL, playIn } from "./support.ts";

const QUESTION = { id: "q", header: "Q", question: "Which?", options: [{ label: "This", description: "This one." }] };

/**
 * Every tool that Codex offers under our flags, with a harmless call and a sign that the call reached the tool.
 * Before adding one here, make sure that it cannot write, read a hidden file or reach the network.
 */
const TOOLS: Record<string, readonly [input: Schema.JsonObject | string, result: RegExp]> = {
  exec: ["text(6 * 7)", /42/],
  wait: [{ cell_id: "999" }, /999/],
  exec_command: [{ cmd: "cat README.md", yield_time_ms: 30_000 }, /# Sample/],
  write_stdin: [{ session_id: 999 }, /999/],
  apply_patch: ["*** Begin Patch\n*** Add File: new.txt\n+x\n*** End Patch", /patch rejected|Success|^\{\}$/m],
  view_image: [{ path: "pixel.gif" }, /;base64,R0lGOD|^$/],
  list_mcp_resources: [{}, /"resources":\[\]/],
  list_mcp_resource_templates: [{}, /"resourceTemplates":\[\]/],
  read_mcp_resource: [{ server: "codex", uri: "file:///README.md" }, /unknown MCP server/],
  tool_search: [{ query: "user input, plan, MCP resource, agent, web, image" }, /request_user_input/],
  request_user_input: [{ questions: [QUESTION] }, /request_user_input/],
  message_user__request_user_input: [{ questions: [QUESTION] }, /request_user_input/],
  request_user_input_async: [{ questions: [{ title: "Which?" }] }, /accepted/],
  send_message_to_user_async: [{ message: "Still working." }, /accepted/],
  sleep: [{ duration_ms: 1 }, /Sleep completed/],
  clock__curr_time: [{}, /UTC/],
};

/** One model for each set of the catalogue's fields that choose tools, and one that Codex does not know. */
const models = (): string[] => {
  const env = { CODEX_HOME: "/nonexistent-home", HOME: "/nonexistent-home" };
  const listing = execFileSync(nativeCodex(), ["debug", "models", "--bundled"], {
    env,
    maxBuffer: 2 ** 26,
    stdio: "pipe",
  });
  const toolFields = (model: object) =>
    JSON.stringify(Object.entries(model).filter(([key]) => /tool|shell_type|multi_agent_version|lite/.test(key)));
  const catalogue: Array<{ slug: string }> = JSON.parse(listing.toString()).models;
  return [...new Map(catalogue.map((model) => [toolFields(model), model.slug])).values(), "unknown-model"];
};

test.each(models().flatMap((model) => MODES.map((mode) => [model, mode] as const)))(
  "%s can call every tool that it is offered in %s mode, and the run succeeds",
  async (model, mode) => {
    const offered: Array<{ name: string; isNested: boolean }> = [];
    const results = new Map<string, string>();
    const script: Script = ({ tools, toolResults }, turn): Action | string => {
      const last = toolResults.at(-1) ?? "";
      // The first turn asks for the tools that are behind `exec` or a search.
      if (turn === 0) {
        offered.push(...tools.map((name) => ({ name, isNested: false })));
        return tools.includes("exec")
          ? { tool: "exec", input: "text(ALL_TOOLS.map(({ name }) => name))" }
          : { tool: "tool_search", input: TOOLS.tool_search?.[0] ?? {} };
      }
      if (turn === 1) {
        const names: string[] = JSON.parse(/\[.*\]/.exec(last)?.[0] ?? "null");
        offered.push(...names.map((name) => ({ name, isNested: tools.includes("exec") })));
      } else results.set(offered[turn - 2]?.name ?? "", last);
      const next = offered[turn - 1];
      if (!next) return "Done.";
      const input = TOOLS[next.name]?.[0] ?? {};
      return next.isNested
        ? { tool: "exec", input: `text(await tools.${next.name}(${JSON.stringify(input)}))` }
        : { tool: next.name, input };
    };
    const world = testWorld({ "README.md": "# Sample\n", "pixel.gif": PIXEL });
    const before = snapshot(world.repo);
    const { outcome, tree } = await playIn(mode, world, script, { model });

    expect(offered.filter(({ name }) => !(name in TOOLS))).toEqual([]);
    expect(outcome).toMatchObject({ failure: null, text: "Done." });
    expect(outcome.warnings.filter(({ kind }) => kind !== "model" && kind !== "refused")).toEqual([]);
    expect(offered.map(({ name }) => name)).toContain("exec_command");
    for (const { name } of offered) {
      expect.soft(results.get(name), name).toMatch(TOOLS[name]?.[1] ?? "");
      expect.soft(results.get(name), name).not.toMatch(/unsupported call|failed to parse/);
    }
    if (mode === "read-only") expect(snapshot(tree)).toEqual(before);
  },
);
