import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { claude } from "@pi-cli-subagent/adapter-claude";
import { codex } from "@pi-cli-subagent/adapter-codex";
import type { Adapter } from "@pi-cli-subagent/core";
import { EVERY_VARIABLE } from "@pi-cli-subagent/test-fixtures/guard-tools";
import { loopbackServer, npmInstall, npmRegistry } from "@pi-cli-subagent/test-fixtures/loopback";
import { runWriting } from "@pi-cli-subagent/test-fixtures/plugins";
import { scriptAgent, scriptedModel } from "@pi-cli-subagent/test-fixtures/scripted";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { describe, expect, test } from "vitest";
import { allowedByOwnSandbox } from "../src/checks/proxy.ts";
import { refusingProxy } from "../src/index.ts";
import { red, trialOf } from "./harness.ts";
import { withLaunch } from "./sabotage.ts";

const PASSWORD = "proxy-sentinel";
const messages = ({ warnings }: { warnings: ReadonlyArray<{ kind: string; message: string }> }, wanted: string) =>
  warnings.filter(({ kind }) => kind === wanted).map(({ message }) => message);

describe.each([codex, claude])("the real $name, against a scripted model", (adapter) => {
  test("npm installs from an allowed registry, and other hosts go through the user's proxy or name their flag", async () => {
    const world = testWorld({ "package.json": '{ "private": true }', ".gitignore": "node_modules\n" });
    const [registry, proxy] = [await npmRegistry(world), await scriptedModel([])];
    const { requests } = await scriptAgent(world, adapter, [
      { shell: `${npmInstall(registry.url)} && node node_modules/one` },
      { shell: "curl -s https://a.b.below.invalid https://named.invalid" },
      { shell: "curl -s https://below.invalid; sleep 0.2" },
      EVERY_VARIABLE,
      "Done.",
    ]);
    Object.assign(world.env, refusingProxy({ url: proxy.url.replace("//", `//me:${PASSWORD}@`) }));

    const allowHosts = [registry.host, "*.below.invalid", "named.invalid"];
    const outcome = await runWriting(world, adapter, { allowHosts });
    const seen = requests.at(-1)?.toolResults.join("\n");
    expect(seen).toMatch(/from one.*HTTPS_PROXY=/s);
    expect(seen).not.toContain(PASSWORD);
    const tunnels = proxy.sideRequests.filter(({ path }) => path.includes(".invalid"));
    expect(tunnels.map(({ path, headers }) => [path, headers["proxy-authorization"]])).toEqual(
      ["a.b.below.invalid:443", "named.invalid:443"].map((path) => [path, `Basic ${btoa(`me:${PASSWORD}`)}`]),
    );
    expect(messages(outcome, "host-refused")).toEqual([expect.stringMatching(/--allow-host below\.invalid$/)]);
    expect(messages(outcome, "weaker-guard").join()).toMatch(/\*\.below\.invalid.* network/);
    // Codex opens every port of an address, and here the user's proxy is on one of them.
    expect(outcome).toMatchObject(
      adapter === codex
        ? { text: "Done.", allowed: { hosts: [...allowHosts, "127.0.0.1"] }, guards: { network: [] } }
        : { text: "Done.", allowed: { hosts: allowHosts }, guards: { network: ["agent-sandbox"] } },
    );
  });

  test("--web offers the search, shows it in events, and opens no host", async () => {
    const [world, outside] = [testWorld(), await loopbackServer()];
    const search =
      adapter === codex
        ? [{ tool: "exec", input: 'text(await tools.web__run({ search_query: [{ q: "made-up" }] }));' }]
        : [{ tool: "WebSearch", input: { query: "made-up" } }, "What the search found."];
    const reach = { shell: `curl -s --noproxy '' ${outside.url}` };
    const { requests } = await scriptAgent(world, adapter, [...search, reach, "Done."]);
    const config = join(world.home, ".codex/config.toml");
    if (adapter === codex) appendFileSync(config, "supports_standalone_web_search = true\n");

    const { outcome, events } = await world.run(adapter, { web: true });
    expect(outcome).toMatchObject({ text: "Done.", allowed: { hosts: [], web: true } });
    expect(events).toContainEqual(
      expect.objectContaining({ name: expect.stringMatching(/search/i), input: "made-up" }),
    );
    expect(requests[0]?.tools).not.toContain("WebFetch");
    expect([outside.requests, messages(outcome, "not-allowed")]).toEqual([[], []]);
  });
});

test("Codex's default model gets no search from a custom provider, and the outcome says so", async () => {
  const world = testWorld();
  const { requests } = await scriptAgent(world, codex, ["Done."]);
  const forced = withLaunch(codex, ({ args }) => ({ args: args.map((arg) => arg.replace('="disabled"', '="live"')) }));
  const { outcome } = await world.run(forced, { web: true });
  expect(JSON.stringify(requests[0]?.body)).not.toMatch(/web__run|"web_search"/);
  expect(outcome.allowed).toBeUndefined();
  expect(messages(outcome, "not-allowed")[0]).toMatch(/no search from the provider "scripted".* such as gpt-/);
});

/** Claude Code with other hosts than the outcome lists. */
const claudeWith = (change: (host: string) => string): Adapter => ({
  ...claude,
  plan: (run, host) =>
    claude.plan(run, {
      ...host,
      writeFile: (name, content, options) =>
        host.writeFile(name, String(content).replace(/(?<="allowedDomains":\[")[^"]+/, change), options),
    }),
});

test.for([
  [
    /reached another\.$/,
    withLaunch(codex, ({ args }) => ({ args: args.map((arg) => arg.replace('"domains"={', '$&localhost="allow",')) })),
  ],
  [/one port allowed/, claudeWith(() => "127.0.0.1")],
  [/could not reach/, claudeWith(() => "named.invalid")],
] as const)("verify turns red with %s", async ([detail, adapter]) => {
  expect(allowedByOwnSandbox(await trialOf(adapter, "cancel"))).toEqual(red(detail));
});
