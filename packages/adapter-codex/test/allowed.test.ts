import { codex } from "@pi-cli-subagent/adapter-codex";
import { type Launch, type Policy, RunError, type RunHost } from "@pi-cli-subagent/core";
import { PAPER_POLICY, paperHost, planOnPaper } from "@pi-cli-subagent/test-fixtures/replay";
import * as Effect from "effect/Effect";
import { expect, test } from "vitest";
import { planning } from "./support.ts";

const plan = (policy: Partial<Policy>, host: Partial<RunHost> = {}): Launch =>
  Effect.runSync(planning({ ...host, policy: { ...PAPER_POLICY, ...policy } }));
const said = ({ warnings = [] }: Launch): string => warnings.map(({ message }) => message).join("\n");
const withFile = (path: string, text: string): Partial<RunHost> => paperHost({}, { [path]: text });
const allowHosts = ["a.example:443", "*.b.example"];

test("a port that Codex ignores is listed as open and reported, unless the whole host was asked for", () => {
  const launch = plan({ allowHosts: [...allowHosts, "*.b.example:80", "[::1]:80"] });
  expect(launch.args.join()).toContain('"domains"={"a.example"="allow","*.b.example"="allow","[::1]"="allow"}');
  expect(launch.allows?.hosts?.slice(4)).toEqual(["a.example", "[::1]"]);
  expect(said(launch)).toMatch(/every port of a\.example, \[::1\] is open.*owner of a\.example, \*\.b\.example/s);
  expect(launch.enforces.network).toBe("agent-sandbox");
});

test.each([
  [{}, false, false],
  [{ HTTPS_PROXY: "proxy.example:3128" }, true, false],
  [{ HTTPS_PROXY: "proxy.example:3128", NO_PROXY: "a.example,.b.example" }, false, false],
  [{ HTTPS_PROXY: "proxy.example:3128", NO_PROXY: "a.example" }, true, true],
])("with %j, the user's proxy is used: %s", (commandEnv, isUsed, warns) => {
  const launch = plan({ allowHosts }, { commandEnv });
  expect(launch.args.join()).toContain(`"allow_upstream_proxy"=${isUsed}`);
  expect(said(launch).includes("in spite of NO_PROXY")).toBe(warns);
});

test("no host is opened on macOS, beside the configuration's own, or after a failed probe", () => {
  const theirs = 'features.network_proxy.domains = { "c.example" = "allow" }';
  const remember: RunHost["remember"] = (key) =>
    key.endsWith("a host")
      ? Effect.fail(new RunError({ kind: "guard-unavailable", message: "It leaks.", hint: null }))
      : Effect.succeed("passed");
  const launches = [
    plan({ allowHosts }, { platform: "darwin" }),
    plan({ allowHosts }, withFile("/example/home/.codex/config.toml", theirs)),
    Effect.runSync(planOnPaper(codex, {}, { policy: { ...PAPER_POLICY, allowHosts }, remember })),
  ];
  for (const { args, allows } of launches)
    expect([args.join().includes("domains"), allows?.hosts]).toEqual([false, []]);
  expect(launches.map(said)[2]).toContain("It leaks.");
});

test.each([
  ["/example/home/.codex/config.toml", 'web_search = "disabled"', "live"],
  ["/etc/codex/requirements.toml", 'allowed_web_search_modes = ["cached"]', "cached"],
  ["/etc/codex/requirements.toml", "allowed_web_search_modes = []", "disabled"],
  ["/etc/codex/managed_config.toml", 'web_search = "disabled"', "disabled"],
])("--web with %s and %s is %s", (path, text, mode) => {
  const launch = plan({ web: true }, withFile(path, text));
  expect(launch.args).toContain(`web_search="${mode}"`);
  expect(launch.allows).toEqual({ hosts: [], web: mode !== "disabled" });
});
