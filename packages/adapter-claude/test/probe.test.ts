import { join } from "node:path";
import { claude } from "@pi-cli-subagent/adapter-claude";
import { inspect, Sandbox } from "@pi-cli-subagent/core";
import { install } from "@pi-cli-subagent/test-fixtures/guard-tools";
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

test.each([
  ["2.1.295", "a[b]", "incompatible-version"],
  ["2.1.295", "a b", undefined],
  [claude.oldestVersion, "a[b]", undefined],
])("version %s in a repository named %s has the problem %s", async (version, name, kind) => {
  const world = testWorld();
  const cwd = join(world.root, name);
  world.git("clone", "-q", ".", cwd);
  install(world, "claude", `echo "${version} (Claude Code)"`);
  const { problem } = await Effect.runPromise(Effect.provide(inspect({ agent: "claude", cwd }), world.layer(claude)));
  expect(problem?.kind).toBe(kind);
});
