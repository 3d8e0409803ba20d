import { PROXY_VARIABLES } from "@pi-cli-subagent/system";

const FAMILIES = ["OPUS", "SONNET", "HAIKU", "FABLE"];

const each = (prefix: string, suffixes: ReadonlyArray<string>): string[] => suffixes.map((suffix) => prefix + suffix);

/** A cloud that serves Claude in place of Anthropic's own API. */
export interface Provider {
  readonly name: string;
  readonly selectedBy: string;
  readonly credentials: ReadonlyArray<string>;
  readonly settings: ReadonlyArray<string>;
  /** Variables that name a file or folder of the login. */
  readonly paths: ReadonlyArray<string>;
  /** Its login folder, from the home folder. */
  readonly folder: string;
  /** Settings that hold a command which refreshes this login. */
  readonly helpers: ReadonlyArray<string>;
}

const AWS = {
  credentials: each("AWS_", [
    "ACCESS_KEY_ID",
    "SECRET_ACCESS_KEY",
    "SESSION_TOKEN",
    "BEARER_TOKEN_BEDROCK",
    "CONTAINER_AUTHORIZATION_TOKEN",
  ]),
  settings: each("AWS_", [
    "REGION",
    "DEFAULT_REGION",
    "PROFILE",
    "ROLE_ARN",
    "ROLE_SESSION_NAME",
    "CA_BUNDLE",
    "CONTAINER_CREDENTIALS_FULL_URI",
    "CONTAINER_CREDENTIALS_RELATIVE_URI",
    "EC2_METADATA_DISABLED",
    "ENDPOINT_URL",
    "ENDPOINT_URL_BEDROCK_RUNTIME",
    "ENDPOINT_URL_STS",
    "USE_FIPS_ENDPOINT",
  ]),
  paths: each("AWS_", [
    "CONFIG_FILE",
    "SHARED_CREDENTIALS_FILE",
    "WEB_IDENTITY_TOKEN_FILE",
    "CONTAINER_AUTHORIZATION_TOKEN_FILE",
  ]),
  folder: ".aws",
  helpers: ["awsAuthRefresh", "awsCredentialExport"],
};

const GOOGLE = {
  credentials: [],
  settings: ["CLOUD_ML_REGION", "GCLOUD_PROJECT", "GOOGLE_CLOUD_PROJECT", "GOOGLE_CLOUD_QUOTA_PROJECT"],
  paths: ["GOOGLE_APPLICATION_CREDENTIALS", "CLOUDSDK_CONFIG"],
  folder: ".config/gcloud",
  helpers: ["gcpAuthRefresh"],
};

const AZURE = {
  credentials: ["AZURE_CLIENT_SECRET", "AZURE_CLIENT_CERTIFICATE_PASSWORD", "IDENTITY_HEADER"],
  settings: ["AZURE_CLIENT_ID", "AZURE_TENANT_ID", "AZURE_AUTHORITY_HOST", "IDENTITY_ENDPOINT"],
  paths: ["AZURE_CONFIG_DIR", "AZURE_CLIENT_CERTIFICATE_PATH", "AZURE_FEDERATED_TOKEN_FILE"],
  folder: ".azure",
  helpers: [],
};

const provider = (
  name: string,
  id: string,
  cloud: Omit<Provider, "name" | "selectedBy">,
  settings: ReadonlyArray<string>,
  credentials: ReadonlyArray<string> = [],
): Provider => ({
  ...cloud,
  name,
  selectedBy: `CLAUDE_CODE_USE_${id}`,
  credentials: [...cloud.credentials, ...credentials],
  settings: [...cloud.settings, ...settings, `CLAUDE_CODE_USE_${id}`, `CLAUDE_CODE_SKIP_${id}_AUTH`],
});

