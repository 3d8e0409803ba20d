import type { LoginHost } from "@pi-cli-subagent/plugin-host";
import { expect, test } from "vitest";
import { findLogin, METHOD } from "../src/login.ts";

const host = (env: Record<string, string>, files: Record<string, string> = {}): LoginHost => ({
  platform: "linux",
  home: "/h",
  variable: (name) => env[name],
  readFile: async (path) => files[path],
  listDir: async () => [],
});

const KEY = { GEMINI_API_KEY: "key" };
const ACCOUNT = { "/h/.gemini/oauth_creds.json": '{"refresh_token":"refresh","scope":"all"}' };
const selecting = (type: string) => ({
  "/h/.gemini/settings.json": `\ufeff{ "url": "http://x", // mine\r\n"security": {"auth": {"selectedType": "${type}"}} }`,
});

test.each([
  ["a stored account before a key", "auto", host(KEY, ACCOUNT), "oauth-personal", "found"],
  ["the key when asked", "api-key", host(KEY, ACCOUNT), "gemini-api-key", "found"],
  [
    "the user's own choice",
    "auto",
    host(KEY, { ...ACCOUNT, ...selecting("gemini-api-key") }),
    "gemini-api-key",
    "found",
  ],
  ["no key for a subscription", "subscription", host(KEY), "oauth-personal", "missing"],
  ["a key that may be in the keychain", "auto", host({}, selecting("gemini-api-key")), "gemini-api-key", "unknown"],
  ["a key in Gemini's .env", "auto", host({}, { "/h/.gemini/.env": 'GEMINI_API_KEY="k"' }), "gemini-api-key", "found"],
  ["a key despite broken settings", "auto", host(KEY, { "/h/.gemini/settings.json": "{" }), "gemini-api-key", "found"],
  ["Vertex", "auto", host({ GOOGLE_GENAI_USE_VERTEXAI: "true", GOOGLE_API_KEY: "k" }, ACCOUNT), "vertex-ai", "found"],
  ["another home", "auto", host({ GEMINI_CLI_HOME: "/other" }, ACCOUNT), "gemini-api-key", "missing"],
] as const)("the login is %s", async (_, choice, user, method, status) => {
  expect(await findLogin(user, choice)).toMatchObject({ status, settings: { [METHOD]: method } });
});

test("the CLI gets the chosen login and no other", async () => {
  const cloud = "/h/.config/gcloud/application_default_credentials.json";
  const files = { ...ACCOUNT, [cloud]: '{"client_secret":"secret"}', "/h/.env": "OTHER=1\nGOOGLE_CLOUD_PROJECT=p" };
  const got = async (choice: "auto" | "api-key", more = {}) => {
    const { credentials, files: shared, secrets, settings } = await findLogin(host(KEY, { ...files, ...more }), choice);
    return [credentials, shared, secrets, Object.keys(settings ?? {}).filter((name) => name !== METHOD)];
  };
  expect(await got("auto")).toEqual([{}, Object.keys(ACCOUNT), ["refresh"], ["GOOGLE_CLOUD_PROJECT"]]);
  expect(await got("api-key")).toEqual([KEY, [], [], []]);
  const named = ["GOOGLE_CLOUD_PROJECT", "GOOGLE_APPLICATION_CREDENTIALS"];
  expect(await got("auto", selecting("vertex-ai"))).toEqual([{}, [cloud], ["secret"], named]);
});
