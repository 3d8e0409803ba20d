import { InvalidRequest } from "@pi-cli-subagent/core";
import { commitOf, type Git, type GitSteps, gitText, objectOf } from "@pi-cli-subagent/git";
import { didYouMean, oneLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { Repository } from "./repository.ts";

/** The id of the commit that the user named, or a refusal that says what is wrong with the name. */
export const findCommit = Effect.fnUntraced(function* (
  { user, shallow }: Repository,
  revision: string,
): GitSteps<string, InvalidRequest> {
  const isName = /^[^-\0][^\0]*$/.test(revision);
  const id = isName ? yield* commitOf(user, revision) : undefined;
  if (id !== undefined) return id;
  const shown = JSON.stringify(oneLine(revision, 100));
  // No name of a branch or a tag holds two dots. A colon starts a path or a search.
  if (/^[^:]*(\.\.|\^[!@]$|\^-\d*$)/.test(revision)) {
    return yield* new InvalidRequest({
      message: `${shown} is a range, where one commit is needed.`,
      hint: "To review the commits from A to B, give --commit A..B.",
    });
  }
  if (isName && (yield* objectOf(user, revision)) !== undefined && !/^[0-9a-f]{40,64}$/.test(revision)) {
    return yield* new InvalidRequest({
      message: `${shown} names a file or a folder in git, not a commit.`,
      hint: "Name the commit alone, and put paths after --.",
    });
  }
  const lines = (args: string[]): Git<string[]> =>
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
