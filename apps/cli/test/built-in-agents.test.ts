import { cli, configure } from "@pi-cli-subagent/test-fixtures/cli";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, it } from "vitest";

it("lists OpenCode and Copilot with no settings", async () => {
  const { stderr } = await cli(testWorld(), ["run", "nobody", "Task."]);
  expect(stderr).toMatch(/The agents are:\s+codex,\s+claude,\s+gemini,\s+opencode,\s+copilot\./);
});

it("runs a plugin's agent, or a preset, in place of the built-in agent of its name", async () => {
  const world = testWorld();
  world.write({
    "~/.config/subagent/mine.mjs": `const plan = () => ({
      async *talk({ lines }) {
        for await (const text of lines) yield { type: "finished", text };
      },
    });
    export default { apiVersion: 1, name: "mine", adapters: [{ name: "copilot", command: ["echo", "Plugin."], plan }] };`,
  });
  configure(world, {
    plugins: ["./mine.mjs"],
    agents: { opencode: { adapter: "copilot", command: ["echo", "Preset."] } },
  });
  const { lines } = await cli(world, ["run", "copilot,opencode", "Task.", "--json"]);
  expect(Object.fromEntries(lines().map(({ agent, text }) => [agent, text]))).toEqual({
    copilot: "Plugin.",
    opencode: "Preset.",
  });
});
