import { type GitSteps, gitAnswer } from "@pi-cli-subagent/git";
import { count } from "@pi-cli-subagent/presentation";
import * as Effect from "effect/Effect";
import type { Repository } from "./repository.ts";

/** A local branch that is behind its remote one makes other people's commits look like part of this branch. */
export const staleBaseWarning = Effect.fnUntraced(function* (
  { user }: Repository,
  revision: string,
  mergeBase: string,
  head: string,
): GitSteps<string | undefined> {
  const nameOf = ["rev-parse", "--quiet", "--verify", "--symbolic-full-name", "--end-of-options"];
  const [, branch] = /^refs\/heads\/(.+)$/.exec((yield* gitAnswer([...nameOf, revision], user)) ?? "") ?? [];
  if (branch === undefined) return undefined;
  const upstream = yield* gitAnswer([...nameOf, `${branch}@{upstream}`], user);
  const patterns = [`refs/remotes/*/${branch}`, ...(upstream ? [upstream] : [])];
  const remotes = (yield* gitAnswer(["for-each-ref", "--format=%(refname:short)", ...patterns], user)) ?? "";

  let worst = { remote: "", commits: 0 };
  for (const remote of remotes.split("\n").filter(Boolean)) {
    const shared = yield* gitAnswer(["merge-base", "--end-of-options", remote, head], user);
    if (!shared || shared === mergeBase) continue;
    const commits = Number(yield* gitAnswer(["rev-list", "--count", `${mergeBase}..${shared}`], user));
    if (commits > worst.commits) worst = { remote, commits };
  }
  const { remote, commits } = worst;
  return commits === 0
    ? undefined
    : `${branch} is behind ${remote}, so this review includes ${count(commits, "commit")} that ${remote} has already. ` +
        `To review this branch alone, give --base ${remote}.`;
});
