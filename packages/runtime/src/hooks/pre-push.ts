import { InvalidRequest } from "@pi-cli-subagent/core";
import { commitOf, findObjects, type Git, type GitOptions } from "@pi-cli-subagent/git";
import { count } from "@pi-cli-subagent/presentation";
import type { FullReport } from "@pi-cli-subagent/review";
import { isSettled } from "@pi-cli-subagent/review/internal";
import { oneLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { judgeGitHook } from "./git-verdict.ts";
import { gitLines, independent, newCommits, openRepository, trackingRefs } from "./history.ts";
import { type Part, readPushList, splitPush, type Update } from "./push-list.ts";
import { skipped } from "./result.ts";
import { type HookSteps, reviewFor } from "./review.ts";
import type { Hook } from "./types.ts";

const MAX_REVIEWS = 20;

/** Git's list is empty when all is up to date, which looks the same as a list that something else has read. */
const EMPTY_LIST = [
  "git listed nothing to push, so nothing was reviewed.",
  "If commits are pushed all the same, this hook is not getting git's standard input. In lefthook, set use_stdin: true.",
].join("\n");

export const prePush = Effect.fnUntraced(function* (hook: Hook): HookSteps {
  if (hook.input === undefined) {
    const hint = "Run it from git's pre-push hook, which gets the list on standard input.";
    return yield* new InvalidRequest({ message: "The list of what is being pushed is missing.", hint });
  }
  const repository = yield* openRepository(hook);
  const updates = yield* readPushList(hook.input);
  if (updates.length === 0) return skipped(EMPTY_LIST);
  const parts = yield* findParts(repository, hook, updates);
  if (parts.length === 0) return skipped("This push has no new commit to review.");
  if (parts.length > MAX_REVIEWS) {
    const message = `${parts.length} refs of this push have new commits, and the limit is ${MAX_REVIEWS} reviews.`;
    return yield* new InvalidRequest({ message, hint: "Push fewer at a time." });
  }

  const reports: FullReport[] = [];
  for (const part of parts) {
    const start = { description: describe(part), commits: yield* independent(repository, part.starts) };
    const report = yield* reviewFor(hook, { base: undefined, commit: part.commit }, { start });
    reports.push(report);
    // The push is refused already, and whatever stopped this review would stop the next.
    if (!isSettled(report.status)) break;
  }
  return judgeGitHook("push", hook, reports);
});

const describe = ({ ref, count: amount, starts }: Part): string => {
  const name = oneLine(ref.replace(/^refs\/heads\//, "").replace(/^refs\/tags\//, "tag "), 100);
  return `${count(amount, "commit")} for ${name}${starts.length === 0 ? ", from the first" : ""}`;
};

const findParts = Effect.fnUntraced(function* (
  repository: GitOptions,
  hook: Hook,
  updates: ReadonlyArray<Update>,
): HookSteps<ReadonlyArray<Part>> {
  const pushed = updates.flatMap(({ ref, local }) => (local === undefined ? [] : { ref, local }));
  // A tag may name a file or a folder, which brings no commit.
  const objects = yield* findObjects(
    repository,
    pushed.map(({ local }) => `${local}^{}`),
  );
  const lost = pushed.find((_, at) => objects[at] === undefined);
  if (lost !== undefined) {
    const hint = "Run the hook in the repository that is being pushed.";
    return yield* new InvalidRequest({ message: `This repository has no object ${lost.local}.`, hint });
  }
  const tips = pushed.flatMap(({ ref }, at) => (objects[at]?.type === "commit" ? { ref, commit: objects[at].id } : []));
  if (tips.length === 0) return [];
  const known = [...(yield* knownToRemote(repository, hook.remote, updates)), ...(yield* baseOf(repository, hook))];
  const commits = tips.map(({ commit }) => commit);
  return splitPush(yield* newCommits(repository, commits, known), tips);
});

const baseOf = Effect.fnUntraced(function* (repository: GitOptions, { review: { base } }: Hook): HookSteps<string[]> {
  if (base === undefined) return [];
  const id = yield* commitOf(repository, base);
  if (id !== undefined) return [id];
  const message = `This repository has no commit ${JSON.stringify(oneLine(base, 100))}.`;
  return yield* new InvalidRequest({ message, hint: "Fetch it, or correct --base." });
});

/** Commits that the remote has, as far as we can tell without asking it. */
const knownToRemote = Effect.fnUntraced(function* (
  repository: GitOptions,
  destination: string | undefined,
  updates: ReadonlyArray<Update>,
): HookSteps<ReadonlyArray<string>> {
  const tips = yield* findObjects(
    repository,
    updates.map(({ remote }) => (remote === undefined ? "" : `${remote}^{commit}`)),
  );
  // Git's list is newer than a tracking ref, but no use where it names a commit that was never fetched.
  const listed = new Set(updates.flatMap(({ ref, remote }, at) => (remote === undefined || tips[at] ? ref : [])));
  const remotes = yield* remotesAt(repository, destination);
  const tracked = (yield* trackingRefs(repository)).filter(({ name }) =>
    remotes.some((remote) => name.startsWith(`${remote}/`) && !listed.has(`refs/heads${name.slice(remote.length)}`)),
  );
  return [...tips, ...tracked].flatMap((found) => found?.id ?? []);
});

/** The remotes with this name or URL. When the hook was not told where the push goes, all of them. */
const remotesAt = (repository: GitOptions, destination: string | undefined): Git<string[]> =>
  Effect.map(gitLines(["remote", "--verbose"], repository), (lines) => {
    const bare = (url: string): string => url.replace(/(\.git)?\/*$/, "");
    const remotes = lines.map((line) => line.replace(/ \((fetch|push)\).*$/, "").split("\t"));
    const named = remotes.filter(([name]) => destination === undefined || name === destination);
    const found = named.length > 0 ? named : remotes.filter(([, url = ""]) => bare(url) === bare(destination ?? ""));
    return found.map(([name = ""]) => name);
  });
