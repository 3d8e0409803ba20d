import { codex } from "@pi-cli-subagent/adapter-codex";
import type { LoginChoice } from "@pi-cli-subagent/core";
import { paperHost } from "@pi-cli-subagent/test-fixtures/replay";
import * as Effect from "effect/Effect";
import { describe, expect, test } from "vitest";
import { SUBSCRIPTION } from "./support.ts";

type Strings = Record<string, string>;
const HOME = "/example/home/.codex";
const OTHERS = { ANTHROPIC_API_KEY: "claude-key", GEMINI_API_KEY: "gemini-key", AWS_SECRET_ACCESS_KEY: "aws-key" };

/** The login, or the failure. Files are named from Codex's home, and other vendors' keys are always set. */
const find = (choice: LoginChoice, env: Strings, files: Strings = {}, commandArgs: string[] = []) => {
  const paths = Object.entries(files).map(([name, text]) => [name.startsWith("/") ? name : `${HOME}/${name}`, text]);
  const host = { ...paperHost({ ...OTHERS, ...env }, Object.fromEntries(paths)), commandArgs };
  return Effect.runSync(Effect.catch(codex.login(host, choice), ({ failure }) => Effect.succeed(failure)));
};

const subscribed = { "auth.json": JSON.stringify(SUBSCRIPTION) };
const storedKey = { "auth.json": '{"auth_mode":"apikey","OPENAI_API_KEY":"stored-key"}' };
const keyring = { "config.toml": 'cli_auth_credentials_store = "keyring"' };
const KEY = { CODEX_API_KEY: "codex-key" };

describe("OpenAI's own login", () => {
  test.each<[LoginChoice, Strings, Strings, string, Strings]>([
    ["auto", KEY, subscribed, "subscription (stored)", {}],
    ["auto", KEY, storedKey, "API key (stored)", {}],
    ["auto", KEY, keyring, "the login in the system keyring", {}],
    ["auto", { ...KEY, OPENAI_API_KEY: "other" }, {}, "API key (CODEX_API_KEY)", KEY],
    ["auto", { OPENAI_API_KEY: "codex-key" }, { "auth.json": "{torn" }, "API key (OPENAI_API_KEY)", KEY],
    ["auto", { ...KEY, CODEX_ACCESS_TOKEN: "t" }, {}, "subscription (CODEX_ACCESS_TOKEN)", { CODEX_ACCESS_TOKEN: "t" }],
    ["auto", KEY, { "config.toml": 'forced_login_method = "chatgpt"' }, "none", {}],
    ["auto", {}, {}, "none", {}],
    ["subscription", KEY, subscribed, "subscription (stored)", {}],
    ["api-key", KEY, subscribed, "API key (CODEX_API_KEY)", KEY],
    ["api-key", {}, storedKey, "API key (stored)", {}],
  ])("--login %s with %j is row %#", (choice, env, files, description, credentials) => {
    expect(find(choice, env, files)).toEqual(expect.objectContaining({ description, credentials }));
  });

  test.each<[LoginChoice, Strings, Strings, string]>([
    ["subscription", KEY, {}, "codex login"],
    ["subscription", {}, storedKey, "codex login"],
    ["subscription", {}, { "config.toml": 'model_provider = "ollama"' }, "model_provider"],
    ["api-key", {}, subscribed, "CODEX_API_KEY"],
    ["api-key", {}, keyring, "CODEX_API_KEY"],
    ["api-key", KEY, { ...subscribed, "config.toml": 'forced_login_method = "chatgpt"' }, "that setting"],
  ])("--login %s is refused with the fix in row %#", (choice, env, files, fix) => {
    expect(find(choice, env, files)).toMatchObject({ kind: "auth", hint: expect.stringContaining(fix) });
  });

  test("a subscription in the keyring cannot be confirmed, and a warning says so", () => {
    expect(find("subscription", {}, keyring)).toMatchObject({ status: "unknown", warnings: [{ kind: "login" }] });
  });

  test("stored tokens are secrets, and stay in the home that Codex is given", () => {
    const { id_token, access_token, refresh_token } = SUBSCRIPTION.tokens;
    expect(find("auto", { CODEX_HOME: "/moved" }, { "/moved/auth.json": subscribed["auth.json"] })).toMatchObject({
      secrets: [id_token, access_token, refresh_token],
      settings: { CODEX_HOME: "/moved" },
      files: expect.arrayContaining(["/moved"]),
      stateDirs: ["/moved"],
    });
  });

  test("a relative CODEX_HOME, which would lie in the repository, is refused", () => {
    expect(find("auto", { CODEX_HOME: ".codex" })).toMatchObject({ kind: "guard-unavailable" });
  });
});

