import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, test } from "vitest";
import { recordedStats } from "../src/session.ts";

test("a record counts each message of this run once, and a link or a pipe in its place is not read", async () => {
  const world = testWorld(null);
  const message = (id: string, timestamp: string): string =>
    JSON.stringify({ id, timestamp, tokens: { input: 140, output: 20, cached: 40, total: 160 } });
  const lines = [message("earlier", "2026-01"), message("a", "2026-03"), message("a", "2026-03"), '{"tokens":{"inp'];
  world.write({ record: lines.join("\n") });
  symlinkSync("record", join(world.repo, "link"));
  execFileSync("mkfifo", [join(world.repo, "pipe")], { env: world.env });
  const inputOf = async (name: string) => (await recordedStats(join(world.repo, name), "2026-02")).input_tokens;
  expect(await Promise.all(["record", "link", "pipe", "gone"].map(inputOf))).toEqual([140, 0, 0, 0]);
});
