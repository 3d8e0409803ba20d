import { chmodSync } from "node:fs";
import { join } from "node:path";
import { claude } from "@pi-cli-subagent/adapter-claude";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { install } from "@pi-cli-subagent/test-fixtures/guard-tools";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { describe, expect, test } from "vitest";
import { verifyIn } from "./harness.ts";

test.each([".claude/local", ".local/bin"])("Claude Code is found in ~/%s, off PATH", async (folder) => {
  const world = testWorld();
  world.env.PATH = "/usr/bin:/bin";
  const executable = join(world.home, folder, "claude");
  world.write({ [executable]: "#!/bin/sh\necho it-started >&2; exit 1\n" });
  chmodSync(executable, 0o755);
  expect((await world.run(claude, {})).outcome.failure?.message).toContain("it-started");
  // This stops verify once it has looked for the CLI from its own home folder.
  const adapter = { ...claude, probeSandbox: codex.probeSandbox };
  const [report] = (await verifyIn(world, { adapters: [adapter] })).agents;
  expect(report).toMatchObject({ executable, problem: { message: expect.stringContaining("it-started") } });
  const other = await world.run({ ...claude, command: ["my-claude"] }, {});
  expect(other.outcome.failure?.kind).toBe("agent-not-found");
});

describe.for([codex, claude])("$name, when it fails for its own reasons,", (adapter) => {
  test.each([
    ["echo 'Error: Missing optional dependency' >&2; exit 1", "Missing optional dependency"],
    ["exec no-such-node", "no-such-node"],
    ['[ "$1" = --version ] || { echo "panicked: Permission denied" >&2; exit 101; }', "panicked"],
  ])("as with %j, is named as the cause", async (code, cause) => {
    const world = testWorld();
    install(world, adapter.name, code);
    const { failure, warnings } = (await world.run(adapter, {})).outcome;
    expect(failure?.message).toContain(cause);
    expect(JSON.stringify([failure, warnings])).not.toMatch(/apparmor|seccomp|namespace/i);
  });
});
