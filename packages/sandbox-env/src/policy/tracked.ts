import { dirname, join, relative, sep } from "node:path";
import type { Host } from "@pi-cli-subagent/core";
import { findRepository, type Repository, runGit, splitNul } from "@pi-cli-subagent/git";
import { entriesOf, isWithin, kindOf } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { stampOf } from "../remember.ts";

/** The files that git tracks among and inside `paths`, each by its own repository, and every tracked `.env*` of `main`. */
export const trackedFiles = Effect.fnUntraced(function* (
  host: Host,
  main: Repository | undefined,
  paths: ReadonlyArray<string>,
): Effect.fn.Return<ReadonlySet<string>> {
  const questions = new Map(main ? [[main.root, { repository: main, specs: [":(glob)**/.env*"] }]] : []);
  for (const path of paths) {
    const repository = findRepository(dirname(path));
    if (!repository) continue;
    const question = questions.get(repository.root) ?? { repository, specs: [] };
    question.specs.push(`:(literal)${relative(repository.root, path).replaceAll(sep, "/")}`);
    questions.set(repository.root, question);
  }
  const lists = [...questions.values()].map(({ repository, specs }) => listTracked(host, repository, specs));
  return new Set((yield* Effect.all(lists, { concurrency: 4 })).flat());
});

/** Starting git would be the largest cost of a policy, and the answer depends on the index alone. */
const answers = new Map<string, ReadonlyArray<string>>();
const ANSWER_LIMIT = 64;

/** Where git cannot say, nothing counts as tracked, and so more is hidden. */
const listTracked = Effect.fnUntraced(function* (
  host: Host,
  { root, gitDirs: [gitDir] }: Repository,
  specs: ReadonlyArray<string>,
): Effect.fn.Return<ReadonlyArray<string>> {
  const key = JSON.stringify([root, stampOf(join(gitDir, "index")), specs]);
  const known = answers.get(key);
  if (known) return known;
  const args = ["--git-dir", gitDir, "--work-tree", root, "ls-files", "-z", "--", ...specs];
  const listed = yield* runGit(host, args, { cwd: root }).pipe(
    // A configuration that includes a pipe makes git wait for ever.
    Effect.timeout("20 seconds"),
    Effect.orElseSucceed(() => undefined),
  );
  if (listed?.code !== 0) return [];
  const files = splitNul(listed.stdout.toString()).map((name) => join(root, name));
  if (answers.size >= ANSWER_LIMIT) answers.clear();
  answers.set(key, files);
  return files;
});

/** The path itself, or, where it holds tracked files, everything else in it. */
export const untrackedParts = (path: string, tracked: ReadonlyArray<string>): ReadonlyArray<string> => {
  const inside = tracked.filter((file) => isWithin(path, file));
  if (inside.length === 0) return [path];
  if (kindOf(path) !== "directory" || inside.includes(path)) return [];
  return entriesOf(path).flatMap((entry) =>
    entry.isSymbolicLink() ? [] : untrackedParts(join(path, entry.name), inside),
  );
};
