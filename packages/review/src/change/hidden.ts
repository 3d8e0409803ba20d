import { resolve } from "node:path";
import { type InvalidRequest, type Policy, Sandbox } from "@pi-cli-subagent/core";
import { pathFrom, realPath, resolveUserPath } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";

/**
 * The paths from `root` whose content we never hand over. The policy alone is not enough: it passes over a denied
 * file that git tracks, or that exists only in a commit.
 */
export const hiddenInTree = Effect.fnUntraced(function* (
  root: string,
  policy: Policy,
  denyRead: ReadonlyArray<string>,
): Effect.fn.Return<string[], InvalidRequest, Sandbox> {
  const sandbox = yield* Sandbox;
  // Git's variables can name a working tree in which the caller's policy has not looked for secrets.
  const { hidden } = root === policy.root ? policy : yield* sandbox.policy({ cwd: root });
  const denied = denyRead.map((typed) => resolve(resolveUserPath(sandbox.host.home, policy.cwd, typed)));
  const targets = denied.map((path) => realPath(path) ?? path);
  const all = [...hidden.map(({ path }) => path), ...denied, ...targets];
  return [...new Set(all.flatMap((path) => pathFrom(root, path) ?? []))];
});
