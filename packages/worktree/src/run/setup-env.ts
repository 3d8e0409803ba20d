import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { ConfinedCommand, Enclosure, Host } from "@pi-cli-subagent/core";
import { type FileError, onDisk } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";

/** The user's own caches stay read-only: a repository that could write them could poison every later install. */
const CACHES = {
  XDG_CACHE_HOME: "xdg",
  npm_config_cache: "npm",
  npm_config_devdir: "node-gyp",
  npm_config_store_dir: "pnpm-store",
  pnpm_config_store_dir: "pnpm-store",
  pnpm_config_state_dir: "pnpm-state",
  YARN_CACHE_FOLDER: "yarn",
  BUN_INSTALL_CACHE_DIR: "bun",
  PIP_CACHE_DIR: "pip",
  UV_CACHE_DIR: "uv",
  GOMODCACHE: "go",
};

const REGISTRIES = [
  "npm_config_registry",
  "NPM_CONFIG_REGISTRY",
  "pnpm_config_registry",
  "PNPM_CONFIG_REGISTRY",
  "YARN_NPM_REGISTRY_SERVER",
  "COREPACK_NPM_REGISTRY",
  "PIP_INDEX_URL",
  "UV_DEFAULT_INDEX",
  "GOPROXY",
];

const PLAIN_SETTING =
  /^(@[^:]+:registry|registry|cafile|strict-ssl|ignore-scripts|legacy-peer-deps|engine-strict|node-linker)$/;

const hasLogin = (address: string): boolean => /\/\/[^/]*@/.test(address);

/** The lines of an `.npmrc` that say where and how to install, and those that only name a variable the user passed. */
const withoutLogins = (npmrc: string, passEnv: ReadonlyArray<string>): string =>
  npmrc
    .split(/\r?\n/)
    .filter((line) => {
      const [, key = "", value = ""] = /^\s*([^=]+?)\s*=\s*(.*?)\s*$/.exec(line) ?? [];
      const variable = /^"?\$\{(\w+)\}"?$/.exec(value)?.[1];
      return variable ? passEnv.includes(variable) : PLAIN_SETTING.test(key) && !hasLogin(value);
    })
    .map((line) => `${line}\n`)
    .join("");

/** What a package manager needs inside the fence: somewhere to cache, and the user's registries without a login. */
export const setupEnvironment = Effect.fnUntraced(function* (
  host: Host,
  { lacks, privateDir }: Enclosure,
  cache: string,
  passEnv: ReadonlyArray<string>,
): Effect.fn.Return<Pick<ConfinedCommand, "env" | "access">, FileError> {
  const path = join(host.home, ".npmrc");
  const npmrc = yield* host.readFile(path);
  const caches = Object.entries(CACHES).map(([name, folder]) => [name, join(cache, folder)]);
  const registries = REGISTRIES.flatMap((name) => {
    const address = host.variable(name);
    return address === undefined || hasLogin(address) ? [] : [[name, address]];
  });
  const env = Object.fromEntries([...caches, ...registries]);
  if (npmrc === undefined) return { env, access: { writable: [cache] } };
  const content = withoutLogins(npmrc, passEnv);
  const access = { writable: [cache], masks: [{ path, content }] };
  if (!lacks?.includes("mask")) return { env, access };
  const copy = join(privateDir, "npmrc");
  yield* onDisk("write setup's .npmrc", () => writeFile(copy, content));
  return { env: { ...env, npm_config_userconfig: copy }, access };
});
