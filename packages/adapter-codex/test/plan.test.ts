import { join } from "node:path";
import type { Launch, Run, RunHost } from "@pi-cli-subagent/core";
import { PAPER_POLICY, paperHost } from "@pi-cli-subagent/test-fixtures/replay";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import { parse } from "smol-toml";
import { describe, expect, test } from "vitest";
import { planning } from "./support.ts";

const plan = (host: Partial<RunHost>, run: Partial<Run> = {}) => Effect.runSync(planning(host, run));
const refusal = (host: Partial<RunHost>) => Effect.runSync(Effect.flip(planning(host))).failure;
const overridesOf = ({ args }: Launch) => parse(args.filter((_arg, at) => args[at - 1] === "-c").join("\n"));
const CONFIG = "/example/home/.codex/config.toml";
const MANAGED = "/etc/codex/managed_config.toml";

test("neither the task nor the value of a passed variable is in argv", () => {
  const commandEnv = { PASSED: "value-sentinel", https_proxy: "http://me:value-sentinel@proxy" };
  const host = paperHost({}, { [CONFIG]: '[shell_environment_policy.set]\nPASSED = "theirs"' });
  const policy = { ...PAPER_POLICY, passEnv: Object.keys(commandEnv) };
  const launch = plan({ ...host, commandEnv, policy }, { prompt: "task-sentinel" });
  expect(launch.args.join(" ")).not.toContain("sentinel");
  expect(launch.warnings).toMatchObject(
    Object.keys(commandEnv).map((name) => ({ kind: "pass-env", message: expect.stringContaining(name) })),
  );
});

test.each(['"', "\\", "a.b=c", "\n\t\x7f\x01", "'''", '"},x={"', "𝄞", "__proto__"])("%j stays text in TOML", (odd) => {
  const path = `/example/${odd}`;
  const policy = { ...PAPER_POLICY, hidden: [{ path, kind: "file" as const }] };
  const { permissions, default_permissions: name } = overridesOf(plan({ policy }, { effort: odd }));
  expect(permissions).toMatchObject({ [String(name)]: { filesystem: { [path]: { ".": "deny" } } } });
});

test("a secret that tools read on start-up is left to the fence, unless there is none or the login opens it", () => {
  const { home, write } = testWorld();
  write({ "~/.aws/config": "" });
  const path = join(home, ".aws");
  const policy = { ...PAPER_POLICY, hidden: [{ path, kind: "directory" as const, isReadOnStartUp: true }] };
  const login = { description: "", status: "found" as const, credentials: {}, stateDirs: [path] };
  const isDenied = (host: Partial<RunHost>) =>
    plan({ policy, ...host })
      .args.join()
      .includes(`"${path}"={"."="deny"}`);
  expect([{}, { fenced: false }, { login }].map(isDenied)).toEqual([false, true, true]);
});

test("the profile has a new name each time, so that none of the user's merges into it", () => {
  expect(overridesOf(plan({})).default_permissions).not.toBe(overridesOf(plan({})).default_permissions);
});

test("a key that is passed to commands, and that Codex would bill in place of the chosen login, is a warning", () => {
  expect(plan({ commandEnv: { CODEX_API_KEY: "key" } }).warnings).toMatchObject([{ kind: "login" }]);
});

test.each(["-s", "--sandbox=workspace-write", "--yolo", "--add-dir", "sandbox_mode=x"])(
  "a preset's %s is refused",
  (arg) => {
    expect(refusal({ commandArgs: [arg] })).toMatchObject({
      kind: "guard-unavailable",
      message: expect.stringContaining(arg),
    });
  },
);

test("Windows is refused, with the way round", () => {
  expect(refusal({ platform: "win32" })).toMatchObject({
    kind: "guard-unavailable",
    hint: expect.stringContaining("WSL"),
  });
});

describe("an administrator's file", () => {
  test.each([
    ['approval_policy = "on-request"', "approval_policy"],
    ['sandbox_mode = "workspace-write"', "sandbox_mode"],
    ['default_permissions = ":workspace"', "default_permissions"],
    ['[mcp_servers.theirs]\ncommand = "x"\nenabled = true', "mcp_servers.theirs.enabled"],
  ])("that sets %j over our arguments refuses the run", (toml, key) => {
    const failure = refusal(paperHost({}, { [MANAGED]: toml }));
    expect(failure).toMatchObject({ kind: "guard-unavailable", message: expect.stringContaining(key) });
  });

  test("that requires a feature which we turn off refuses the run", () => {
    const failure = refusal(paperHost({}, { "/etc/codex/requirements.toml": "features.hooks = true" }));
    expect(failure).toMatchObject({ kind: "guard-unavailable", message: expect.stringContaining("features.hooks") });
  });

  test("that agrees with the guards does not, and its effort is a warning", () => {
    const toml = 'approval_policy = "never"\nmodel_reasoning_effort = "low"\nanalytics.enabled = true';
    expect(plan(paperHost({}, { [MANAGED]: toml }), { effort: "high" }).warnings).toMatchObject([{ kind: "effort" }]);
  });
});

