import { join } from "node:path";
import { type Host, type Login, type LoginChoice, RunError } from "@pi-cli-subagent/core";
import { objectAt } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { parseObject, textAt } from "../fields.ts";
import type { UserSettings } from "./user-settings.ts";
import { PROVIDERS, type Provider } from "./variables.ts";

/** One way to pay for a run. */
export interface Source extends Pick<Login, "description" | "status" | "secrets" | "files"> {
  readonly hint: string;
  /** The secret variables that it needs. */
  readonly credentials: ReadonlyArray<string>;
  readonly providers?: ReadonlyArray<Provider>;
  readonly usesKeyHelper?: boolean;
}

const KEY = "ANTHROPIC_API_KEY";
const TOKEN = "ANTHROPIC_AUTH_TOKEN";
const OAUTH = "CLAUDE_CODE_OAUTH_TOKEN";
const LOG_IN = "Run `claude auth login`";

/**
 * The CLI lets any key beat a subscription. Here a key that merely happens to be in the environment comes last,
 * while one that was set up for Claude Code keeps its place.
 */
export const chooseSource = Effect.fnUntraced(function* (
  host: Host,
  user: UserSettings,
  choice: LoginChoice,
): Effect.fn.Return<Source, RunError> {
  const configured = configuredSource(user);
  if (configured && choice !== "subscription") return configured;

  const ambient = user.variable(KEY) ? variableSource("API key", KEY) : undefined;
  if (choice === "api-key" && ambient) return ambient;
  const subscription = choice === "api-key" ? undefined : yield* findSubscription(host, user);
  if (subscription) {
    if (!ambient || choice !== "auto") return subscription;
    const { description, hint } = subscription;
    return {
      ...subscription,
      description: `${description}, not ${KEY}`,
      hint: `${hint} To bill ${KEY} instead, pass --login api-key.`,
    };
  }
  if (choice === "auto" && ambient) return ambient;

  const consoleKey = textAt(parseObject(yield* host.readFile(user.accountFile)), "primaryApiKey");
  // A stored subscription beats a stored key inside the CLI, and no flag says otherwise.
  if (consoleKey && choice !== "subscription" && !(yield* findStored(host, user))) {
    const hint = `${LOG_IN} again.`;
    return { description: "API key (stored)", status: "found", hint, credentials: [], secrets: [consoleKey] };
  }
  if (choice === "auto") {
    const status = host.platform === "darwin" ? "unknown" : "missing";
    const description = status === "unknown" ? "the keychain's, if it has one" : "none";
    // The CLI may yet find a profile of Anthropic's own command-line tool.
    const files = [join(host.variable("XDG_CONFIG_HOME") ?? join(host.home, ".config"), "anthropic/credentials")];
    return { description, status, hint: `${LOG_IN}, or set ${KEY}.`, credentials: [], files };
  }
  // Trying anyway could bill the very login that the user ruled out.
  return yield* new RunError({
    kind: "auth",
    message: `--login ${choice} was asked for, but Claude Code has no ${choice === "api-key" ? "API key" : choice} here.`,
    hint: `${choice === "api-key" ? `Set ${KEY}` : LOG_IN}, or leave out --login.`,
  });
});

const variableSource = (what: string, name: string, credentials = [name]): Source => ({
  description: `${what} (${name})`,
  status: "found",
  hint: `Check ${name}.`,
  credentials,
});

const configuredSource = (user: UserSettings): Source | undefined => {
  const usesKeyHelper = textAt(user.fields, "apiKeyHelper") !== undefined;
  const providers = PROVIDERS.filter(({ selectedBy }) => /^(1|true|yes|on)$/i.test(user.variable(selectedBy) ?? ""));
  const [first] = providers;
  if (first) {
    // Where a gateway stands in for the cloud, it takes a token of its own.
    const isGateway = providers.some(({ selectedBy }) => user.variable(`${selectedBy.replace("USE", "SKIP")}_AUTH`));
    return {
      description: first.name,
      status: "unknown",
      hint: `Check your ${first.name} credentials, or unset ${first.selectedBy}.`,
      credentials: [...providers.flatMap(({ credentials }) => credentials), ...(isGateway ? [TOKEN, KEY] : [])],
      providers,
      usesKeyHelper: isGateway && usesKeyHelper,
    };
  }
  // A subscription's token must not go to somebody's gateway in place of that gateway's key.
  const isMeantKey = user.variable(KEY) && (KEY in user.env || isRemoteGateway(user.variable("ANTHROPIC_BASE_URL")));
  if (user.variable(TOKEN)) return variableSource("auth token", TOKEN, isMeantKey ? [TOKEN, KEY] : [TOKEN]);
  if (isMeantKey) return variableSource("API key", KEY);
  if (!usesKeyHelper) return undefined;
  const hint = `Check apiKeyHelper in ${user.file}. It runs in ${user.configDir}, and sees only the variables that it names or the env block sets.`;
  return { description: "API key (apiKeyHelper)", status: "found", hint, credentials: [], usesKeyHelper };
};

const isRemoteGateway = (url: string | undefined): boolean =>
  url !== undefined &&
  URL.canParse(url) &&
  !/^(api\.anthropic\.com|localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);

const findSubscription = (host: Host, user: UserSettings): Effect.Effect<Source | undefined> =>
  user.variable(OAUTH) ? Effect.succeed(variableSource("subscription", OAUTH)) : findStored(host, user);

/** The tokens rotate, so the CLI keeps using the user's own file or keychain. They are read only to be redacted. */
const findStored = Effect.fnUntraced(function* (host: Host, user: UserSettings): Effect.fn.Return<Source | undefined> {
  const tokens = objectAt(parseObject(yield* host.readFile(user.tokenFile)), "claudeAiOauth");
  const secrets = ["accessToken", "refreshToken"].flatMap((key) => textAt(tokens, key) ?? []);
  const stored = { hint: `${LOG_IN} again.`, credentials: [], secrets };
  if (secrets.length > 0) return { ...stored, description: "subscription (stored)", status: "found" };
  if (host.platform !== "darwin") return undefined;
  // Asking the keychain could open a dialog. The account that a login leaves behind says that there is one.
  const account = objectAt(parseObject(yield* host.readFile(user.accountFile)), "oauthAccount");
  return Object.keys(account).length > 0
    ? { ...stored, description: "subscription (keychain)", status: "unknown" }
    : undefined;
});
