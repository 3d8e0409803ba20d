import type { Host, Variables } from "@pi-cli-subagent/core";
import {
  attempt,
  mergeVariables,
  PROXY_VARIABLES,
  pickVariables,
  systemVariables,
  words,
} from "@pi-cli-subagent/system";
import { toolchainVariables } from "./toolchain-variables.ts";

const BASE = words(`
  USER LOGNAME SHELL TZ TERM COLORTERM NO_COLOR NO_PROXY no_proxy
  LANG LANGUAGE LC_ALL LC_COLLATE LC_CTYPE LC_MESSAGES LC_MONETARY LC_NUMERIC LC_TIME LOCALE_ARCHIVE
  SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS CURL_CA_BUNDLE REQUESTS_CA_BUNDLE NIX_SSL_CERT_FILE
  XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME XDG_CACHE_HOME
`);

export const DEPTH_VARIABLE = "SUBAGENT_DEPTH";

/** How many runs surround this process. */
export const depthOf = (host: Host): number =>
  Math.max(0, Number.parseInt(host.variable(DEPTH_VARIABLE) ?? "", 10) || 0);

export interface Allowlist {
  readonly env: Variables;
  /** Without proxy passwords, unless the user passed that variable by name. */
  readonly commandEnv: Variables;
  readonly secrets: ReadonlyArray<string>;
}

/** What a program needs to find its own files. None of it can hold a secret. */
export const plainVariables = (host: Host): Variables => ({
  ...pickVariables(host, BASE),
  ...toolchainVariables(host),
  ...systemVariables(host),
});

export const allowlist = (host: Host, passEnv: ReadonlyArray<string>, tmpDir: string): Allowlist => {
  const ours = {
    ...systemVariables(host),
    TMPDIR: tmpDir,
    ...(host.platform === "win32" ? { TEMP: tmpDir, TMP: tmpDir } : {}),
    [DEPTH_VARIABLE]: String(depthOf(host) + 1),
  };
  const build = (proxies: Variables): Variables =>
    mergeVariables(host.platform, plainVariables(host), proxies, pickVariables(host, passEnv), ours);
  const proxies = pickVariables(host, PROXY_VARIABLES);
  const bare = Object.entries(proxies).map(([name, address]) => [name, address.replace(PROXY_LOGIN, "$1")]);
  return {
    env: build(proxies),
    commandEnv: build(Object.fromEntries(bare)),
    secrets: [...new Set(Object.values(proxies).flatMap(proxySecrets))],
  };
};

// `URL` will not do: clients accept an address with no scheme, and a password with a bare `@`, `#` or `/`.
export const PROXY_LOGIN = /^([a-z][a-z\d+.-]*:\/\/)?(.*)@/is;

/** The password as typed, as decoded, and as it is sent. A login with no password is a token. */
const proxySecrets = (address: string): ReadonlyArray<string> => {
  const login = PROXY_LOGIN.exec(address)?.[2] ?? "";
  const password = login.slice(login.indexOf(":") + 1) || login.replace(/:$/, "");
  const decode = (text: string): string => attempt(() => decodeURIComponent(text)) ?? text;
  return password ? [password, decode(password), Buffer.from(decode(login)).toString("base64")] : [];
};
