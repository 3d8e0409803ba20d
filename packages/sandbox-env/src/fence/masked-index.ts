import { cpSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import type { Access, Host, Policy } from "@pi-cli-subagent/core";
import { gitOn, runGit } from "@pi-cli-subagent/git";
import { isWithin, newId } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { Paths } from "../layers/paths.ts";

/**
 * Git would take a masked file for a changed or a deleted one, and a reviewer would report that. So the fence shows
 * a copy of the index that tells git not to look at those. Where git fails, the masks hold all the same.
 */
export const withMaskedIndex = (
  host: Host,
  policy: Policy,
  { realPath, shownAt }: Paths,
  privateDir: string,
  access: Access,
): Effect.Effect<Access> => {
  const { root, gitDirs } = policy;
  const [gitDir] = gitDirs;
  const [top, cwd] = [shownAt(root), shownAt(policy.cwd)];
  const specs = (access.masks ?? [])
    .flatMap(({ path }) => realPath(resolve(cwd, path)) ?? [])
    .flatMap((path) => (path !== top && isWithin(top, path) ? `:(literal)${relative(top, path)}` : []));
  if (gitDir === undefined || specs.length === 0) return Effect.succeed(access);

  const [target, source] = [join(gitDir, "index"), join(privateDir, `.index-${newId()}`)];
  // A split index would be written in part to the user's git folder.
  const where = ["-c", "core.splitIndex=false", "--git-dir", gitDir, "--work-tree", root];
  return Effect.gen(function* () {
    const { stdout: input } = yield* runGit(host, [...where, "ls-files", "-z", "--", ...specs], { cwd: root });
    if (input.length === 0) return access;
    // Git compares the index's own time with each file's, to notice an edit made in the same moment.
    yield* Effect.try(() => cpSync(target, source, { preserveTimestamps: true }));
    const mark = [...where, "update-index", "--skip-worktree", "-z", "--stdin"];
    const { code } = yield* gitOn(host, mark, { cwd: root, input, env: { GIT_INDEX_FILE: source } });
    return code === 0 ? { ...access, binds: [...(access.binds ?? []), { source, target: shownAt(target) }] } : access;
  }).pipe(
    Effect.timeout("20 seconds"),
    Effect.orElseSucceed(() => access),
  );
};
