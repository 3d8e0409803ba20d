import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { install } from "@pi-cli-subagent/test-fixtures/guard-tools";
import { describe, expect, it } from "vitest";
import { FILES, HOOK_FILES, hostsWorld } from "./hosts-support.ts";

describe("the server's entry", () => {
  it.each(["codex", "cursor"] as const)("names the login's variables for %s, and holds no value", async (host) => {
    const settings = JSON.stringify({ passEnv: ["DATABASE_URL"] });
    const { setup, env, read, status } = hostsWorld({ "~/.config/subagent/config.json": settings });
    Object.assign(env, { ANTHROPIC_API_KEY: "secret-1", DATABASE_URL: "secret-2", UNRELATED: "secret-3" });
    const result = await setup(host);
    expect(read(FILES[host])).toMatch(/ANTHROPIC_API_KEY.*DATABASE_URL/s);
    expect(read(FILES[host]) + JSON.stringify(result)).not.toMatch(/secret-|UNRELATED/);

    env.ANTHROPIC_BASE_URL = "http://127.0.0.1:1";
    expect((await status(host))?.problems).toEqual([expect.stringContaining("not given ANTHROPIC_BASE_URL")]);
    await setup(host);
    expect((await status(host))?.problems).toEqual([]);
  });

  it("lets Codex's server find the same settings, records and logins as the terminal", async () => {
    const { setup, env, path, read } = hostsWorld();
    const moved = ["XDG_CONFIG_HOME", "XDG_STATE_HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME"];
    for (const name of moved) env[name] = path("~/moved");
    await setup("codex");
    expect(moved.filter((name) => !read("~/moved/config.toml").includes(`"${name}"`))).toEqual([]);
  });

  it("leaves a wrapper alone, and does not show its arguments", async () => {
    const entry = { command: "env", args: ["KEY=secret", "subagent", "mcp"] };
    const { setup, json } = hostsWorld({ [FILES.vscode]: JSON.stringify({ servers: { subagent: entry } }) });
    expect(JSON.stringify(await setup("vscode"))).not.toContain("secret");
    expect(json(FILES.vscode).servers.subagent).toMatchObject(entry);
  });

  it("is not removed where it is another server's", async () => {
    const text = '{"mcpServers":{"subagent":{"command":"other"}}}';
    const { setup, read } = hostsWorld({ [FILES.cursor]: text });
    const { warnings } = await setup("cursor", { remove: true });
    expect([warnings, read(FILES.cursor)]).toEqual([[expect.stringContaining("another server")], text]);
  });

  it("and the hook follow a new install, after doctor has said that the old one is gone", async () => {
    const { setup, status, program, write, path } = hostsWorld();
    await setup("claude", { stopHook: true });
    rmSync(program);
    expect((await status("claude"))?.problems).toEqual([expect.stringContaining(`${program}, which is not there`)]);
    write({ "~/new/cli/main.js": "" });
    await setup("claude", { program: path("~/new/cli/main.js") });
    expect(await status("claude")).toMatchObject({ server: true, stopHook: true, problems: [] });
  });
});

it("a dry run gives the same changes, and makes no file; nor does removing what is not there", async () => {
  const { setup, home } = hostsWorld();
  const { changes } = await setup("codex", { stopHook: true, dryRun: true });
  await setup("codex", { remove: true });
  expect(readdirSync(home)).toEqual(["lib"]);
  expect((await setup("codex", { stopHook: true })).changes).toEqual(changes);
});

