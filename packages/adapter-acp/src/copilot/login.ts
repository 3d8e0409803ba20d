import { join } from "node:path";
import type { LoginHost, PluginAdapter, PluginLogin } from "@pi-cli-subagent/plugin-host";
import { type Json, object, pick, readSettings, text, userFolder } from "../user-files.ts";
import { BASE_URL, ownProvider } from "./provider.ts";

type Choice = Parameters<NonNullable<PluginAdapter["login"]>>[1];

/** In Copilot's order. */
const TOKENS = ["COPILOT_GITHUB_TOKEN", "GH_TOKEN", "GITHUB_TOKEN"];

const HINT = "Set COPILOT_GITHUB_TOKEN to a fine-grained token that has the Copilot Requests permission alone.";

const TOKEN_USABLE = {
  kind: "github-token",
  message: "Copilot needs GitHub's API, so its commands can do there whatever its token allows.",
};

export const findLogin = async (host: LoginHost, choice: Choice): Promise<PluginLogin> => {
  const folder = userFolder(host, "COPILOT_HOME", ".copilot");
  const read = (name: string): Promise<Json> => readSettings(host, join(folder, name));
  const [state, settings] = await Promise.all([read("config.json"), read("settings.json")]);
  const baseUrl = choice === "subscription" ? undefined : host.variable(BASE_URL);
  const login = baseUrl ? ownProvider(host, baseUrl) : gitHub(host, choice === "api-key" ? {} : state);
  // The saved model is one of GitHub's.
  const model = host.variable("COPILOT_MODEL") ?? (baseUrl ? undefined : text(settings.model ?? state.model));
  return { ...login, settings: { ...login.settings, ...(model && { COPILOT_MODEL: model }) } };
};

/** One token enters the run, and none of the user's files: those also say which folders are trusted. */
const gitHub = (host: LoginHost, state: Json): PluginLogin => {
  const [[variable, given] = []] = Object.entries(pick(host, TOKENS));
  const user = object(state.lastLoggedInUser ?? state.last_logged_in_user);
  const stored = object(state.copilotTokens ?? state.copilot_tokens)[`${user.host}:${user.login}`];
  const token = given ?? text(stored);
  const address = given ? (host.variable("COPILOT_GH_HOST") ?? host.variable("GH_HOST")) : text(user.host);
  const name = address?.replace(/^https?:\/\/|\/+$/g, "") ?? "github.com";
  const hosts = name === "github.com" ? ["api.github.com:443", "*.githubcopilot.com:443"] : [`*.${name}:443`];
  if (token === undefined) {
    const description = user.login ? "GitHub account (in the system's keychain, which no run can reach)" : "GitHub";
    return { description, status: "missing", hint: HINT, hosts: [] };
  }
  return {
    description: variable ?? "GitHub account (stored)",
    status: "found",
    hint: HINT,
    credentials: { COPILOT_GITHUB_TOKEN: token },
    settings: { COPILOT_GH_HOST: name },
    hosts,
    warnings: [TOKEN_USABLE],
  };
};
