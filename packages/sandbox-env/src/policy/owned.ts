// What is hidden from every agent but the one that it belongs to.

import type { HiddenPath, Host } from "@pi-cli-subagent/core";
import { futureRealPath, isWithin, kindOf, realPaths } from "@pi-cli-subagent/system";
import { transcripts } from "./known-secrets.ts";

/** Where agents keep conversations. A whole folder gives way to its parts when the user allows another folder in it. */
export const conversations = (host: Host, allowRead: ReadonlyArray<string>): ReadonlyArray<string> => {
  const places = transcripts(host).map(futureRealPath);
  const folders = allowRead.filter((path) => kindOf(path) === "directory");
  return realPaths(places).filter((whole) => {
    const parts = places.filter((part) => part !== whole && isWithin(whole, part));
    const isBeside = (path: string): boolean =>
      path !== whole && isWithin(whole, path) && !parts.some((part) => isWithin(part, path));
    return parts.length === 0 || !folders.some(isBeside);
  });
};

/** Joins the secrets of every agent with those that one agent may own, so that none lies inside another. */
export const withOwners = (fromAll: ReadonlyArray<HiddenPath>, fromOthers: ReadonlyArray<HiddenPath>): HiddenPath[] => {
  const owned = fromOthers
    .filter(({ path }) => !fromAll.some((secret) => isWithin(secret.path, path)))
    .map((secret) => ({ ...secret, forOwner: fromAll.filter(({ path }) => isWithin(secret.path, path)) }));
  return [...fromAll.filter((secret) => !owned.some(({ forOwner }) => forOwner.includes(secret))), ...owned];
};
