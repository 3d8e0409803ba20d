import { claude } from "@pi-cli-subagent/adapter-claude";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { cli } from "@pi-cli-subagent/test-fixtures/cli";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { expect, it } from "vitest";
import { runsWorld } from "./runs-support.ts";

it.each([codex, claude])("lets the real $name read a run's change and its history with git", async (adapter) => {
  const world = runsWorld({}, { "sum.js": "committed\n" });
  world.write({ "sum.js": "by-user\n" });
  const edit = script(`sh("echo by-agent > sum.js"); await done("edited")`);
  const [run] = (await cli(world, ["implement", "stand-in", edit, "--json"])).lines();
  const finding = { file: "sum.js", line: 1, severity: "high", title: "It is wrong", detail: "Very." };
  const model = await scriptAgent(world, adapter, [
    { shell: "cat sum.js; git show HEAD:sum.js; git show HEAD~:sum.js" },
    JSON.stringify({ summary: "Read.", findings: [finding] }),
  ]);

  const review = await cli(world, ["review", adapter.name, "--run", "last", "--fail-on", "high"]);
  expect(review).toMatchObject({ code: 3, stdout: expect.stringMatching(/sum\.js:1.*by-agent/s) });
  expect(review.stderr).toContain(`subagent diff ${run.id}`);
  expect(model.requests.at(-1)?.toolResults[0]).toMatch(/by-agent.{1,2}by-user.{1,2}committed/s);
  expect((await cli(world, ["apply", run.id])).stdout).toBe("Applied:\n  sum.js\n");
});
