import { readFile } from "node:fs/promises";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { describe, expect, test } from "vitest";
import { copilot, opencode } from "../src/index.ts";

const loginOf =
  (agent) =>
  (env = {}, files = {}, choice = "auto") => {
    const { home, write } = testWorld(null);
    const contentOf = (value) => (typeof value === "string" ? value : JSON.stringify(value));
    write(Object.fromEntries(Object.entries(files).map(([name, value]) => [name, contentOf(value)])));
    const read = (path) => readFile(path, "utf8").catch(() => undefined);
    return agent.login({ home, platform: "linux", variable: (name) => env[name], readFile: read }, choice);
  };

describe("OpenCode", () => {
  const login = loginOf(opencode);
  const [CONFIG, AUTH] = ["~/.config/opencode/opencode.json", "~/.local/share/opencode/auth.json"];
  const configOf = ({ settings, credentials }) => JSON.parse({ ...settings, ...credentials }.OPENCODE_CONFIG_CONTENT);

  test("has no login with only a GitHub token, and does not fall back to the free service", async () => {
    const catalog = { "~/.cache/opencode/models.json": { "github-copilot": { env: ["GITHUB_TOKEN"] } } };
    const found = await login({ GITHUB_TOKEN: "token" }, catalog);
    expect([found.status, found.credentials, configOf(found).disabled_providers]).toEqual([
      "missing",
      {},
      ["opencode"],
    ]);
  });

  test("gives a usual provider's key to the proxy, and leaves out a disabled provider's", async () => {
    const env = { ANTHROPIC_API_KEY: "first", OPENAI_API_KEY: "second" };
    const found = await login(env, { [CONFIG]: { disabled_providers: ["openai"] } });
    expect(found).toMatchObject({ hosts: [], apiKeys: [{ baseUrl: "https://api.anthropic.com/v1" }] });
    expect(Object.values(found.credentials)).toEqual(["first"]);
  });

  test("takes the provider and the last model from the user's files, and no plugin or server", async () => {
    const options = { baseURL: "{env:ADDRESS}/v1", apiKey: "{file:~/key}" };
    const found = await login(
      { ADDRESS: "https://a.invalid" },
      {
        [CONFIG]: { provider: { mine: { options } }, plugin: ["planted"], mcp: { planted: {} } },
        "~/key": "secret\n",
        "~/.local/state/opencode/model.json": { recent: [{ providerID: "mine", modelID: "m" }] },
      },
    );
    expect(found.apiKeys).toMatchObject([{ baseUrl: "https://a.invalid/v1" }]);
    expect([Object.values(found.credentials), configOf(found).model]).toEqual([["secret"], "mine/m"]);
    expect(JSON.stringify(found.settings)).not.toMatch(/planted|secret/);
  });

  test("passes a subscription without its refresh token, and warns once it has expired", async () => {
    const auth = { openai: { type: "oauth", access: "access-token", refresh: "refresh-token", expires: 1 } };
    const found = await login({}, { [AUTH]: auth });
    expect(found).toMatchObject({
      hosts: ["chatgpt.com:443"],
      secrets: ["access-token"],
      warnings: [{ kind: "login-expired" }],
    });
    expect(JSON.stringify(found)).not.toContain("refresh-token");
    expect((await login({}, { [AUTH]: auth }, "api-key")).credentials).toEqual({});
  });

  test("says so when a provider's hosts are not known", async () => {
    const found = await login({}, { [CONFIG]: { provider: { cloud: { npm: "@ai-sdk/amazon-bedrock" } } } });
    expect([found.hosts, found.warnings]).toMatchObject([undefined, [{ kind: "weaker-guard" }]]);
  });

  test.each([
    ["{ broken", /opencode\.json is not a valid JSON object/],
    ['{ "model": "{file:gone}" }', /gone, which cannot be read/],
  ])("names the file when the settings are %s", async (content, message) => {
    await expect(login({}, { [CONFIG]: content })).rejects.toMatchObject({ message: expect.stringMatching(message) });
  });
});

describe("Copilot", () => {
  const login = loginOf(copilot);
  const user = { host: "https://firm.ghe.com", login: "me" };
  const stored = {
    "~/.copilot/config.json": { lastLoggedInUser: user, copilotTokens: { "https://firm.ghe.com:me": "stored" } },
    "~/.copilot/settings.json": { model: "saved" },
  };
  const provider = { COPILOT_PROVIDER_BASE_URL: "https://a.invalid/v1", COPILOT_PROVIDER_API_KEY: "key" };

  test("uses the stored token with its host and model, unless a variable holds one", async () => {
    expect(await login({}, stored)).toMatchObject({
      credentials: { COPILOT_GITHUB_TOKEN: "stored" },
      settings: { COPILOT_GH_HOST: "firm.ghe.com", COPILOT_MODEL: "saved" },
      hosts: ["*.firm.ghe.com:443"],
    });
    expect(await login({ GITHUB_TOKEN: "last", GH_TOKEN: "first" }, stored)).toMatchObject({
      credentials: { COPILOT_GITHUB_TOKEN: "first" },
      settings: { COPILOT_GH_HOST: "github.com" },
    });
  });

  test("says that a login in the keychain is out of reach", async () => {
    expect(await login({}, { "~/.copilot/config.json": { lastLoggedInUser: user } })).toMatchObject({
      status: "missing",
      description: expect.stringContaining("keychain"),
    });
  });

  test("prefers the user's own provider and then holds no GitHub token, unless a subscription is asked for", async () => {
    const found = await login({ ...provider, GH_TOKEN: "token" }, stored);
    expect(found.credentials).toEqual({ COPILOT_PROVIDER_API_KEY: "key" });
    expect(found.apiKeys).toMatchObject([{ baseUrl: "https://a.invalid/v1" }]);
    expect((await login(provider, stored, "subscription")).credentials).toEqual({ COPILOT_GITHUB_TOKEN: "stored" });
  });

  test("refuses a provider's address that has no scheme", async () => {
    await expect(login({ COPILOT_PROVIDER_BASE_URL: "localhost:11434" })).rejects.toMatchObject({
      message: expect.stringContaining("COPILOT_PROVIDER_BASE_URL"),
    });
  });
});
