import type { LoginHost, PluginLogin } from "@pi-cli-subagent/plugin-host";
import { isAddress, type Json, object, pick, text, texts } from "../user-files.ts";
import { COMPATIBLE, type Listed, modelApisOf, PACKAGES } from "./catalog.ts";

/** What a run needs for one provider. */
export interface Provider extends Pick<PluginLogin, "credentials" | "settings" | "apiKeys"> {
  readonly id: string;
  /** Its entry in the run's settings. */
  readonly config: Json;
  /** Its entry in the run's `auth.json`, for a login that OpenCode itself must read. */
  readonly auth?: Json | undefined;
  /** `undefined` where they cannot be known. */
  readonly hosts: ReadonlyArray<string> | undefined;
}

export interface Sources {
  readonly id: string;
  readonly listed: Listed | undefined;
  readonly config: Json;
  readonly auth: Json | undefined;
}

const PATHS = ["/chat/completions", "/responses", "/messages", "/models/"];
const HEADERS = ["authorization", "x-api-key", "x-goog-api-key"];

/** Where the subscriptions that we know are served. */
const SUBSCRIPTIONS = new Map([
  ["openai", ["chatgpt.com:443"]],
  ["github-copilot", ["*.githubcopilot.com:443"]],
]);

/** Their list names their variables, which are not all secret. */
const SECRET = /KEY|TOKEN|SECRET|PASSWORD|_PAT$/;

/** `name` is the start of the names of the variables that are made up for it. */
export const providerOf = (host: LoginHost, { id, listed, config, auth }: Sources, name: string): Provider => {
  const options = object(config.options);
  const npm = text(config.npm) ?? listed?.npm ?? COMPATIBLE;
  const variables = Object.entries(pick(host, config.env ? texts(config.env) : (listed?.env ?? [])));
  const secret = variables.filter(([variable]) => config.env || SECRET.test(variable));
  const chosen = text(options.baseURL);
  const base = chosen ?? text(config.api) ?? listed?.api ?? PACKAGES.get(npm);
  const others = chosen ? [] : [...(listed?.modelApis ?? []), ...modelApisOf(config)];
  const addresses = [...new Set([...(base ? [base] : []), ...others])];
  const isKnown = PACKAGES.has(npm) && addresses.length > 0 && addresses.every(isAddress);

  if (auth?.type === "oauth") {
    const hosts = auth.enterpriseUrl ? undefined : SUBSCRIPTIONS.get(id);
    return { id, config, auth: withoutRenewal(auth), hosts: hosts && [...hosts, ...(chosen ? addresses : [])] };
  }
  const key = text(options.apiKey) ?? text(auth?.key) ?? secret[0]?.[1];
  // The proxy stands in for one address, and OpenCode would send every model's requests there.
  if (isKnown && key && base && addresses.length === 1) {
    const [variable, baseUrlVariable] = [`${name}_KEY`, `${name}_URL`];
    return {
      id,
      config: { ...config, options: { ...options, apiKey: `{env:${variable}}`, baseURL: `{env:${baseUrlVariable}}` } },
      credentials: { [variable]: key },
      settings: { [baseUrlVariable]: base },
      apiKeys: [{ variable, baseUrl: base, baseUrlVariable, paths: PATHS, headers: HEADERS }],
      hosts: [],
    };
  }
  return {
    id,
    config,
    auth,
    credentials: Object.fromEntries(secret),
    settings: Object.fromEntries(variables.filter((entry) => !secret.includes(entry))),
    hosts: isKnown ? addresses : undefined,
  };
};

/** Renewing a token can cancel the stored one, and a run cannot save the new one, so the user would be logged out. */
const withoutRenewal = (auth: Json): Json => (auth.expires ? { ...auth, refresh: "" } : auth);
