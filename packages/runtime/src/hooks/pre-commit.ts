import { resolve } from "node:path";
import { Sandbox } from "@pi-cli-subagent/core";
import { findObjects, type Git, type GitOptions, gitLine, gitText, objectOf } from "@pi-cli-subagent/git";
import type { ReviewExtras } from "@pi-cli-subagent/jobs";
import { textOf } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { judgeGitHook } from "./git-verdict.ts";
import { independent, newCommits, openRepository, trackingRefs, walk } from "./history.ts";
import { type HookSteps, reviewFor } from "./review.ts";
import type { Hook } from "./types.ts";

export const preCommit = Effect.fnUntraced(function* (hook: Hook): HookSteps {
  const repository = yield* openRepository(hook);
  const head = yield* objectOf(repository, "HEAD");
  const before = yield* listStaged(repository, head);
  const start = head === undefined ? undefined : yield* startOf(repository, head, before !== "");
  const report = yield* reviewFor(hook, { staged: true }, { start });
  // Git reads the index again after this hook, and a review leaves minutes in which to stage more.
  const isSame = before === (yield* listStaged(repository, head));
  return judgeGitHook("commit", hook, [report], isSame ? undefined : "what is staged changed during the review");
});

const listStaged = (repository: GitOptions, head: string | undefined): Git<string> => {
  const compare = ["diff-index", "--cached", "--raw", "--ita-invisible-in-index", "--ignore-submodules=none"];
  return gitText(head === undefined ? ["ls-files", "--stage"] : [...compare, head, "--"], repository);
};

/** Where the change starts, unless that is HEAD. */
const startOf = Effect.fnUntraced(function* (
  repository: GitOptions,
  head: string,
  hasStaged: boolean,
): HookSteps<ReviewExtras["start"]> {
  const mergeHead = yield* gitLine(["rev-parse", "--git-path", "MERGE_HEAD"], repository);
  const merging = textOf(resolve(repository.cwd, mergeHead))?.match(/^[0-9a-f]{40,64}$/gm);
  if (merging) return { description: "the staged merge", commits: yield* startsOf(repository, [head, ...merging]) };
  // An amendment of the message alone brings no code to review.
  const parents = hasStaged ? yield* amendedParents(repository, head) : undefined;
  return parents && { description: "the amended commit", commits: yield* startsOf(repository, parents) };
});

/** A merge brings in the other side's work. What a remote has of that is not this commit's to answer for. */
const startsOf = Effect.fnUntraced(function* (
  repository: GitOptions,
  parents: ReadonlyArray<string>,
): HookSteps<ReadonlyArray<string>> {
  const [first, ...merged] = parents;
  if (first === undefined || merged.length === 0) return parents;
  const published = (yield* trackingRefs(repository)).map(({ id }) => id);
  const graph = yield* newCommits(repository, merged, [first, ...published]);
  return yield* independent(repository, walk(graph, parents).starts);
});

/**
 * HEAD's parents, if it is being amended. Git tells a hook so only by the new commit's author and date, which are
 * then HEAD's. A commit that has both by chance is reviewed together with HEAD, so an error hides nothing.
 */
const amendedParents = Effect.fnUntraced(function* (
  repository: GitOptions,
  head: string,
): HookSteps<ReadonlyArray<string> | undefined> {
  const { variable } = (yield* Sandbox).host;
  const [header = ""] = (yield* gitText(["cat-file", "commit", head], repository)).split("\n\n");
  const [, email, date] = /^author .*<(.*)> (\d+ \S+)$/m.exec(header) ?? [];
  if (variable("GIT_AUTHOR_DATE") !== `@${date}` || (variable("GIT_AUTHOR_EMAIL") ?? "") !== email) return undefined;
  const parents = header.match(/(?<=^parent )\w+$/gm) ?? [];
  // A shallow clone may lack them.
  return (yield* findObjects(repository, parents)).every(Boolean) ? parents : undefined;
});
