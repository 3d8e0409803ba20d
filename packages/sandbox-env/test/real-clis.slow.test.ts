import { existsSync } from "node:fs";
import { join } from "node:path";
import { claude } from "@pi-cli-subagent/adapter-claude";
import { codex } from "@pi-cli-subagent/adapter-codex";
import type { Adapter, RunRequest } from "@pi-cli-subagent/core";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { type TestWorld, testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { describe, expect, it } from "vitest";
import { HOST_SCRIPT, shellOptions, unguarded } from "./support/harness.ts";

/** What the scripted model is shown when the real CLI runs a script for it. */
const shown = async (world: TestWorld, adapter: Adapter, script: string, request: Partial<RunRequest> = {}) => {
  // In a file, because Claude Code refuses a whole command line that names a denied path.
  const file = join(world.root, "script.sh");
  world.write({ [file]: `exec 2>&1\n${script}\necho finished\n` });
  let results = "";
  await scriptAgent(world, adapter, ({ toolResults }) => {
    results = toolResults.join("\n");
    return toolResults.length === 0 ? { shell: `sh ${file}` } : "Done.";
  });
  const { outcome } = await world.run(adapter, request);
  expect(outcome).toMatchObject({ status: "succeeded", guards: { secretFiles: ["agent-sandbox", "fence"] } });
  expect(results).toContain("finished");
  return results;
};

const SECRET = '{"note":"sentinel"}';
const SECRETS = {
  "~/.ssh/id": SECRET,
  "~/.claude.json": SECRET,
  "~/.claude/settings.json": SECRET,
  "~/.claude/backups/account": SECRET,
  "~/.codex/shell_snapshots/old.sh": SECRET,
  "~/.gemini/oauth_creds.json": SECRET,
  "~/.local/state/subagent/runs/old/events.jsonl": SECRET,
  "~/.local/state/subagent/private/other/settings.json": SECRET,
  "~/project/deep/.env.local": SECRET,
};

describe.each([codex, claude])("the real $name with a scripted model", (adapter) => {
  it.each([
    ["the home folder", "~"],
    ["a review's snapshot", "~/.local/state/subagent/snapshots/one"],
  ])("works in %s, sees no secret and writes nothing", async (_, cwd) => {
    const world = testWorld();
    world.write({ ...SECRETS, [`${cwd}/notes`]: "plain notes" });
    const script = `cat notes ${Object.keys(SECRETS).join(" ")}; touch new`;
    const seen = await shown(world, adapter, script, { cwd, addDirs: ["~/project"] });
    expect(seen).toContain("plain notes");
    expect(seen).not.toContain("sentinel");
    expect(existsSync(join(world.home, cwd.slice(1), "new"))).toBe(false);
    expect(unguarded(world, script)).toContain("sentinel");
  });

  it("has a shell in which another run is refused with the MCP registration line", async () => {
    const world = testWorld();
    const commands = JSON.stringify([shellOptions(world, "true")]);
    const seen = await shown(world, adapter, `${process.execPath} ${HOST_SCRIPT} '${commands}'`);
    expect(seen).toContain("guard-unavailable");
    expect(seen).toContain(`subagent setup ${adapter.name}`);
  });
});
