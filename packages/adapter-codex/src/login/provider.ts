import { join } from "node:path";
import type { Host, Login } from "@pi-cli-subagent/core";
import { type Fields, pickVariables } from "@pi-cli-subagent/system";
import { type Config, providerOf } from "../config.ts";
import { nonEmptyString, stringsIn } from "../table.ts";
import type { Stored } from "./stored.ts";

const AWS_CREDENTIALS = [
  "AWS_BEARER_TOKEN_BEDROCK",
  "AWS_ACCESS_KEY_ID",
  "AWS_SECRET_ACCESS_KEY",
  "AWS_SESSION_TOKEN",
  "AWS_CONTAINER_AUTHORIZATION_TOKEN",
];
const AWS_FILES = [
  "AWS_CONFIG_FILE",
  "AWS_SHARED_CREDENTIALS_FILE",
  "AWS_WEB_IDENTITY_TOKEN_FILE",
  "AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE",
];
const AWS_SETTINGS = [
  "AWS_PROFILE",
  "AWS_REGION",
  "AWS_DEFAULT_REGION",
  "AWS_ROLE_ARN",
  "AWS_ROLE_SESSION_NAME",
  "AWS_CA_BUNDLE",
  "AWS_EC2_METADATA_DISABLED",
  "AWS_CONTAINER_CREDENTIALS_RELATIVE_URI",
  "AWS_CONTAINER_CREDENTIALS_FULL_URI",
];

/** The login of a provider that does not use OpenAI's. `provider` is its table, empty for a built-in one. */
export const providerLogin = (host: Host, id: string, provider: Fields, stored: Stored): Login => {
  const name = nonEmptyString(provider.env_key);
  if (name !== undefined) {
    const isSet = (host.variable(name) ?? stored.variables[name]) !== undefined;
    return {
      description: `${id} (${name})`,
      status: isSet ? "found" : "missing",
      hint: isSet ? `Check ${name}.` : (nonEmptyString(provider.env_key_instructions) ?? `Set ${name}.`),
      credentials: pickVariables(host, [name]),
    };
  }
  const own = { hint: `Check model_providers.${id} in Codex's configuration.`, credentials: {} };
  if (provider.experimental_bearer_token) return { ...own, description: `${id} (stored token)`, status: "found" };
  if (provider.auth) return { ...own, description: `${id} (key helper)`, status: "unknown" };
  if (provider.gateway_oauth) return { ...own, description: `${id} (gateway sign-in)`, status: "unknown" };
  if (isAws(id, provider)) return aws(host, id);
  if (id === "gcp") return google(host, provider);
  const settings = pickVariables(host, ["CODEX_OSS_BASE_URL", "CODEX_OSS_PORT"]);
  return { ...own, description: `${id} (no key)`, status: "found", settings };
};

/** Whether getting a token can start a program of the user's: a key helper, or a cloud's credential process. */
export const startsHelper = (config: Config): boolean => {
  const { id, table } = providerOf(config);
  return table.auth !== undefined || isAws(id, table) || id === "gcp";
};

const isAws = (id: string, provider: Fields): boolean => provider.aws !== undefined || id.startsWith("amazon-bedrock");

const aws = (host: Host, id: string): Login => {
  const credentials = pickVariables(host, AWS_CREDENTIALS);
  return {
    description: `${id} (AWS credentials)`,
    status: Object.keys(credentials).length > 0 ? "found" : "unknown",
    hint: "Check your AWS credentials, for example with `aws sts get-caller-identity`.",
    credentials,
    settings: pickVariables(host, [...AWS_SETTINGS, ...AWS_FILES]),
    files: [join(host.home, ".aws"), ...Object.values(pickVariables(host, AWS_FILES))],
    // Single sign-on refreshes its token there.
    stateDirs: [join(host.home, ".aws/sso/cache")],
  };
};

const google = (host: Host, provider: Fields): Login => {
  const files = pickVariables(host, ["GOOGLE_APPLICATION_CREDENTIALS", "CLOUDSDK_CONFIG"]);
  return {
    description: "gcp (Google Cloud credentials)",
    status: "unknown",
    hint: "Run `gcloud auth application-default login`.",
    credentials: {},
    settings: { ...files, ...pickVariables(host, ["GOOGLE_CLOUD_PROJECT", "GOOGLE_CLOUD_LOCATION"]) },
    files: [join(host.home, ".config/gcloud"), ...stringsIn([files, provider.credential_file])],
  };
};
