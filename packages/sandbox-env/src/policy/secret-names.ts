// Which files of a project are secrets, by their kind.

import { statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { attempt, textOf, words } from "@pi-cli-subagent/system";
import { settingsWithoutTokens } from "./settings-tokens.ts";

/** Secret unless git tracks it. */
export const isEnvFile = (name: string): boolean => /^\.(env|dev\.vars|flaskenv)|\.env$/.test(name);

const anyOf = (patterns: string): RegExp => new RegExp(`^(?:${words(patterns).join("|")})$`, "i");

const SECRET = anyOf(String.raw`
  .*\.tfvars(\.json)? .*\.tfstate(\.backup)? \.?vault[-_.]?pass(word)?(\.txt)? kubeconfig .*\.kubeconfig
  .*\.(key|p8|p12|pfx|jks|keystore|ppk) id_(rsa|dsa|ecdsa|ed25519) (key|keystore|signing)\.properties
  [._]netrc \.pypirc \.pgpass \.git-credentials \.sentryclirc \.?auth\.json \.?mcp\.json local\.settings\.json
  \.secrets? (.*[-_.])?(secrets?|credentials)(\.local)?\.(json|ya?ml|toml|ini|txt|properties)
  client_secret.*\.json .*(service[-_]?account|firebase-adminsdk).*\.json \.?mise\.local\.toml
`);

/** A package manager or a build needs these, and they only sometimes hold a token. */
const SETTINGS = anyOf(String.raw`\.npmrc \.yarnrc(\.yml)? (gradle|local)\.properties`);

/** Whether `secretIn` is worth asking. */
export const maybeSecret = (name: string): boolean =>
  SECRET.test(name) || SETTINGS.test(name) || name.endsWith(".pem") || name === "settings.local.json";

/** Installed packages and build output, where a key is a copy of some test's. */
export const isGeneratedFolder = (name: string): boolean => GENERATED.has(name);
const GENERATED = new Set(
  words("node_modules site-packages vendor deps Pods target build _build dist out obj .gradle .tox .yarn .cache"),
);

const PEM_BYTES = 64 * 1024;

/**
 * Whether a file is a secret, provided that git ignores it: one that is merely untracked is work under way. `content`
 * is what may be shown of it.
 */
export const secretIn = (path: string): { readonly content?: string } | undefined => {
  const name = basename(path);
  if (SETTINGS.test(name)) return settingsWithoutTokens(path);
  if (name === "settings.local.json") return basename(dirname(path)).startsWith(".") ? {} : undefined;
  if (!name.endsWith(".pem")) return SECRET.test(name) ? {} : undefined;
  const isSmall = (attempt(() => statSync(path).size) ?? 0) <= PEM_BYTES;
  return isSmall && textOf(path)?.includes("PRIVATE KEY") ? {} : undefined;
};
