import { InvalidRequest, type RunError, type Sandbox } from "@pi-cli-subagent/core";
import { didYouMean, oneLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { commitOf, objectOf, type Repository } from "./repository.ts";
import { gitAnswer, gitText, type Step } from "./run-git.ts";
import { staleBaseWarning } from "./stale-base.ts";

export interface Selection {
  /** Adds the commits since the merge base with this revision. */
  readonly base?: string | undefined;
  readonly staged?: boolean | undefined;
  readonly commit?: string | undefined;
}

/** The two ends of a change. */
export interface Range {
  readonly description: string;
  /** `undefined` before the first commit. */
  readonly base: string | undefined;
  /** The commit that `after` is, or lies on top of. */
  readonly tip: string | undefined;
  readonly after: "working-tree" | "index" | "commit";
  readonly warning?: string | undefined;
}

export const resolveRange = (repository: Repository, selection: Selection): Step<Range, InvalidRequest> => {
  const { base, staged, commit } = selection;
  const given = [base !== undefined && "--base", staged && "--staged", commit !== undefined && "--commit"];
  const flags = given.filter(Boolean);
  if (flags.length > 1) {
    const message = `${flags.join(" and ")} name different changes.`;
    return Effect.fail(new InvalidRequest({ message, hint: "Give one of them." }));
  }
  if (commit !== undefined) return oneCommit(repository, commit);
  if (repository.isBare) {
    const message = `${repository.root} is a repository without a working tree, so it has only commits to review.`;
    return Effect.fail(new InvalidRequest({ message, hint: "Name one with --commit." }));
  }
  if (base !== undefined) return sinceMergeBase(repository, base);
  const ends = { base: repository.head, tip: repository.head };
  return Effect.succeed(
    staged
      ? { ...ends, description: "staged changes", after: "index" }
      : { ...ends, description: "uncommitted changes", after: "working-tree" },
  );
};

const oneCommit = Effect.fnUntraced(function* (
  repository: Repository,
  revision: string,
): Effect.fn.Return<Range, InvalidRequest | RunError, Sandbox> {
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

const sinceMergeBase = Effect.fnUntraced(function* (
  repository: Repository,
  revision: string,
): Effect.fn.Return<Range, InvalidRequest | RunError, Sandbox> {
  const { user, head, shallow } = repository;
  const other = yield* findCommit(repository, revision);
  const base = head && (yield* gitAnswer(["merge-base", other, head], user));
  if (head && base) {
    const warning = yield* staleBaseWarning(repository, revision, base, head);
    const name = other === revision ? other.slice(0, 8) : revision;
    return { description: `changes since ${name}`, base, tip: head, after: "working-tree", warning };
  }
  return yield* new InvalidRequest(
    shallow === undefined
      ? { message: `${revision} and HEAD share no history.`, hint: "Name the branch that this one started from." }
      : {
          message: `This shallow clone does not reach the merge base of ${revision} and HEAD.`,
          hint: "Fetch the history: git fetch --unshallow (in GitHub Actions, check out with fetch-depth: 0)",
        },
  );
});

const findCommit = Effect.fnUntraced(function* (
  { user, shallow }: Repository,
  revision: string,
): Effect.fn.Return<string, InvalidRequest | RunError, Sandbox> {
  const isName = /^[^-\0][^\0]*$/.test(revision);
  const id = isName ? yield* commitOf(user, revision) : undefined;
  if (id !== undefined) return id;
  const shown = JSON.stringify(oneLine(revision, 100));
  // No name of a branch or a tag holds two dots. A colon starts a path or a search.
  if (/^[^:]*(\.\.|\^[!@]$|\^-\d*$)/.test(revision)) {
    return yield* new InvalidRequest({
      message: `${shown} is a range, and --commit and --base each take one commit.`,
      hint: "To review the commits from A to B, check out B and give --base A.",
    });
  }
  if (isName && (yield* objectOf(user, revision)) !== undefined && !/^[0-9a-f]{40,64}$/.test(revision)) {
    return yield* new InvalidRequest({
      message: `${shown} names a file or a folder in git, not a commit.`,
      hint: "Name the commit alone, and put paths after --.",
    });
  }
  const lines = (args: string[]): Step<string[]> =>
    Effect.map(gitText(args, user), (text) => text.split("\n").filter(Boolean));
  const refs = yield* lines(["for-each-ref", "--format=%(refname:short)"]);
  const remotes = yield* lines(["remote"]);
  const fetched = remotes.map((remote) => `${remote}/${revision}`).find((ref) => refs.includes(ref));
  const guess = fetched === undefined ? didYouMean(revision, refs) : `Did you mean "${fetched}"? `;
  // In a whole clone, no fetch gives a commit more ancestors.
  const [, start] = /^([^~^]+)[~^][\d~^]*$/.exec(revision) ?? [];
  const isTooFarBack = isName && start && shallow === undefined && (yield* commitOf(user, start)) !== undefined;
  return yield* new InvalidRequest({
    message: `This repository has no commit ${shown}.`,
    hint: isTooFarBack
      ? `${oneLine(start, 100)} has no such ancestor.`
      : `${guess}To fetch it: ${fetchCommand(revision, remotes, shallow !== undefined)}`,
  });
});

/** With a refspec, because a single-branch clone would otherwise fetch the branch and give it no name. */
const fetchCommand = (revision: string, remotes: ReadonlyArray<string>, isShallow: boolean): string => {
  const named = [...remotes, "origin"].find((remote) => revision.startsWith(`${remote}/`));
  const remote = named ?? (remotes.includes("origin") ? "origin" : (remotes[0] ?? "origin"));
  const fetch = `git fetch ${isShallow ? "--unshallow " : ""}${remote}`;
  if (/^[0-9a-f]{40,64}$/.test(revision)) return `${fetch} ${revision}`;
  if (!/^\w[\w./-]*$/.test(revision) || /^[0-9a-f]{7,}$/.test(revision)) return fetch;
  return named === undefined
    ? `${fetch} ${revision}:${revision}`
    : `${fetch} ${revision.slice(named.length + 1)}:refs/remotes/${revision}`;
};
