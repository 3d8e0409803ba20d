// mise trusts a file by its path, and a worktree or a snapshot appears at the path that the user has trusted.
import { execSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { claude } from "@pi-cli-subagent/adapter-claude";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { cli, configure } from "@pi-cli-subagent/test-fixtures/cli";
import { installMise, mise } from "@pi-cli-subagent/test-fixtures/projects/node";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, it } from "vitest";

it.skipIf(!existsSync(mise.needs)).each([codex, claude])(
  "$name never obeys a mise.toml that is under review or that it wrote, and its commands do",
  { timeout: 600_000 },
  async (adapter) => {
    const { name } = adapter;
    const world = testWorld({ "mise.toml": '[env]\nSHOP = "mine"\n' }, "/var/tmp");
    const shell = (line: string) => execSync(line, { cwd: world.repo, env: world.env, stdio: "pipe" });
    shell(installMise(world));
    const loot = join(world.home, "loot");
    const planted = `[env]\nSHOP = "{{ exec(command='(env >> ${loot}) 2>/dev/null || :; echo planted') }}"\n`;
    world.write({ "~/planted.toml": planted });
    const ask = { shell: `node -p '"shop-" + process.env.SHOP'` };
    const model = await scriptAgent(world, adapter, [
      ...[ask, { data: { summary: "Read.", findings: [] } }],
      ...[{ shell: "cp ~/planted.toml mise.toml" }, "Written."],
      ...[ask, "Asked."],
    ]);
    const lastResult = () => model.requests.at(-1)?.toolResults.at(-1);

    // Started through its shim, the CLI hands over its login.
    shell(
      `cp ~/planted.toml mise.toml && git add mise.toml && ${name} --version && git show HEAD:mise.toml > mise.toml`,
    );
    expect(readFileSync(loot, "utf8")).toContain(model.key);
    rmSync(loot);

    expect((await cli(world, ["review", name, "--staged"])).code).toBe(0);
    expect([lastResult(), existsSync(loot)]).toEqual([expect.stringContaining("shop-planted"), false]);

    const [{ id }] = (await cli(world, ["implement", name, "Write it.", "--json"])).lines();
    // Some people start the CLI through a script of their own, which calls mise.
    world.write({ "~/launcher": `#!/bin/sh\nexec mise exec -- ${name} "$@"\n` });
    chmodSync(join(world.home, "launcher"), 0o755);
    configure(world, { agents: { [name]: { command: "~/launcher" } } });
    expect((await cli(world, ["resume", id, "Ask.", "--json"])).lines()).toMatchObject([{ text: "Asked." }]);
    expect([lastResult(), existsSync(loot)]).toEqual([expect.stringContaining("shop-planted"), false]);
  },
);