describe("the stop hook", () => {
  const stop = (...hooks: object[]): string => JSON.stringify({ hooks: { Stop: [{ hooks }] } }, null, 2);
  const MINE = { type: "command", command: "say done" };

  it.each(["claude", "codex"] as const)("joins the user's own in %s once, and goes alone", async (host) => {
    const { setup, read, json, status } = hostsWorld({ [HOOK_FILES[host]]: stop(MINE) });
    await setup(host, { stopHook: true });
    await setup(host, { stopHook: true });
    expect(json(HOOK_FILES[host]).hooks.Stop).toEqual([
      { hooks: [MINE] },
      { hooks: [{ type: "command", command: expect.stringMatching(` hook stop --host ${host}$`), timeout: 900 }] },
    ]);
    await setup(host, { stopHook: true, remove: true });
    expect([read(HOOK_FILES[host]), await status(host)]).toMatchObject([stop(MINE), { server: true, stopHook: false }]);
  });

  it("starts from a path with spaces, quotes and a dollar sign", async () => {
    const odd = `~/it's $HOME "x"; y/cli/main.js`;
    const { setup, json, path, env } = hostsWorld({ [odd]: "console.log(process.argv.slice(2).join())" });
    await setup("claude", { stopHook: true, program: path(odd) });
    const { command } = json(HOOK_FILES.claude).hooks.Stop[0].hooks[0];
    expect(execFileSync("/bin/sh", ["-c", command], { env, encoding: "utf8" })).toBe("hook,stop,--host,claude\n");
    await setup("claude", { remove: true });
    expect(json(HOOK_FILES.claude)).toEqual({});
  });

  it("keeps the flags that the user gave it, and gains a timeout", async () => {
    const command = 'subagent hook stop codex --host claude --focus "a;  b"';
    const { setup, json, program } = hostsWorld({ [HOOK_FILES.claude]: stop({ type: "command", command }) });
    await setup("claude", { stopHook: true });
    expect(json(HOOK_FILES.claude).hooks.Stop[0].hooks).toMatchObject([
      { command: command.replace("subagent", `${process.execPath} ${program}`), timeout: 900 },
    ]);
  });

  it("stays, with a warning, where it is part of a longer command", async () => {
    const text = stop({ type: "command", command: "subagent hook stop --host claude\nsay done", timeout: 60 });
    const { setup, read } = hostsWorld({ [HOOK_FILES.claude]: text });
    await setup("claude", { stopHook: true });
    const { warnings } = await setup("claude", { remove: true });
    expect([warnings, read(HOOK_FILES.claude)]).toEqual([[expect.stringContaining("by hand")], text]);
  });
});

it.each([
  ["claude", HOOK_FILES.claude, '{"disableAllHooks":true}', "disableAllHooks"],
  ["claude", FILES.claude, '{"projects":{"/shop":{"mcpServers":{"subagent":{}}}}}', "/shop has its own entry"],
  ["codex", FILES.codex, "[features]\nhooks = false\n", "hooks are switched off"],
  ["codex", FILES.codex, '[mcp_servers.subagent]\ncommand = "subagent"\nargs = ["mcp"]\nenabled = false', "enabled"],
] as const)("setup and doctor report a setting of %s that defeats it (%#)", async (host, file, text, problem) => {
  const { setup, status } = hostsWorld({ [file]: text });
  expect((await setup(host, { stopHook: true })).warnings.join()).toContain(problem);
  expect((await status(host))?.problems.join()).toContain(problem);
});

it.each([
  ["echo 'Blocked by policy.' >&2; exit 3", /failed \(exit 3\): Blocked by policy/],
  ['echo "key=$ANTHROPIC_API_KEY."; exit 1', /key=\.$/],
  ["exit 0", /reported success, but did not change/],
])("fails where the host's own command does `%s`, which sees no key", async (script, message) => {
  const world = hostsWorld();
  world.env.ANTHROPIC_API_KEY = "secret";
  install(world, "claude", script);
  await expect(world.setup("claude", { stopHook: true })).rejects.toThrow(message);
  expect(existsSync(world.path(HOOK_FILES.claude))).toBe(false);
});

it.each([
  ["claud", {}, {}, /Did you mean "claude"/],
  ["pi", {}, {}, /pi install/],
  ["cursor", { stopHook: true }, {}, /no stop hook for Cursor/],
  ["codex", { program: "/no/such" }, {}, /no file \/no\/such/],
  ["codex", {}, { CODEX_HOME: "here" }, /CODEX_HOME is the relative path/],
  ["codex", {}, { SUBAGENT_DEPTH: "1" }, /from inside a run/],
])("refuses %s with %j and %j, and writes nothing", async (host, options, variables, cause) => {
  const { setup, env, home } = hostsWorld();
  Object.assign(env, variables);
  const error = await setup(host as "codex", options).catch((error) => error);
  expect([`${error.message} ${error.hint}`, readdirSync(home)]).toEqual([expect.stringMatching(cause), ["lib"]]);
});
