// What the git hooks ask about a repository's commits.
import { InvalidRequest } from "@pi-cli-subagent/core";
import { type Git, type GitOptions, gitAnswer, gitText, locateRepository } from "@pi-cli-subagent/git";
import { anchorPaths, User } from "@pi-cli-subagent/jobs";
import * as Effect from "effect/Effect";
import type { HookSteps } from "./review.ts";
import type { Hook } from "./types.ts";

/** Runs git where the hook's own git would, on the commits as they are stored and sent. */
export const openRepository = Effect.fnUntraced(function* ({ review }: Hook): HookSteps<GitOptions> {
  const { cwd } = anchorPaths(review, (yield* User).home);
  const { root, env } = yield* locateRepository(cwd);
  const repository = { cwd: root, env: { ...env, GIT_NO_REPLACE_OBJECTS: "1" } };
  if ((yield* gitAnswer(["rev-parse", "--git-dir"], repository)) !== undefined) return repository;
  return yield* new InvalidRequest({
    message: `git finds no repository at ${cwd}.`,
    hint: "Run it inside a repository, or name one with --cwd.",
  });
});

export const gitLines = (args: ReadonlyArray<string>, options: GitOptions): Git<string[]> =>
  Effect.map(gitText(args, options), (text) => text.split("\n").filter(Boolean));

/** Each commit's parents. Children come before their parents. */
export type Graph = ReadonlyMap<string, ReadonlyArray<string>>;

/** The commits that `tips` have and `known` lack. */
export const newCommits = (
  repository: GitOptions,
  tips: ReadonlyArray<string>,
  known: ReadonlyArray<string>,
): Git<Graph> => {
  const input = [...tips, ...known.map((id) => `^${id}`)].map((line) => `${line}\n`).join("");
  return Effect.map(
    gitLines(["rev-list", "--parents", "--topo-order", "--stdin"], { ...repository, input, maxBytes: 2 ** 28 }),
    (lines) => new Map(lines.map((line) => line.split(" ")).map(([id = "", ...parents]) => [id, parents])),
  );
};

/** The commits of the graph that lead to `tips`, and those outside it that they start from, first parents first. */
export const walk = (graph: Graph, tips: ReadonlyArray<string>): { commits: string[]; starts: string[] } => {
  const [seen, pending] = [new Set<string>(), tips.toReversed()];
  for (let id = pending.pop(); id !== undefined; id = pending.pop()) {
    if (seen.has(id)) continue;
    seen.add(id);
    pending.push(...(graph.get(id) ?? []).toReversed());
  }
  return { commits: [...seen].filter((id) => graph.has(id)), starts: [...seen].filter((id) => !graph.has(id)) };
};

/** Leaves out each commit that another of them has in its history. */
export const independent = (repository: GitOptions, commits: ReadonlyArray<string>): Git<ReadonlyArray<string>> =>
  commits.length < 2
    ? Effect.succeed(commits)
    : Effect.map(gitLines(["merge-base", "--independent", ...commits], repository), (kept) =>
        commits.filter((id) => kept.includes(id)),
      );

/** Where the remotes' branches were at the last fetch or push. A name is `REMOTE/BRANCH`. */
export const trackingRefs = (repository: GitOptions): Git<Array<{ name: string; id: string }>> =>
  Effect.map(
    gitLines(["for-each-ref", "--format=%(objectname) %(refname:lstrip=2) %(symref)", "refs/remotes"], repository),
    (lines) => lines.map((line) => line.split(" ")).flatMap(([id = "", name = "", to]) => (to ? [] : { name, id })),
  );
