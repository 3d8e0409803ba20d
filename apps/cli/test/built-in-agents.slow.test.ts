import { copilot } from "@pi-cli-subagent/adapter-acp";
import { toAdapter } from "@pi-cli-subagent/plugin-host";
import { cli, configure } from "@pi-cli-subagent/test-fixtures/cli";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, it } from "vitest";

it("does not make a ready Copilot the reviewer of a fix unasked", async () => {
  const world = testWorld();
  configure(world, { agents: { gemini: { command: "/no/gemini" } } });
  await scriptAgent(world, toAdapter(copilot), ["Unused."]);
  world.write({ "README.md": "Changed.\n" });
  expect((await cli(world, ["doctor", "copilot", "--json"])).lines()[0].agents).toMatchObject([{ ready: true }]);
  expect((await cli(world, ["fix", "stand-in"])).stderr).toContain("No agent other than stand-in is ready");
});
