import { delimiter, isAbsolute, join } from "node:path";
import type { Host } from "@pi-cli-subagent/core";
import { pathVariable, words } from "@pi-cli-subagent/system";
import { type SecretFiles, VENDORS } from "../vendors.ts";

const SHELL_START_UP = ".bashrc .bash_profile .bash_login .bash_aliases .profile .kshrc .cshrc .tcshrc";
const ZSH = ".zshenv .zprofile .zshrc .zlogin .zsh_history";
const CHROMIUMS = "google-chrome google-chrome-beta chromium BraveSoftware microsoft-edge vivaldi opera";
const EDITORS = words("Code VSCodium Cursor Windsurf")
  .map((name) => `${name}/User`)
  .join(" ");

/** Building or testing a project reads these, also offline, and fails if it may not. Keep this list short. */
const READ_ON_START_UP: ReadonlyArray<SecretFiles> = [
  ["", undefined, ".npmrc .yarnrc .yarnrc.yml .bunfig.toml .bundle/config .composer/auth.json"],
  ["", undefined, ".m2/settings.xml .m2/settings-security.xml .nuget/NuGet/NuGet.Config"],
  ["", undefined, ".aws .kube .terraformrc .terraform.d/credentials.tfrc.json"],
  [".config", "XDG_CONFIG_HOME", "pnpm/rc pnpm/auth.ini pypoetry/auth.toml composer/auth.json"],
  [".gradle", "GRADLE_USER_HOME", "gradle.properties"],
  [".cache/huggingface", "HF_HOME", "token"],
  [".docker", "DOCKER_CONFIG", "config.json"],
];

const PLACES: ReadonlyArray<SecretFiles> = [
  ...READ_ON_START_UP,
  // SSH, GPG and password stores
  ["", undefined, ".ssh .gnupg .password-store .vault-token Library/Keychains"],
  [".local/share", "XDG_DATA_HOME", "keyrings kwalletd"],
  [".config", "XDG_CONFIG_HOME", "op sops/age"],
  // Clouds
  ["", undefined, ".azure .oci .boto .s3cfg"],
  ["", undefined, ".pulumi/credentials.json .fly/config.yml .cloudflared .databrickscfg .wrangler/config"],
  [".config", "XDG_CONFIG_HOME", "gcloud doctl hcloud rclone/rclone.conf .wrangler/config"],
  // Git and its hosts
  ["", undefined, ".git-credentials .git-credential-cache .netrc _netrc"],
  [".config", "XDG_CONFIG_HOME", "git/credentials hub glab-cli"],
  [".cache", "XDG_CACHE_HOME", "git/credential"],
  [".config", "XDG_CONFIG_HOME", "gh/hosts.yml"],
  [".config/gh", "GH_CONFIG_DIR", "hosts.yml"],
  // Registries and databases
  ["", undefined, ".pypirc .gem/credentials .pgpass .my.cnf"],
  [".config", "XDG_CONFIG_HOME", "pip/pip.conf"],
  [".local/share", "XDG_DATA_HOME", "gem/credentials uv/credentials"],
  [".cargo", "CARGO_HOME", "credentials credentials.toml"],
  [".config/mise", "MISE_CONFIG_DIR", "age.txt"],
  [".config", "XDG_CONFIG_HOME", "mise/age.txt"],
  [".pub-cache", "PUB_CACHE", "credentials.json"],
  [".stack", "STACK_ROOT", "upload/credentials.json"],
  [".cache/huggingface", "HF_HOME", "stored_tokens"],
  // Containers and clusters
  ["", undefined, ".dockercfg .talos"],
  [".config", "XDG_CONFIG_HOME", "containers/auth.json helm/registry helm/repositories.yaml argocd"],
  ...VENDORS.flatMap(({ secretFiles }) => secretFiles),
  // Agents that have no adapter of their own
  [".pi/agent", "PI_CODING_AGENT_DIR", "auth.json models.json"],
  [".local/share", "XDG_DATA_HOME", "amp/secrets.json"],
  [".config", "XDG_CONFIG_HOME", "cursor/auth.json goose/secrets.yaml"],
  ["", undefined, ".qwen/oauth_creds.json .aider.conf.yml"],
  // A shell would export again what the allowlist left out.
  ["", undefined, SHELL_START_UP],
  ["", "ZDOTDIR", ZSH],
  [".config", "XDG_CONFIG_HOME", "fish/config.fish fish/conf.d fish/fish_variables"],
  [".local/share", "XDG_DATA_HOME", "atuin"],
  // Browsers, mail, chat and editors, whose profiles hold cookies and tokens
  ["", undefined, ".mozilla .librewolf .thunderbird .pki .var/app snap/firefox snap/chromium"],
  [".config", "XDG_CONFIG_HOME", `${CHROMIUMS} mozilla Slack discord Signal ${EDITORS}`],
  [".cache", "XDG_CACHE_HOME", `${CHROMIUMS} mozilla`],
  ["Library/Application Support", undefined, "Google/Chrome Firefox Arc"],
  ["Library", undefined, "Cookies Safari Mail Messages"],
  // Hosting services whose login has a name that does not say so
  [".config", "XDG_CONFIG_HOME", "netlify/config.json configstore stripe/config.toml ngrok/ngrok.yml"],
  [".local/share", "XDG_DATA_HOME", "com.vercel.cli/auth.json"],
  ["", undefined, ".sentryclirc .railway/config.json .expo/state.json .kaggle .snowflake .dbt/profiles.yml"],
  // Windows
  ["AppData/Roaming", "APPDATA", "gcloud gnupg NuGet/NuGet.Config Microsoft/Credentials"],
];

