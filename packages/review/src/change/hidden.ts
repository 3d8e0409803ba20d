import { realpath } from "node:fs/promises";
import { resolve } from "node:path";
import type { Policy } from "@pi-cli-subagent/core";
import { pathFrom, resolveTyped } from "@pi-cli-subagent/core/internal";

/**
 * The paths from the root whose content we never hand over. The policy alone is not enough: it passes over a denied
 * file that git tracks, or that exists only in a commit.
 */
export const hiddenInTree = async (
  policy: Policy,
  denyRead: ReadonlyArray<string>,
  home: string,
): Promise<string[]> => {
  const denied = denyRead.map((typed) => resolve(resolveTyped(home, policy.cwd, typed)));
  const targets = await Promise.all(denied.map((path) => realpath(path).catch(() => path)));
  const all = [...policy.hidden.map(({ path }) => path), ...denied, ...targets];
  return [...new Set(all.flatMap((path) => pathFrom(policy.root, path) ?? []))];
};