export const PROVIDERS: ReadonlyArray<Provider> = [
  provider("Amazon Bedrock", "BEDROCK", AWS, [
    ...each("ANTHROPIC_BEDROCK_", ["BASE_URL", "REGION_PREFIX", "SERVICE_TIER"]),
    "ANTHROPIC_SMALL_FAST_MODEL_AWS_REGION",
  ]),
  provider("Amazon Bedrock Mantle", "MANTLE", AWS, ["ANTHROPIC_BEDROCK_MANTLE_BASE_URL"]),
  provider("Claude Platform on AWS", "ANTHROPIC_AWS", AWS, each("ANTHROPIC_AWS_", ["BASE_URL", "WORKSPACE_ID"]), [
    "ANTHROPIC_AWS_API_KEY",
  ]),
  provider("Google Vertex AI", "VERTEX", GOOGLE, [
    ...each("ANTHROPIC_VERTEX_", ["BASE_URL", "PROJECT_ID"]),
    // A region for one model. Variables cannot be listed, so these are the names that could exist.
    ...FAMILIES.flatMap((family) =>
      ["3", "4", "5"].flatMap((major) =>
        ["", ..."0123456789"].map((minor) => `VERTEX_REGION_CLAUDE_${major}_${minor && `${minor}_`}${family}`),
      ),
    ),
  ]),
  provider(
    "Claude Platform on Google Cloud",
    "ANTHROPIC_GOOGLE_CLOUD",
    GOOGLE,
    each("ANTHROPIC_GOOGLE_CLOUD_", ["BASE_URL", "PROJECT", "LOCATION", "WORKSPACE_ID"]),
  ),
  provider(
    "Microsoft Foundry",
    "FOUNDRY",
    AZURE,
    each("ANTHROPIC_FOUNDRY_", ["BASE_URL", "RESOURCE"]),
    each("ANTHROPIC_FOUNDRY_", ["API_KEY", "AUTH_TOKEN"]),
  ),
];

/** They choose the model and shape its requests, under any login. None of them runs a command or loosens a guard. */
export const TUNING: ReadonlyArray<string> = [
  ...each("ANTHROPIC_", ["MODEL", "DEFAULT_MODEL", "SMALL_FAST_MODEL", "BETAS"]),
  ...FAMILIES.flatMap((family) => each(`ANTHROPIC_DEFAULT_${family}_MODEL`, ["", "_SUPPORTED_CAPABILITIES"])),
  ...each("CLAUDE_CODE_", [
    "EFFORT_LEVEL",
    "MAX_OUTPUT_TOKENS",
    "MAX_RETRIES",
    "API_KEY_HELPER_TTL_MS",
    "DISABLE_EXPERIMENTAL_BETAS",
    "DISABLE_1M_CONTEXT",
    "DISABLE_ADAPTIVE_THINKING",
    "DISABLE_THINKING",
    "CERT_STORE",
    "CLIENT_CERT",
  ]),
  "MAX_THINKING_TOKENS",
  "API_TIMEOUT_MS",
  "BASH_DEFAULT_TIMEOUT_MS",
  "BASH_MAX_TIMEOUT_MS",
  "DISABLE_PROMPT_CACHING",
];

/** Secrets that go with any login: a gateway's headers, and the key of a client certificate. */
export const TRANSPORT_CREDENTIALS = ["ANTHROPIC_CUSTOM_HEADERS", "CLAUDE_CODE_CLIENT_KEY_PASSPHRASE"];

/** The allowlist brings these from the environment, so the login adds only what the `env` block says. */
export const NETWORK: ReadonlyArray<string> = [
  ...PROXY_VARIABLES,
  "NO_PROXY",
  "no_proxy",
  "NODE_EXTRA_CA_CERTS",
  "SSL_CERT_FILE",
];

/** Each of these, when set, decides who is billed. */
export const SELECTORS: ReadonlyArray<string> = [
  "ANTHROPIC_API_KEY",
  "ANTHROPIC_AUTH_TOKEN",
  "CLAUDE_CODE_OAUTH_TOKEN",
  ...PROVIDERS.map(({ selectedBy }) => selectedBy),
];
