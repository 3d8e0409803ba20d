import { claude } from "@pi-cli-subagent/adapter-claude";
import { inspect, Sandbox } from "@pi-cli-subagent/core";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import { expect, test } from "vitest";

test.each([
  ["win32", "WSL"],
  ["freebsd", "Linux or macOS"],
] as const)("on %s, where read-only cannot be enforced, a run is refused with the fix", async (platform, fix) => {
  const world = testWorld();
  const { problem } = await inspect({ agent: "claude", cwd: world.repo }).pipe(
    Effect.updateService(Sandbox, (sandbox) => ({ ...sandbox, host: { ...sandbox.host, platform } })),
    Effect.provide(world.layer(claude)),
    Effect.runPromise,
  );
  expect(problem).toMatchObject({ kind: "guard-unavailable", hint: expect.stringContaining(fix) });
});
