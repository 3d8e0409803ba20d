import { InvalidRequest } from "@pi-cli-subagent/core";
import { commitOf, type Git, type GitSteps, gitAnswer, gitText } from "@pi-cli-subagent/git";
import { count } from "@pi-cli-subagent/presentation";
import { oneLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { Attempt } from "./attempt.ts";
import { findCommit } from "./find-commit.ts";
import type { Repository } from "./repository.ts";

export interface Selection {
  /** Adds the commits since the merge base with this revision. */
  readonly base?: string | undefined;
  /** With `base`, ends the change at this revision, without the working tree. */
  readonly head?: string | undefined;
  readonly staged?: boolean | undefined;
  /** One commit, or the commits of a range `A..B`. */
  readonly commit?: string | undefined;
  readonly attempt?: Attempt | undefined;
  /** Starts what is staged, or what ends at `commit`, from these commits: from none, from one, or from their merge. */
  readonly start?: { readonly commits: ReadonlyArray<string>; readonly description: string } | undefined;
}

/** The two ends of a change. */
export interface Range {
  readonly description: string;
  /** `undefined` before the first commit. */
  readonly base: string | undefined;
  /** Commits whose work is not part of the change either. `mergeBases` makes one base of them all. */
  readonly otherBases?: ReadonlyArray<string> | undefined;
  /** The commit that `after` is, or lies on top of. */
  readonly tip: string | undefined;
  readonly after: "working-tree" | "index" | "commit" | "attempt";
  readonly warning?: string | undefined;
}

/** The flags that were given, of those that each name a change. */
export const selectors = ({ base, staged, commit, attempt }: Selection): string[] =>
  Object.entries({ "--base": base, "--staged": staged || undefined, "--commit": commit, "--run": attempt }).flatMap(
    ([flag, value]) => (value === undefined ? [] : flag),
  );

export const resolveRange = (repository: Repository, selection: Selection): Git<Range, InvalidRequest> => {
  const { base, head, commit, staged, attempt, start } = selection;
  const flags = selectors(selection);
  if (flags.length > 1) {
    const message = `${flags.join(" and ")} name different changes.`;
    return Effect.fail(new InvalidRequest({ message, hint: "Give one of them." }));
  }
  if (head !== undefined) {
    if (base !== undefined) return sinceMergeBase(repository, base, head);
    const hint = "Give --base too, such as --base main. For one commit, give --commit.";
    return Effect.fail(new InvalidRequest({ message: "--head needs the branch that it started from.", hint }));
  }
  if (attempt !== undefined) return Effect.succeed(attemptRange(attempt));
  if (start !== undefined && (commit !== undefined || staged)) {
    const [first, ...otherBases] = start.commits;
    const from = { description: start.description, base: first, otherBases };
    return commit === undefined
      ? Effect.succeed({ ...from, tip: repository.head, after: "index" })
      : Effect.map(findCommit(repository, commit), (tip): Range => ({ ...from, tip, after: "commit" }));
  }
  if (commit !== undefined) {
    // No name of a branch or a tag holds two dots, and a colon starts a search. As in git, an empty end is HEAD.
    const [isRange, from, to] = /^([^:]*?)\.\.\.?([^:]*)$/.exec(commit) ?? [];
    return isRange ? sinceMergeBase(repository, from || "HEAD", to || "HEAD") : oneCommit(repository, commit);
  }
  if (repository.isBare) {
    const message = `${repository.root} is a repository without a working tree, so it has only commits to review.`;
    return Effect.fail(new InvalidRequest({ message, hint: "Name them with --commit." }));
  }
  if (base !== undefined) return sinceMergeBase(repository, base);
  const ends = { base: repository.head, tip: repository.head };
  return Effect.succeed(
    staged
      ? { ...ends, description: "staged changes", after: "index" }
      : { ...ends, description: "uncommitted changes", after: "working-tree" },
  );
};

const attemptRange = ({ id, start, since }: Attempt): Range => ({
  description: since === undefined ? `the change of run ${id}` : `the whole change after run ${id}`,
  base: since === undefined ? start : (since ?? undefined),
  tip: start,
  after: "attempt",
});

const oneCommit = Effect.fnUntraced(function* (
  repository: Repository,
  revision: string,
): GitSteps<Range, InvalidRequest> {
  const tip = yield* findCommit(repository, revision);
  // The raw object, because everywhere else a shallow clone's oldest commit looks like a first commit.
  const raw = yield* gitText(["cat-file", "commit", tip], repository.user);
  const [header = "", message = ""] = raw.split("\n\n");
  const base = /^parent (\w+)$/m.exec(header)?.[1];
  if (base !== undefined && (yield* commitOf(repository.user, base)) === undefined) {
    return yield* new InvalidRequest({
      message: `This shallow clone lacks the parent of ${revision}, so its change is unknown.`,
      hint: "Fetch it: git fetch --deepen=1",
    });
  }
  return { description: `commit ${tip.slice(0, 8)} (${oneLine(message, 60)})`, base, tip, after: "commit" };
});

/** Up to the commit `end`, or without one up to the working tree. */
const sinceMergeBase = Effect.fnUntraced(function* (
  repository: Repository,
  revision: string,
  end?: string,
): GitSteps<Range, InvalidRequest> {
  const { user, shallow } = repository;
  const other = yield* findCommit(repository, revision);
  const tip = end === undefined ? repository.head : yield* findCommit(repository, end);
  const base = tip && (yield* gitAnswer(["merge-base", other, tip], user));
  if (tip && base) {
    const name = other === revision ? other.slice(0, 8) : revision;
    const stale = yield* staleBaseWarning(repository, revision, base, tip);
    if (end === undefined)
      return { description: `changes since ${name}`, base, tip, after: "working-tree", warning: stale };
    const endName = tip === end ? tip.slice(0, 8) : end;
    const reversed = `${name} has every commit of ${endName} already. Are the two the wrong way round?`;
    const warning = base === tip && other !== tip ? reversed : stale;
    return { description: `commits ${name}..${endName}`, base, tip, after: "commit", warning };
  }
  const ends = `${revision} and ${end ?? "HEAD"}`;
  return yield* new InvalidRequest(
    shallow === undefined
      ? { message: `${ends} share no history.`, hint: "Name the branch that this one started from." }
      : {
          message: `This shallow clone does not reach the merge base of ${ends}.`,
          hint: "Fetch the history: git fetch --unshallow (in GitHub Actions, check out with fetch-depth: 0)",
        },
  );
});

/** A local branch that is behind its remote one makes other people's commits look like part of this branch. */
const staleBaseWarning = Effect.fnUntraced(function* (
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
