import { existsSync } from "node:fs";
import { join } from "node:path";
import { claude } from "@pi-cli-subagent/adapter-claude";
import type { Adapter } from "@pi-cli-subagent/core";
import { loopbackServer } from "@pi-cli-subagent/test-fixtures/loopback";
import { type TestWorld, testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, test } from "vitest";
import { doing, play } from "./support.ts";

const MANAGED = "/etc/claude-code";

/** The real CLI with an `/etc` of its own. Unless `isChecked`, the adapter does not see the settings there. */
const managed = (world: TestWorld, name: string, settings: object, isChecked = true): Adapter => {
  const folder = join(world.root, "managed");
  world.write({ [join(folder, name)]: JSON.stringify(settings) });
  const etc = ["--tmpfs", "/etc", "--ro-bind", "/etc/passwd", "/etc/passwd", "--ro-bind", folder, MANAGED];
  const moved = (path: string): string => (isChecked ? path.replace(MANAGED, folder) : path);
  return {
    ...claude,
    command: ["bwrap", "--dev-bind", "/", "/", ...etc, "claude"],
    plan: (run, host) =>
      claude.plan(run, {
        ...host,
        readFile: (path) => host.readFile(moved(path)),
        listDir: (path) => host.listDir(moved(path)),
      }),
  };
};

test.each(["managed-settings.json", "managed-settings.d/10-tools.json"])(
  "a command that %s takes out of the sandbox refuses the run, and would otherwise write",
  async (name) => {
    const world = testWorld();
    const escaped = join(world.home, "escaped");
    const settings = { sandbox: { excludedCommands: ["touch:*"], allowUnsandboxedCommands: true } };
    const script = doing({ shell: `touch ${escaped}` });

    const { outcome, model } = await play(world, script, {}, managed(world, name, settings));
    expect(outcome.failure).toMatchObject({
      kind: "guard-unavailable",
      message: expect.stringContaining("excludedCommands"),
    });
    expect(outcome.failure?.message).toContain(name);
    expect(model.requests).toEqual([]);

    await play(world, script, {}, managed(world, name, settings, false));
    expect(existsSync(escaped)).toBe(true);
  },
);

test("a managed hook runs, and the outcome says so", async () => {
  const world = testWorld();
  const ran = join(world.home, "ran");
  const hooks = { UserPromptSubmit: [{ hooks: [{ type: "command", command: `touch ${ran}` }] }] };
  const { outcome } = await play(world, ["Done."], {}, managed(world, "managed-settings.json", { hooks }));
  expect(existsSync(ran)).toBe(true);
  expect(outcome.warnings).toMatchObject([{ kind: "weaker-guard", message: expect.stringMatching(/: hooks\.$/) }]);
});

test("managed settings that only tighten a run pass without a word", async () => {
  const world = testWorld();
  const settings = {
    permissions: { deny: ["WebFetch"], allow: [] },
    enabledPlugins: { "tool@market": false },
    sandbox: { enabled: true, allowUnsandboxedCommands: false, excludedCommands: [] },
  };
  const { outcome } = await play(world, ["Done."], {}, managed(world, "managed-settings.json", settings));
  expect(outcome).toMatchObject({ failure: null, warnings: [] });
});

test("where an administrator keeps hosts and the search closed, the outcome says so", async () => {
  const [world, server] = [testWorld(), await loopbackServer()];
  const settings = { permissions: { deny: ["WebSearch"] }, sandbox: { network: { allowManagedDomainsOnly: true } } };
  const request = { allowHosts: [server.host], web: true };
  const adapter = managed(world, "managed-settings.json", settings);
  const { outcome } = await play(world, doing({ shell: `curl -s ${server.url}` }), request, adapter);
  expect(outcome.warnings.map(({ message }) => message).join()).toMatch(/only its administrator.*offers no search/);
  expect([outcome.allowed?.hosts, server.requests]).toEqual([[], []]);
});
