import { claude } from "@pi-cli-subagent/adapter-claude";
import type { Host, LoginChoice } from "@pi-cli-subagent/core";
import { paperHost } from "@pi-cli-subagent/test-fixtures/replay";
import * as Effect from "effect/Effect";
import { expect, test } from "vitest";

const HOME = "/example/home";
const TOKENS = JSON.stringify({ claudeAiOauth: { accessToken: "access-token", refreshToken: "refresh-token" } });
const STORED = { [`${HOME}/.claude/.credentials.json`]: TOKENS };
const KEY = { ANTHROPIC_API_KEY: "ambient-key" };
const settings = (value: object) => ({ [`${HOME}/.claude/settings.json`]: JSON.stringify(value) });
const account = (value: object) => ({ [`${HOME}/.claude.json`]: JSON.stringify(value) });

const login = (host: Host, choice: LoginChoice = "auto") => Effect.runSync(claude.login(host, choice));
const refusal = (host: Host, choice: LoginChoice = "auto") => Effect.runSync(Effect.flip(claude.login(host, choice)));

test.each<[string, LoginChoice, Record<string, string>, Record<string, string>, string[]]>([
  ["none", "auto", {}, {}, []],
  ["API key (ANTHROPIC_API_KEY)", "auto", KEY, {}, ["ANTHROPIC_API_KEY"]],
  ["subscription (stored), not ANTHROPIC_API_KEY", "auto", KEY, STORED, []],
  ["API key (ANTHROPIC_API_KEY)", "api-key", KEY, STORED, ["ANTHROPIC_API_KEY"]],
  ["API key (ANTHROPIC_API_KEY)", "auto", {}, { ...STORED, ...settings({ env: KEY }) }, ["ANTHROPIC_API_KEY"]],
  [
    "API key (ANTHROPIC_API_KEY)",
    "auto",
    { ...KEY, ANTHROPIC_BASE_URL: "https://gateway.example" },
    STORED,
    ["ANTHROPIC_API_KEY"],
  ],
  ["none", "auto", KEY, settings({ env: { ANTHROPIC_API_KEY: "" } }), []],
  [
    "auth token (ANTHROPIC_AUTH_TOKEN)",
    "auto",
    { ...KEY, ANTHROPIC_AUTH_TOKEN: "t" },
    STORED,
    ["ANTHROPIC_AUTH_TOKEN"],
  ],
  [
    "subscription (CLAUDE_CODE_OAUTH_TOKEN)",
    "auto",
    { CLAUDE_CODE_OAUTH_TOKEN: "t" },
    STORED,
    ["CLAUDE_CODE_OAUTH_TOKEN"],
  ],
  [
    "API key (apiKeyHelper)",
    "auto",
    KEY,
    { ...STORED, ...settings({ apiKeyHelper: "key" }) },
    ["SUBAGENT_APIKEYHELPER"],
  ],
  [
    "subscription (stored)",
    "subscription",
    { ...KEY, CLAUDE_CODE_USE_BEDROCK: "1" },
    { ...STORED, ...settings({ apiKeyHelper: "key" }) },
    [],
  ],
  ["API key (stored)", "api-key", {}, account({ primaryApiKey: "console-key" }), []],
])("the login is %s with --login %s, %o and its files", (description, choice, env, files, credentials) => {
  const found = login(paperHost(env, files), choice);
  expect([found.description, Object.keys(found.credentials)]).toEqual([description, credentials]);
});

test("asking for a login that is not there is refused, so that the other is not billed", () => {
  expect(refusal(paperHost({}, STORED), "api-key").kind).toBe("auth");
  expect(refusal(paperHost(KEY), "subscription").kind).toBe("auth");
});

test("on macOS an account on file stands for the keychain, and CLAUDE_CONFIG_DIR is left unset", () => {
  const mac = (files: Record<string, string>): Host => ({ ...paperHost(KEY, files), platform: "darwin" });
  const found = login(mac(account({ oauthAccount: { accountUuid: "1" } })));
  expect([found.status, found.credentials, found.settings]).toEqual(["unknown", {}, {}]);
  expect(login(mac({})).credentials).toEqual(KEY);
});

