import { cli, configure, STAND_IN_PLUGIN } from "@pi-cli-subagent/test-fixtures/cli";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, test } from "vitest";

test("in the built command, a hung or noisy plugin spoils no run, no output, no exit and no other observer", async () => {
  const world = testWorld();
  world.write({
    "~/.config/subagent/hung.mjs": "setInterval(() => {}, 1000); await new Promise(() => {});",
    "~/.config/subagent/noisy.ts": `
      enum Version { One = 1 }
      console.log("Loaded.");
      Promise.reject(new Error("Forgotten"));
      const onOutcome = ({ status }: { status: string }): void => console.log("Heard:", status);
      export default { apiVersion: Version.One, name: "noisy", observers: [{ onOutcome }] };`,
  });
  configure(world, { plugins: [STAND_IN_PLUGIN, "./hung.mjs", "./noisy.ts"] });
  const { code, lines, stderr } = await cli(world, ["run", "stand-in", "Look.", "--json"]);
  expect(lines()).toMatchObject([{ status: "succeeded", text: "ok" }]);
  expect(stderr).toMatch(/Loaded\..*Heard: succeeded.*The plugin "\.\/hung\.mjs" was still busy/s);
  expect(code).toBe(0);
});
