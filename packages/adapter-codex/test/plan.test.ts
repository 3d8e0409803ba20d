import { join } from "node:path";
import { codex } from "@pi-cli-subagent/adapter-codex";
import type { Launch, Run, RunHost } from "@pi-cli-subagent/core";
import { PAPER_POLICY, paperHost, planOnPaper } from "@pi-cli-subagent/test-fixtures/replay";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import { parse } from "smol-toml";
import { describe, expect, test } from "vitest";

const plan = (host: Partial<RunHost>, run: Partial<Run> = {}) => Effect.runSync(planOnPaper(codex, run, host));
const refusal = (host: Partial<RunHost>) => Effect.runSync(Effect.flip(planOnPaper(codex, {}, host))).failure;
const overridesOf = ({ args }: Launch) => parse(args.filter((_arg, at) => args[at - 1] === "-c").join("\n"));
const CONFIG = "/example/home/.codex/config.toml";
const MANAGED = "/etc/codex/managed_config.toml";

test("neither the task nor the value of a passed variable is in argv", () => {
  const commandEnv = { PASSED: "value-sentinel", https_proxy: "http://me:value-sentinel@proxy" };
  const host = paperHost({}, { [CONFIG]: '[shell_environment_policy.set]\nPASSED = "theirs"' });
  const policy = { ...PAPER_POLICY, passEnv: Object.keys(commandEnv) };
  const launch = plan({ ...host, commandEnv, policy }, { prompt: "task-sentinel" });
  expect(launch.args.join(" ")).not.toContain("sentinel");
  expect(launch.warnings).toMatchObject([{ kind: "pass-env", message: expect.stringContaining("PASSED") }]);
});

test.each(['"', "\\", "a.b=c", "\n\t\x7f\x01", "'''", '"},x={"', "𝄞", "__proto__"])("%j stays text in TOML", (odd) => {
  const path = `/example/${odd}`;
  const policy = { ...PAPER_POLICY, hidden: [{ path, kind: "file" as const }] };
  const { permissions, default_permissions: name } = overridesOf(plan({ policy }, { effort: odd }));
  expect(permissions).toMatchObject({ [String(name)]: { filesystem: { [path]: { ".": "deny" } } } });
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
