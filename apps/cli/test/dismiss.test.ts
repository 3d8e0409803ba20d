import { cli, configure } from "@pi-cli-subagent/test-fixtures/cli";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, it } from "vitest";

const FINDING = { file: "a.js", line: 1, severity: "high", title: "Sum \x1b[2Jsubtracts", detail: "" };

it("passes the gate once a finding is dismissed, and trips it again after an undo", async () => {
  const world = testWorld();
  configure(world);
  world.write({ "a.js": "a - b\n" });
  const focus = script(`await done(${JSON.stringify(JSON.stringify({ summary: "", findings: [FINDING] }))})`);
  const review = () => cli(world, ["review", "stand-in", "--focus", focus, "--fail-on", "high"]);
  const first = await review();
  const [, id] = /· new · (\w+)/.exec(first.stdout);
  expect(first.code).toBe(3);
  expect((await cli(world, ["dismiss", id, "It is meant"])).stdout).toContain(
    `Dismissed ${id} at a.js:1: Sum subtracts`,
  );
  expect(await review()).toMatchObject({ code: 0, stdout: expect.stringContaining("No findings. 1 set aside") });
  expect((await cli(world, ["dismiss", "--list"])).stdout).toBe(`${id} HIGH Sum subtracts\n  a.js:1\n  It is meant\n`);
  expect((await cli(world, ["dismiss", id, "--list"])).code).toBe(2);
  expect((await cli(world, ["dismiss", "--undo", id])).code).toBe(0);
  expect(await review()).toMatchObject({ code: 3, stdout: expect.stringContaining(`· open · ${id}`) });
});
