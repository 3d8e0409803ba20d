import { claude } from "@pi-cli-subagent/adapter-claude";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { gemini } from "@pi-cli-subagent/adapter-gemini";
import { cli } from "@pi-cli-subagent/test-fixtures/cli";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { expect, it } from "vitest";
import { runsWorld } from "./runs-support.ts";

// Each request counts 160 tokens. The third passes the limit, and a fourth never ends, so only the limit ends the run.
it.each([codex, claude, gemini])(
  "stops the real $name in the middle of a turn, and of a follow-up",
  async (adapter) => {
    const world = runsWorld();
    let asked = 0;
    const { model } = await scriptAgent(world, adapter, () =>
      ++asked > 3
        ? { stall: true, usage: { inputTokens: 0, cacheReadTokens: 0, outputTokens: 0 } }
        : { text: "Looking.", shell: `echo ${asked}` },
    );
    const agent = model ? `${adapter.name}:${model}` : adapter.name;
    const [first] = (await cli(world, ["run", agent, "Look.", "--max-tokens", "450", "--json"])).lines();
    asked = 0;
    const [second] = (await cli(world, ["resume", first.id, "Go on.", "--json"])).lines();
    for (const run of [first, second]) {
      expect(run).toMatchObject({ text: "Looking.", failure: { kind: "over-budget" } });
      expect(run.usage).toMatchObject({ inputTokens: 300, cacheReadTokens: 120 });
      expect(run.warnings.map(({ kind }) => kind)).not.toContain("weaker-limit");
    }
  },
);