describe("another provider", () => {
  const provider = (body: string) => `model_provider = "mine"\n[model_providers.mine]\n${body}`;

  test("gets its own variables, and neither OpenAI's key nor an unused provider's", () => {
    const body =
      'env_key = "MINE"\nenv_http_headers = { x-team = "TEAM" }\n[model_providers.unused]\nenv_key = "UNUSED"';
    const login = find("auto", { ...KEY, MINE: "a", TEAM: "b", UNUSED: "c" }, { "config.toml": provider(body) });
    expect(login).toEqual(
      expect.objectContaining({ description: "mine (MINE)", credentials: { MINE: "a", TEAM: "b" } }),
    );
  });

  test("is missing without its key, unless Codex's .env has it", () => {
    const files = { "config.toml": provider('env_key = "MINE"') };
    expect(find("auto", {}, files)).toMatchObject({ status: "missing", hint: "Set MINE." });
    const login = find("auto", {}, { ...files, ".env": '# mine\r\n  \r\n\texport MINE="from-file"\r\n' });
    expect(login).toMatchObject({ status: "found", secrets: ["from-file"] });
  });

  test("has the secrets in its table redacted", () => {
    const body = 'experimental_bearer_token = "one"\nhttp_headers = { Authorization = "Bearer two", Accept = "text" }';
    expect(find("auto", {}, { "config.toml": provider(body) })).toMatchObject({ secrets: ["one", "two"] });
  });

  test("uses OpenAI's login where it asks for it", () => {
    const files = { ...subscribed, "config.toml": provider("requires_openai_auth = true") };
    expect(find("subscription", KEY, files)).toMatchObject({ description: "subscription (stored)" });
  });

  test.each([[["-p", "work"]], [["--profile=work"]], [["-c", "model_provider=mine"]]])(
    "can be chosen by %j",
    (args) => {
      const files = {
        "/etc/codex/config.toml": '[model_providers.mine]\nenv_key = "MINE"',
        "work.config.toml": '\uFEFFmodel_provider = "mine"\r\n',
      };
      expect(find("auto", { MINE: "a" }, files, args)).toMatchObject({ credentials: { MINE: "a" } });
      expect(find("auto", { MINE: "a" }, files)).toMatchObject({ status: "missing" });
    },
  );

  test("gets a cloud's credentials only when it is that cloud", () => {
    const env = { AWS_REGION: "eu-west-1", GOOGLE_APPLICATION_CREDENTIALS: "/keys/google.json" };
    const cloud = (id: string) => JSON.stringify(find("auto", env, { "config.toml": `model_provider = "${id}"` }));
    expect(cloud("amazon-bedrock")).toMatch(/aws-key.*eu-west-1.*home\/\.aws/);
    expect(cloud("amazon-bedrock")).not.toMatch(/google|claude-key/);
    expect(cloud("gcp")).toContain("/keys/google.json");
    expect(cloud("gcp") + cloud("openai")).not.toMatch(/aws/i);
  });
});

test("a broken configuration is named with its line, and its text is not quoted", () => {
  const failure = find("auto", {}, { "config.toml": 'a = 1\nexperimental_bearer_token = "sentinel' });
  expect(failure).toMatchObject({ message: expect.stringContaining(`${HOME}/config.toml, line 2`) });
  expect(JSON.stringify(failure)).not.toContain("sentinel");
});
