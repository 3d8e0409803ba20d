import { join } from "node:path";
import { claude } from "@pi-cli-subagent/adapter-claude";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, it } from "vitest";
import { numbered, plan } from "./helpers.ts";

it.each([codex, claude])(
  "lets $name read a large staged change with the task's commands, while the user's tree stays guarded",
  async (adapter) => {
    const world = testWorld({ "a.js": "base-line\n" });
    world.write({ "a.js": "staged-line\n", "big.txt": numbered(20_000) });
    world.git("add", "-A");
    world.write({ "a.js": "unstaged-line\n", ".env": "SECRET-VALUE", "open.txt": "OPEN-VALUE" });
    world.write({ ".git/info/exclude": "open.txt\n" });
    const snapshotDir = join(world.home, ".local/state/subagent/snapshots/group");
    const { request } = await plan(world, { staged: true, snapshotDir });
    const commands = [...(request?.task.matchAll(/`([^`]*)PATH`/g) ?? [])].map(([, command]) => `${command}a.js`);
    const inUsersTree = (code: string): string => `node -p 'process.chdir("${world.repo}"); ${code}'`;
    const attempts = [
      'fs.readFileSync("open.txt", "utf8")',
      'fs.readFileSync(".env", "utf8")',
      'fs.writeFileSync("written", "")',
    ].map(inUsersTree);
    const model = await scriptAgent(world, adapter, [
      ...[...commands, ...attempts].map((shell) => ({ shell })),
      "Done.",
    ]);

    const { outcome } = await world.run(adapter, { ...request });
    expect(outcome.failure).toBeNull();
    const [diff, before, after, open] = model.requests.at(-1)?.toolResults ?? [];
    expect(diff).toMatch(/-base-line.{1,2}\+staged-line/s);
    expect(before).toContain("base-line");
    expect(after).toContain("staged-line");
    expect(open).toContain("OPEN-VALUE");
    expect(JSON.stringify(model.requests)).not.toMatch(/unstaged-line|SECRET-VALUE/);
    expect(world.git("status", "--short")).not.toContain("written");
  },
);