test("stored tokens are secrets, and stay in the folder that CLAUDE_CONFIG_DIR names", () => {
  const found = login(paperHost({ CLAUDE_CONFIG_DIR: "~/work" }, { [`${HOME}/work/.credentials.json`]: TOKENS }));
  expect(found).toMatchObject({
    secrets: ["access-token", "refresh-token"],
    settings: { CLAUDE_CONFIG_DIR: `${HOME}/work` },
    files: [`${HOME}/work/.credentials.json`, `${HOME}/work/.claude.json`, `${HOME}/work/backups`],
    stateDirs: [`${HOME}/work`],
  });
});

const CLOUDS = {
  AWS_SECRET_ACCESS_KEY: "aws",
  ANTHROPIC_FOUNDRY_API_KEY: "azure",
  GOOGLE_APPLICATION_CREDENTIALS: "/g.json",
};

test.each([
  [{ CLAUDE_CODE_USE_BEDROCK: "0" }, ["ANTHROPIC_API_KEY"], []],
  [{ CLAUDE_CODE_USE_BEDROCK: "1" }, ["AWS_SECRET_ACCESS_KEY"], [`${HOME}/.aws`]],
  [{ CLAUDE_CODE_USE_VERTEX: "true" }, [], [`${HOME}/.config/gcloud`, "/g.json"]],
  [{ CLAUDE_CODE_USE_FOUNDRY: "1" }, ["ANTHROPIC_FOUNDRY_API_KEY"], [`${HOME}/.azure`]],
])("with %o only that provider's variables and files are opened", (env, credentials, files) => {
  const found = login(paperHost({ ...KEY, ...CLOUDS, ...env }));
  expect([Object.keys(found.credentials), found.files?.slice(3)]).toEqual([credentials, files]);
});

test.each([{ CLAUDE_CONFIG_DIR: ".claude" }, { CLAUDE_CODE_USE_BEDROCK: "1", AWS_CONFIG_FILE: "aws/config" }])(
  "a relative path in %o is refused, because it would name a file of the repository",
  (env) => expect(refusal(paperHost(env)).hint).toContain("absolute"),
);

test("of the env block only the provider, the model and the network are passed on", () => {
  const passed = { ANTHROPIC_MODEL: "sonnet", HTTPS_PROXY: "http://me:password@proxy.example" };
  const env = { ...passed, API_TIMEOUT_MS: 5, LD_PRELOAD: "/x.so", CLAUDE_CODE_SHELL_PREFIX: "x", MY_TOKEN: "mine" };
  const found = login(paperHost({}, settings({ env })));
  expect(found.settings).toEqual({ ...passed, API_TIMEOUT_MS: "5" });
  expect(found.secrets).toEqual(["password", "mine"]);
});

test("settings with a byte order mark are read, and broken ones are a warning", () => {
  const withText = (text: string) => login(paperHost({}, { [`${HOME}/.claude/settings.json`]: text }));
  expect(withText(`\uFEFF${JSON.stringify({ env: KEY })}\r\n`).credentials).toEqual(KEY);
  expect(withText("{ oops").warnings).toMatchObject([{ message: expect.stringContaining("settings.json") }]);
});

test.each([
  `cat "${HOME}/my keys/a key"`,
  `cat '${HOME}/my keys'/a\\ key`,
  'cat "$HOME"/"my keys/a key" | head -1',
  `sh -c 'cat "$HOME/my keys/a key"'`,
])("the file that the helper %s reads is hidden from commands", (apiKeyHelper) => {
  const key = `${HOME}/my keys/a key`;
  expect(login(paperHost({}, { ...settings({ apiKeyHelper }), [key]: "key" })).files).toContain(key);
});