/** Conversations, with all that their commands printed. */
const TRANSCRIPTS: ReadonlyArray<SecretFiles> = [
  ...VENDORS.flatMap(({ transcripts = [] }) => transcripts),
  [".pi/agent", "PI_CODING_AGENT_DIR", "sessions"],
  ["", undefined, ".qwen/tmp .cursor/chats"],
];

/** Each names a secret file or folder, or a list of them. */
const POINTERS = words(`
  GNUPGHOME PASSWORD_STORE_DIR SOPS_AGE_KEY_FILE NETRC PGPASSFILE KUBECONFIG REGISTRY_AUTH_FILE TF_CLI_CONFIG_FILE
  AWS_SHARED_CREDENTIALS_FILE AWS_CONFIG_FILE AWS_WEB_IDENTITY_TOKEN_FILE AZURE_CONFIG_DIR AZURE_FEDERATED_TOKEN_FILE
  CLOUDSDK_CONFIG GOOGLE_APPLICATION_CREDENTIALS NPM_CONFIG_USERCONFIG npm_config_userconfig BASH_ENV
`);

/** What a container or a pod is given. */
const MOUNTED = ["/run/secrets", "/var/run/secrets"];

/**
 * Where a program on macOS keeps what it has in an XDG folder on Linux. Which of them depends on the library that it
 * was built with, so every name is looked for in each.
 */
const MACOS_FOLDERS: Readonly<Record<string, ReadonlyArray<string>>> = {
  XDG_CONFIG_HOME: ["Library/Application Support", "Library/Preferences"],
  XDG_DATA_HOME: ["Library/Application Support"],
};

const pathsOf = (host: Host, places: ReadonlyArray<SecretFiles>): ReadonlyArray<string> =>
  places.flatMap(([usual, variable, names]) => {
    const moved = variable && pathVariable(host, variable);
    const onMacOS = host.platform === "darwin" ? (MACOS_FOLDERS[variable ?? ""] ?? []) : [];
    const folders = [...[usual, ...onMacOS].map((folder) => join(host.home, folder)), ...(moved ? [moved] : [])];
    return folders.flatMap((folder) => words(names).map((name) => join(folder, name)));
  });

/** Those of `knownSecrets` that tools read as they start. */
export const startUpSecrets = (host: Host): ReadonlyArray<string> => pathsOf(host, READ_ON_START_UP);

/** Where agents keep their conversations. A folder that is listed with some of its parts may hold more than those. */
export const transcripts = (host: Host): ReadonlyArray<string> => pathsOf(host, TRANSCRIPTS);

/** Where credentials are usually kept. Most of these paths will not exist. */
export const knownSecrets = (host: Host): ReadonlyArray<string> => {
  const pointed = POINTERS.flatMap((name) => host.variable(name)?.split(delimiter) ?? []).filter(isAbsolute);
  const runtime = pathVariable(host, "XDG_RUNTIME_DIR");
  return [
    ...pathsOf(host, PLACES),
    ...pointed,
    ...MOUNTED,
    ...(runtime ? [join(runtime, "containers/auth.json")] : []),
  ];
};
