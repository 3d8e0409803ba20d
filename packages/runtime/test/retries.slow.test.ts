import { claude } from "@pi-cli-subagent/adapter-claude";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { gemini } from "@pi-cli-subagent/adapter-gemini";
import { cli } from "@pi-cli-subagent/test-fixtures/cli";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { expect, it } from "vitest";
import { runsWorld } from "./runs-support.ts";

it.each([codex, claude, gemini])(
  "the real $name gets a red check in its conversation, and never the login in it",
  async (adapter) => {
    const world = runsWorld();
    const { model, requests, key } = await scriptAgent(world, adapter, [
      { shell: "echo wrong > answer" },
      "First try.",
      { shell: "echo right > answer" },
      "Mended.",
    ]);
    world.write({ leaked: key });
    const check = 'echo "found $(cat answer) $(cat leaked)"; grep -q right answer';
    const agent = model ? `${adapter.name}:${model}` : adapter.name;
    const result = await cli(world, ["implement", agent, "Answer it.", "--check", check, "--retries", "2", "--json"]);
    expect([result.code, requests.length]).toEqual([0, 4]);
    expect(result.lines()[0]).toMatchObject({
      text: "Mended.",
      usage: { inputTokens: 400, cacheReadTokens: 160, outputTokens: 80 },
      workspace: { files: [{ path: "answer" }], check: { exitCode: 0 } },
    });
    expect(requests[0].prompt).toContain(check);
    const retried = JSON.stringify(requests[2].body);
    expect(retried).toMatch(/First try.*found wrong/);
    expect(retried).not.toContain(key);
  },
);
