import type { LoginHost, PluginLogin } from "@pi-cli-subagent/plugin-host";
import { badSettings, isAddress, pick } from "../user-files.ts";

export const BASE_URL = "COPILOT_PROVIDER_BASE_URL";

const prefixed = (names: string): string[] => names.split(" ").map((name) => `COPILOT_PROVIDER_${name}`);

const KEYS = prefixed("API_KEY BEARER_TOKEN");
const SECRETS = prefixed("HEADERS API_KEY_COMMAND");
const SETTINGS = prefixed(
  "BASE_URL TYPE WIRE_API TRANSPORT AZURE_API_VERSION MODEL_ID WIRE_MODEL MAX_PROMPT_TOKENS MAX_OUTPUT_TOKENS",
);

/** What each type of provider is asked for, from its base address. */
const PATHS = new Map([
  ["openai", ["/chat/completions", "/responses"]],
  ["anthropic", ["/v1/messages"]],
]);

/** The user's own provider, in place of GitHub's models. */
export const ownProvider = (host: LoginHost, baseUrl: string): PluginLogin => {
  if (!isAddress(baseUrl)) badSettings(`${BASE_URL} is not an address that starts with http:// or https://.`);
  const paths = PATHS.get(host.variable("COPILOT_PROVIDER_TYPE")?.toLowerCase() ?? "openai");
  const keys = Object.keys(pick(host, KEYS));
  // Copilot builds Azure's paths from the form of the address, and the proxy carries no WebSocket.
  const canHold = paths && keys.length > 0 && host.variable("COPILOT_PROVIDER_TRANSPORT") !== "websockets";
  const headers = ["authorization", "x-api-key"];
  const custom = host.variable("COPILOT_PROVIDER_HEADERS")?.split(/\n|\\n/) ?? [];
  // Both keys would share one variable for their address. Copilot prefers the token.
  const variable = keys.at(-1) ?? "";
  return {
    description: "your own provider",
    status: "found",
    hint: "Check COPILOT_PROVIDER_API_KEY and COPILOT_PROVIDER_BASE_URL.",
    credentials: pick(host, [...keys.slice(-1), ...SECRETS]),
    // Offline, it asks GitHub for nothing.
    settings: { ...pick(host, SETTINGS), COPILOT_OFFLINE: "true" },
    secrets: custom.map((line) => line.slice(line.indexOf(":") + 1).trim()),
    // A command that prints a key may ask any host for it.
    ...(!host.variable("COPILOT_PROVIDER_API_KEY_COMMAND") &&
      (canHold
        ? { apiKeys: [{ variable, baseUrl, baseUrlVariable: BASE_URL, paths, headers }] }
        : { hosts: [baseUrl] })),
  };
};