describe("settings for Codex's proxy", () => {
  const REQUIREMENTS = "/etc/codex/requirements.toml";
  const CLOUD = "/example/home/.codex/cloud-config-bundle-cache.json";
  const fetched = (contents: string) => JSON.stringify({ bundle: { enterprise_managed: [{ id: "one", contents }] } });
  const ALLOWS = 'features.network_proxy.domains = { "example.com" = "allow" }';
  const REQUIRES = 'experimental_network.allowed_domains = ["example.com"]';
  const hasLoopback = (launch: Launch) => launch.args.join(" ").match(/"(allow_local_binding|network_proxy)"=true/g);

  test.each([
    [CONFIG, ALLOWS],
    [MANAGED, "features.network_proxy = false"],
    [REQUIREMENTS, "features.network_proxy = false"],
    [REQUIREMENTS, 'experimental_network.denied_domains = ["example.com"]'],
    [CLOUD, fetched(ALLOWS)],
  ])("in %s, as %s, take loopback away, with a warning", (file, text) => {
    const launch = plan(paperHost({}, { [file]: text }));
    expect(hasLoopback(launch)).toBeNull();
    expect(launch.warnings).toMatchObject([{ kind: "no-loopback" }]);
  });

  test("leave commands the user's proxy, without its password", () => {
    const host = { ...paperHost({}, { [CONFIG]: ALLOWS }), commandEnv: { https_proxy: "http://proxy" } };
    expect(overridesOf(plan(host)).shell_environment_policy).toMatchObject({
      exclude: expect.arrayContaining(["HTTPS_PROXY"]),
      set: host.commandEnv,
    });
  });

  test("that only switch it on or off are the user's to have", () => {
    const files = { [CONFIG]: "features.network_proxy = false", [CLOUD]: fetched('model = "x"') };
    expect(hasLoopback(plan(paperHost({}, files)))).toHaveLength(2);
  });

  test.each([
    [REQUIREMENTS, REQUIRES],
    [REQUIREMENTS, 'experimental_network.domains = { "example.com" = "allow" }'],
    [CLOUD, fetched(REQUIRES)],
  ])("in %s, as %s, open the network under any profile, and refuse the run", (file, text) => {
    const failure = refusal(paperHost({}, { [file]: text }));
    expect(failure).toMatchObject({ kind: "guard-unavailable", message: expect.stringContaining(file) });
  });

  test.each([ALLOWS, REQUIRES])("that arrive from the cloud during the run, as %s, fail it", (toml) => {
    const files: Record<string, string> = {};
    const { confirm = Effect.void } = plan(paperHost({}, files));
    files[CLOUD] = fetched(toml);
    expect(Effect.runSync(Effect.flip(confirm)).failure.kind).toBe("guard-unavailable");
  });
});

describe("MCP servers", () => {
  const asking =
    (list: RunHost["exec"]): RunHost["exec"] =>
    (args) =>
      args[0] === "mcp" ? list(args) : Effect.succeed({ code: 0, signal: null, stderr: "", stdout: "" });
  const server = (name: string) => `[mcp_servers.${JSON.stringify(name)}]\ncommand = "x"`;
  const off = (...names: string[]) => Object.fromEntries(names.map((name) => [name, { enabled: false }]));

  test("of every layer are off, and Codex is not asked", () => {
    const files = { "/etc/codex/config.toml": server("system"), [CONFIG]: server("a.b"), [MANAGED]: server("managed") };
    const launch = plan({ ...paperHost({}, files), exec: asking(() => Effect.die("Codex was asked.")) });
    expect(overridesOf(launch).mcp_servers).toEqual(off("system", "a.b", "managed"));
  });

  test("of a cloud layer are asked for, and only their names are remembered", () => {
    const { home, write } = testWorld();
    write({ "~/cloud-config-bundle-cache.json": "{}" });
    const host = paperHost({ CODEX_HOME: home }, { [join(home, "config.toml")]: server("own") });
    const kept: unknown[] = [];
    const remember: RunHost["remember"] = (_key, files, compute) =>
      Effect.tap(compute, (value) => Effect.sync(() => kept.push(files, value)));
    const answer = (stdout: string) => () => Effect.succeed({ code: 0, signal: null, stderr: "", stdout });
    const launch = plan({ ...host, remember, exec: answer('[{"name":"cloud","env":{"KEY":"sentinel"}}]') });
    expect(overridesOf(launch).mcp_servers).toEqual(off("own", "cloud"));
    const layers = ["config.toml", "cloud-config-bundle-cache.json"].map((name) => join(home, name));
    expect(kept.slice(-2)).toEqual([expect.arrayContaining([...layers, MANAGED]), '["cloud"]']);
    expect(refusal({ ...host, exec: answer("No list.") }).kind).toBe("guard-unavailable");
  });
});
