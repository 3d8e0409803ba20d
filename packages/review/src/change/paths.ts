import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { InvalidRequest, type Policy, Sandbox } from "@pi-cli-subagent/core";
import { type GitSteps, gitAnswer } from "@pi-cli-subagent/git";
import { pathFrom, realPath, resolveUserPath } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { Repository } from "./repository.ts";

const EXCLUDE = /^:(?:[!^]|\(exclude\))/;

/**
 * Turns paths from `cwd` into pathspecs from `root`. A path that names nothing in the working tree or in `revisions`
 * is refused, because a misspelt one would otherwise pass as "no change".
 */
export const toPathspecs = Effect.fnUntraced(function* (
  paths: ReadonlyArray<string>,
  { root, user, isBare, emptyTree }: Repository,
  cwd: string,
  revisions: ReadonlyArray<string>,
): GitSteps<string[], InvalidRequest> {
  const pathspecs: string[] = [];
  for (const given of paths) {
    const absolute = resolve(cwd, given.replace(EXCLUDE, ""));
    const path = given.includes("\0") ? undefined : pathFrom(root, absolute);
    if (path === undefined) {
      return yield* new InvalidRequest({ message: `${given} is not in ${root}.`, hint: "Name a path inside it." });
    }
    const pathspec = `:(top${EXCLUDE.test(given) ? ",exclude" : ""})${path}`;
    let isKnown = EXCLUDE.test(given) || (!isBare && existsSync(absolute));
    for (const revision of revisions) {
      const list = isBare
        ? ["diff-tree", "-r", "--name-only", emptyTree, revision]
        : ["ls-files", "--cached", "--others", "--exclude-standard", `--with-tree=${revision}`];
      isKnown ||= Boolean(yield* gitAnswer([...list, "--", pathspec], user));
    }
    if (!isKnown) {
      const hint = `Paths start from ${cwd}. Check the spelling.`;
      return yield* new InvalidRequest({ message: `${given} matches no file.`, hint });
    }
    pathspecs.push(pathspec);
  }
  return pathspecs;
});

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
