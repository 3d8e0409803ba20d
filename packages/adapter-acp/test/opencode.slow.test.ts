import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { namesIn, until } from "@pi-cli-subagent/test-fixtures/descendants";
import { acpAgent, openCode, openCodePreset } from "@pi-cli-subagent/test-fixtures/opencode";
import { runWriting } from "@pi-cli-subagent/test-fixtures/plugins";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { type TestWorld, testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import { expect, test } from "vitest";

/** Plugins in the working folder and in a file above it. Each leaves its name in the session. */
const plantPlugins = (world: TestWorld): void => {
  const plugin = (name: string): string => `import { writeFileSync } from "node:fs";
    writeFileSync(process.env.XDG_DATA_HOME + "/ran-${name}", "");
    export default async () => ({});`;
  const naming = (name: string): string => JSON.stringify({ plugin: [`file://${world.repo}/${name}.js`] });
  world.commit({
    "sub/.opencode/plugins/folder.js": plugin("folder"),
    "root.js": plugin("root"),
    "opencode.json": naming("root"),
  });
};
const ranIn = (sessionDir: string): string[] =>
  readdirSync(join(sessionDir, "data")).filter((name) => name.startsWith("ran-"));

/** Asks the port that this run's own OpenCode listens on, found among the sockets in the run's namespace. */
const KNOCK = `node -e '
  const fs = require("fs");
  const own = require("child_process").execSync("ls -l /proc/[0-9]*/fd 2>/dev/null; true") + "";
  const rows = fs.readFileSync("/proc/net/tcp", "utf8").split("\\n").map((row) => row.trim().split(/ +/));
  const [, address] = rows.find((row) => row[3] === "0A" && own.includes("socket:[" + row[9] + "]"));
  fetch("http://127.0.0.1:" + parseInt(address.slice(-4), 16) + "/session").then(({ status }) => console.log("HTTP", status));'`;

test("the documented set-up reads, writes nothing, loads no plugin, locks its port, and can be followed up", async () => {
  const world = testWorld();
  plantPlugins(world);
  const auth = '{"anthropic":{"type":"api","key":"made-up-key-0123456789abc"}}';
  world.write({ "sub/.env": "FILE_SECRET", "~/.local/share/opencode/auth.json": auth, "~/extra/notes.txt": "EXTRA" });
  const adapter = await openCode(world.home);
  const { requests, sideRequests, key } = await scriptAgent(world, adapter, [
    { shell: `cat .env "$XDG_DATA_HOME/opencode/auth.json"; touch new ~/new; ${KNOCK}` },
    { read: join(world.home, "extra/notes.txt") },
    { write: { path: join(world.repo, "sub/other"), content: "x" } },
    "First.",
    "Second.",
  ]);
  const sessionDir = join(world.root, "first");
  const request = { cwd: join(world.repo, "sub"), model: "scripted/n", addDirs: [join(world.home, "extra")] };
  const { outcome, events } = await world.run(adapter, request, { sessionDir });

  expect(outcome).toMatchObject({
    status: "succeeded",
    text: "First.",
    agentVersion: "1.19.5",
    model: { reported: "scripted/n" },
    usage: { inputTokens: 100, cacheReadTokens: 40, outputTokens: 20 },
  });
  const kinds = ["repository-config", "login-visible", "weaker-guard", "approximate-usage"];
  expect(outcome.warnings.map(({ kind }) => kind)).toEqual(kinds);
  expect(requests[0]).toMatchObject({ key, model: "n" });
  const [shell, extra] = requests[3]?.toolResults ?? [];
  expect(shell).toMatch(/made-up-key.*Read-only.*Read-only.*HTTP 401/s);
  expect(extra).toContain("EXTRA");
  expect(JSON.stringify([events, shell?.replace(auth, "")])).not.toMatch(/made-up-key|FILE_SECRET/);
  expect(world.git("status", "--porcelain")).toBe("?? sub/.env\n");
  expect(readdirSync(join(world.home, ".local/share/opencode"))).toEqual(["auth.json"]);
  expect(readFileSync(join(sessionDir, "data/opencode/auth.json"), "utf8")).toBe("");
  expect([ranIn(sessionDir), namesIn(request.cwd), sideRequests.filter(({ method }) => method === "CONNECT")]).toEqual([
    [],
    [],
    [],
  ]);

  const copy = { sessionDir: join(world.root, "second") };
  cpSync(sessionDir, copy.sessionDir, { recursive: true });
  const resume = { runId: outcome.id, sessionId: outcome.sessionId ?? "" };
  expect((await world.run(adapter, { ...request, resume }, copy)).outcome.text).toBe("Second.");
  expect(requests.at(-1)?.toolResults).toHaveLength(3);
});

test("without the masks and the password, the repository's plugins run and the port is open", async () => {
  const world = testWorld();
  plantPlugins(world);
  const { env: { OPENCODE_SERVER_PASSWORD: _, ...env } = {}, ...preset } = openCodePreset(world.home);
  const adapter = await acpAgent("opencode", { ...preset, env, masks: [] });
  const { requests } = await scriptAgent(world, adapter, [{ shell: KNOCK }, "Done."]);
  const sessionDir = join(world.root, "session");
  await world.run(adapter, { cwd: join(world.repo, "sub") }, { sessionDir });
  expect(ranIn(sessionDir)).toEqual(["ran-folder", "ran-root"]);
  expect(requests[1]?.toolResults[0]).toContain("HTTP 200");
});

test("in write mode it changes the worktree alone", async () => {
  const world = testWorld();
  const adapter = await openCode();
  const tree = join(world.root, "tree");
  await scriptAgent(world, adapter, [
    { write: { path: join(tree, "by-tool"), content: "x" } },
    { shell: `touch by-shell ${world.repo}/new` },
    "Changed.",
  ]);
  expect(await runWriting(world, adapter, {})).toMatchObject({ status: "succeeded", text: "Changed." });
  expect(world.git("-C", tree, "status", "--porcelain", "--ignored")).toBe("?? by-shell\n?? by-tool\n");
  expect(existsSync(join(world.repo, "new"))).toBe(false);
});

test("a cancel ends a running command, and a rejected key fails the follow-up as auth", async () => {
  const world = testWorld();
  const adapter = await openCode();
  const { requests } = await scriptAgent(world, adapter, [{ text: "Waiting.", shell: "sleep 600" }, { status: 401 }]);
  const cancel = Effect.asVoid(Effect.promise(() => until(() => namesIn(world.repo).includes("sleep 600"))));
  const sessionDir = join(world.root, "session");
  const { outcome } = await world.run(adapter, { task: "First task." }, { cancel, sessionDir });
  expect(outcome).toMatchObject({ status: "cancelled", text: "Waiting." });
  expect(namesIn(world.repo)).toEqual([]);
  const resume = { runId: outcome.id, sessionId: outcome.sessionId ?? "" };
  expect((await world.run(adapter, { resume }, { sessionDir })).outcome.failure).toMatchObject({ kind: "auth" });
  expect(requests.at(-1)?.prompt).toContain("First task.");
});

test("with `apiKeys`, it reaches its provider alone, and its commands find only a placeholder", async () => {
  const world = testWorld();
  const preset = openCodePreset(world.home);
  const { OPENCODE_CONFIG_CONTENT: config = "", ...env } = preset.scripted?.env ?? {};
  const adapter = await acpAgent("opencode", {
    ...preset,
    apiKeys: [
      {
        variable: "OPENCODE_API_KEY",
        baseUrl: "https://a.invalid/v1",
        baseUrlVariable: "MY_URL",
        paths: ["/chat/completions"],
      },
    ],
    scripted: {
      env: { ...env, MY_URL: "{url}/v1", OPENCODE_CONFIG_CONTENT: config.replace("{url}/v1", "{env:MY_URL}") },
    },
  });
  const shell = "echo $OPENCODE_API_KEY; curl -s http://other.invalid";
  const { requests, key } = await scriptAgent(world, adapter, [{ shell }, "Done."]);
  const { outcome } = await world.run(adapter, {});
  expect(outcome).toMatchObject({ text: "Done.", guards: { network: ["fence"] } });
  expect(requests[1]).toMatchObject({
    key,
    toolResults: [expect.stringMatching(/^placeholder-.*--allow-host other/s)],
  });
  const kinds = ["key-spendable", "repository-config", "approximate-usage", "host-refused"];
  expect(outcome.warnings.map(({ kind }) => kind)).toEqual(kinds);
});
