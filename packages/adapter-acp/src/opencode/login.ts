import { join } from "node:path";
import type { LoginHost, PluginAdapter, PluginLogin } from "@pi-cli-subagent/plugin-host";
import { isObject, type Json, object, parseJsonc, parseSettings, text, texts, userFolder } from "../user-files.ts";
import { readCatalog } from "./catalog.ts";
import { type Provider, providerOf } from "./provider.ts";
import { readUserConfig } from "./user-config.ts";

type Choice = Parameters<NonNullable<PluginAdapter["login"]>>[1];

/** The run's settings travel from `login` to `plan` in OpenCode's own variable for them. */
export const CONFIG = "OPENCODE_CONFIG_CONTENT";

/** OpenCode's own service, which answers without a login. */
const FREE = "opencode";

const HINT = "Run `opencode auth login`, or set your provider's key, such as ANTHROPIC_API_KEY.";

/** The run's model is not known yet, so this prepares every provider that the user has set up. */
export const findLogin = async (host: LoginHost, choice: Choice): Promise<PluginLogin> => {
  const [config, stored, catalog] = await Promise.all([readUserConfig(host), readAuth(host), readCatalog(host)]);
  const configured = object(config.provider);
  const enabled = config.enabled_providers ? texts(config.enabled_providers) : undefined;
  const disabled = texts(config.disabled_providers);
  const recent = await recentModels(host);
  const wanted = [config.model, config.small_model].flatMap((model) => text(model)?.split("/", 1) ?? []);
  // A variable such as GITHUB_TOKEN or AWS_SECRET_ACCESS_KEY is seldom set for a model's sake, so it alone is no choice.
  const keyed = [...catalog].filter(([, { env }]) => env.some((name) => /_API_KEY$/.test(name) && host.variable(name)));
  const named = new Set([...Object.keys(configured), ...Object.keys(stored), ...wanted, ...(enabled ?? [])]);
  if (recent[0]?.startsWith(`${FREE}/`)) named.add(FREE);

  const providers = [...new Set([...named, ...keyed.map(([id]) => id)])]
    .filter((id) => !disabled.includes(id) && (enabled?.includes(id) ?? true))
    .flatMap((id, index) => {
      const entry = stored[id];
      const auth = isObject(entry) && !(choice === "api-key" && entry.type === "oauth") ? entry : undefined;
      if (choice === "subscription" && auth?.type !== "oauth") return [];
      const sources = { id, listed: catalog.get(id), config: object(configured[id]), auth };
      const provider = providerOf(host, sources, `OPENCODE_PROVIDER_${index}`);
      return named.has(id) || provider.hosts ? [provider] : [];
    });
  const ids = providers.map(({ id }) => id);
  const forRun = {
    ...config,
    model: text(config.model) ?? recent.find((model) => ids.some((id) => model.startsWith(`${id}/`))),
    provider: Object.fromEntries(providers.map(({ id, config }) => [id, config])),
    // Otherwise the task could go to a service that the user never chose.
    disabled_providers: ids.includes(FREE) ? disabled : [...disabled, FREE],
  };
  const auth = Object.fromEntries(providers.flatMap(({ id, auth }) => (auth ? [[id, auth]] : [])));
  const inConfig = secretsIn(forRun.provider);
  const content = { [CONFIG]: JSON.stringify(forRun) };
  const unknown = providers.filter(({ hosts }) => !hosts).map(({ id }) => id);
  return {
    description: ids.join(", ") || "no provider",
    status: ids.length > 0 ? "found" : "missing",
    hint: HINT,
    credentials: Object.assign(
      inConfig.length > 0 ? content : {},
      Object.keys(auth).length > 0 ? { OPENCODE_AUTH_CONTENT: JSON.stringify(auth) } : {},
      ...providers.map(({ credentials }) => credentials),
    ),
    settings: Object.assign(inConfig.length > 0 ? {} : content, ...providers.map(({ settings }) => settings)),
    secrets: [...inConfig, ...secretsIn(auth)],
    ...(unknown.length === 0 && {
      hosts: providers.flatMap(({ hosts }) => hosts ?? []),
      apiKeys: providers.flatMap(({ apiKeys }) => apiKeys ?? []),
    }),
    warnings: [...unknown.map(unknownHosts), ...providers.flatMap(expired)],
  };
};

const readAuth = async (host: LoginHost): Promise<Json> => {
  const path = join(userFolder(host, "XDG_DATA_HOME", ".local/share"), "opencode/auth.json");
  const inline = host.variable("OPENCODE_AUTH_CONTENT");
  return inline ? parseSettings(inline, "OPENCODE_AUTH_CONTENT") : parseSettings(await host.readFile(path), path);
};

/** The models that the user last picked in OpenCode, newest first. */
const recentModels = async (host: LoginHost): Promise<ReadonlyArray<string>> => {
  const path = join(userFolder(host, "XDG_STATE_HOME", ".local/state"), "opencode/model.json");
  const { recent } = parseJsonc((await host.readFile(path)) ?? "") ?? {};
  return (Array.isArray(recent) ? recent : []).map(object).map((model) => `${model.providerID}/${model.modelID}`);
};

const SECRET_NAME = /key|token|secret|password|credential|authorization|cookie|^(access|refresh)$/i;

/** The texts under a name that suggests a secret, apart from our own references to variables. */
const secretsIn = (value: unknown, name = ""): ReadonlyArray<string> => {
  if (isObject(value)) return Object.entries(value).flatMap(([key, item]) => secretsIn(item, key));
  const found = text(value);
  return found && SECRET_NAME.test(name) && !found.startsWith("{env:") ? [found.replace(/^Bearer /i, "")] : [];
};

type Warnings = NonNullable<PluginLogin["warnings"]>;

const unknownHosts = (id: string): Warnings[number] => ({
  kind: "weaker-guard",
  message: `The hosts of OpenCode's provider ${id} are not known. To close the network, give this agent \`hosts\` in the settings.`,
});

const expired = ({ id, auth }: Provider): Warnings => {
  const message = `OpenCode's login to ${id} has expired, and a run cannot renew it. Send one prompt with \`opencode\` itself.`;
  return Number(auth?.expires) > 0 && Number(auth?.expires) < Date.now() ? [{ kind: "login-expired", message }] : [];
};
