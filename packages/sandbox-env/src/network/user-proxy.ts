import type { Variables } from "@pi-cli-subagent/core";
import { attempt, bypassesProxy } from "@pi-cli-subagent/system";
import * as Result from "effect/Result";
import { PROXY_LOGIN } from "../allowlist.ts";
import { isLocal, type Target, targetOf } from "./rules.ts";

/** The proxy that the user's own variables name. */
export interface UserProxy extends Target {
  readonly isSecure: boolean;
  /** Its login, where it has one. */
  readonly headers: Variables;
}

/** The user's proxy for a target, or `undefined` to connect directly. */
export type ChooseProxy = (target: Target, isSecure: boolean) => UserProxy | undefined;

const parse = (address: string): UserProxy | undefined => {
  const bare = address.trim().replace(PROXY_LOGIN, "$1");
  const url = attempt(() => new URL(bare.includes("://") ? bare : `http://${bare}`));
  const target = url && targetOf(url);
  const typed = PROXY_LOGIN.exec(address.trim())?.[2];
  const login = typed && (attempt(() => decodeURIComponent(typed)) ?? typed);
  const basic = login && Buffer.from(login.includes(":") ? login : `${login}:`).toString("base64");
  const headers: Variables = basic ? { "proxy-authorization": `Basic ${basic}` } : {};
  return target && { ...target, isSecure: url.protocol === "https:", headers };
};

/** Fails with the name of a variable whose proxy speaks neither HTTP nor HTTPS. */
export const readUserProxies = (env: Variables): Result.Result<ChooseProxy, string> => {
  const firstSet = (...names: ReadonlyArray<string>): string | undefined =>
    names.flatMap((name) => [name, name.toUpperCase()]).find((name) => env[name]);
  // Clients that are given only one of the first two use it for everything.
  const names = [
    firstSet("http_proxy", "https_proxy", "all_proxy"),
    firstSet("https_proxy", "http_proxy", "all_proxy"),
  ];
  const [plain, secure] = names.map((name) => parse(env[name ?? ""] ?? ""));
  const unusable = (plain ? undefined : names[0]) ?? (secure ? undefined : names[1]);
  if (unusable) return Result.fail(unusable);
  return Result.succeed((target, isSecure) =>
    isLocal(target) || bypassesProxy(env, target) ? undefined : isSecure ? secure : plain,
  );
};
