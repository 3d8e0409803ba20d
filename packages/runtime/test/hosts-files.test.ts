// A host's settings, as people really save them.
import { chmodSync, existsSync, linkSync, lstatSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { FILES, HOOK_FILES, hostsWorld } from "./hosts-support.ts";

const JSONC = `// Mine.
{
\t"servers": {
\t\t// The database.
\t\t"db": { "command": "db" } // Slow.
\t\t/* "old": {} */
\t},
\t"inputs": [],
}
`;
const TOML = `# Mine.
model = "x" # Cheap.
notes = """
[mcp_servers.subagent]
"""

[mcp_servers.db]
command = "db"

[[skills.config]]
path = "a"
# The end.
`;
const windows = (text: string): string => `\uFEFF${text.replaceAll("\n", "\r\n")}`;

describe("setting up twice, and then removing", () => {
  it.each([
    ["comments and tabs", "vscode", JSONC],
    ["a byte order mark and CRLF", "vscode", windows(JSONC)],
    ["a trailing comma", "cursor", '{\n  "mcpServers": {\n    "db": {},\n  },\n}'],
    ["one line", "claude", '{"n":12345678901234567890,"mcpServers":{"db":{}}}'],
    ["comments, and our name in a string", "codex", TOML],
    ["a byte order mark and CRLF", "codex", windows(TOML)],
    ["dotted keys", "codex", 'mcp_servers.db.command = "db"\n'],
    ["an inline table", "codex", 'mcp_servers = { db = { command = "db" } } # Mine.\n'],
    ["nothing in it", "codex", ""],
  ] as const)("gives back every byte of a file with %s, for %s", async (_what, host, text) => {
    const { setup, read, status } = hostsWorld({ [FILES[host]]: text });
    expect((await setup(host)).changes).toMatchObject([{ action: "add" }]);
    const added = read(FILES[host]);
    expect(added).not.toMatch(text.includes("\r") ? /[^\r]\n/ : /\r/);
    expect(await status(host)).toMatchObject({ server: true, problems: [] });
    expect([(await setup(host)).changes, read(FILES[host])]).toMatchObject([[{ action: "none" }], added]);
    await setup(host, { remove: true });
    expect(read(FILES[host])).toBe(text);
  });

  it.each(["", " \n", "\uFEFF", "// Nothing yet."])("takes %j for a file with no settings", async (text) => {
    const { setup, read, status } = hostsWorld({ [FILES.vscode]: text });
    await setup("vscode");
    expect([read(FILES.vscode).startsWith(text), (await status("vscode"))?.server]).toEqual([true, true]);
    await setup("vscode", { remove: true });
    expect(read(FILES.vscode)).not.toContain("subagent");
  });
});

it("keeps the user's part of an entry, and the comments inside a list that it adds to", async () => {
  const { setup, read, program } = hostsWorld({
    [FILES.codex]: `[mcp_servers.subagent] # Ours.
command = "subagent" # Old.
args = ["mcp", "--config", "/mine.json"]
tool_timeout_sec = 600
env_vars = [ # Keys # and more.
  "A#B", # For work.
  # "OLD",
] # Last.

[mcp_servers.subagent.env]
TOKEN = "hunter2"
`,
  });
  const result = await setup("codex");
  expect(JSON.stringify(result)).not.toContain("hunter2");
  const text = read(FILES.codex);
  expect(text.match(/# .*/g)).toEqual([
    "# Ours.",
    "# Old.",
    "# Keys # and more.",
    "# For work.",
    '# "OLD",',
    "# Last.",
  ]);
  expect(text).toContain(`args = ["${program}", "mcp", "--config", "/mine.json"]\ntool_timeout_sec = 600\n`);
  expect(text).toMatch(/"A#B", .*TOKEN = "hunter2"\nSUBAGENT_MCP_TIMEOUT = "600s"\n$/s);
});

it.each([
  ["broken JSON", "cursor", '{\n  "mcpServers": {', /mcp\.json:2:\d+/],
  ["broken TOML", "codex", "a = 1\n[mcp_servers\n", /config\.toml.*2/s],
  ["a list", "cursor", "[]", /does not hold a JSON object/],
  ["servers of the wrong type", "vscode", '{"servers":[]}', /"servers" is not an object/],
  ["a comment that the host rejects", "claude", "{} // Mine.", /Claude Code cannot read .*comment/],
  ["UTF-16", "codex", Buffer.from("\uFEFFa = 1", "utf16le"), /not saved as UTF-8/],
  ["another server of our name", "cursor", '{"mcpServers":{"subagent":{"url":"x"}}}', /another server/],
] as const)("refuses %s with the cause, and leaves the file", async (_what, host, text, cause) => {
  const { setup, read, status } = hostsWorld({ [FILES[host]]: text });
  const before = read(FILES[host]);
  await expect(setup(host)).rejects.toThrow(cause);
  expect([read(FILES[host]), (await status(host))?.server]).toEqual([before, false]);
});

it("writes neither file when the second is broken or read-only", async () => {
  const { setup, write, path } = hostsWorld({ [HOOK_FILES.codex]: "{" });
  await expect(setup("codex", { stopHook: true })).rejects.toThrow(/hooks\.json:1/);
  write({ [HOOK_FILES.codex]: "{}" });
  chmodSync(path(HOOK_FILES.codex), 0o444);
  await expect(setup("codex", { stopHook: true })).rejects.toThrow(/hooks\.json is read-only/);
  expect((await setup("codex", { stopHook: true, dryRun: true })).changes).toHaveLength(2);
  expect(existsSync(path(FILES.codex))).toBe(false);
});

it.each([symlinkSync, linkSync])("writes through a link, and keeps the file's mode (%#)", async (link) => {
  const { setup, path, read } = hostsWorld({ "~/dotfiles/mcp.json": "{}", "~/.cursor/other": "" });
  chmodSync(path("~/dotfiles/mcp.json"), 0o640);
  link(path("~/dotfiles/mcp.json"), path(FILES.cursor));
  await setup("cursor");
  expect(read("~/dotfiles/mcp.json")).toContain("subagent");
  expect(lstatSync(path(FILES.cursor)).isSymbolicLink()).toBe(link === symlinkSync);
  expect([statSync(path(FILES.cursor)).mode & 0o777, readdirSync(path("~/dotfiles"))]).toEqual([0o640, ["mcp.json"]]);
});

it("names a link that leads nowhere, and a folder in the file's place", async () => {
  const { setup, path } = hostsWorld({ [`${FILES.cursor}/x`]: "" });
  symlinkSync("gone", path(FILES.claude));
  await expect(setup("claude")).rejects.toThrow(/link that leads nowhere/);
  await expect(setup("cursor")).rejects.toThrow(/not a regular file/);
});
