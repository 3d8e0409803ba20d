import { dirname, join, relative, sep } from "node:path";
import type { Host } from "@pi-cli-subagent/core";
import { findRepository, type Repository, runGit, splitNul } from "@pi-cli-subagent/git";
import { entriesOf, isWithin, kindOf } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Semaphore from "effect/Semaphore";
import { stampOf } from "../remember.ts";

/** A configuration that includes a pipe makes git wait for ever. */
const GIT_LIMIT = "20 seconds";

/** The files that git tracks among and inside `paths`, each by its own repository, and every tracked `.env*` of `main`. */
export const trackedFiles = Effect.fnUntraced(function* (
  host: Host,
  main: Repository | undefined,
  paths: ReadonlyArray<string>,
): Effect.fn.Return<ReadonlySet<string>> {
  const questions = questionsAbout(paths, main && { repository: main, specs: [":(glob)**/.env*"] });
  const lists = questions.map((question) => listTracked(host, question));
  return new Set((yield* Effect.all(lists, { concurrency: 4 })).flat());
});

/** Those of `paths` that git neither tracks nor ignores. */
export const newFiles = (host: Host, paths: ReadonlyArray<string>): Effect.Effect<ReadonlySet<string>> => {
  const lists = questionsAbout(paths).map((question) => listFiles(host, question, ["--others", "--exclude-standard"]));
  return Effect.map(Effect.all(lists, { concurrency: 4 }), (found) => new Set(found.flatMap((files) => files ?? [])));
};

interface Question {
  readonly repository: Repository;
  readonly specs: string[];
}

const questionsAbout = (paths: ReadonlyArray<string>, first?: Question): ReadonlyArray<Question> => {
  const questions = new Map(first ? [[first.repository.root, first]] : []);
  for (const path of paths) {
    const repository = findRepository(dirname(path));
    if (!repository) continue;
    const question = questions.get(repository.root) ?? { repository, specs: [] };
    question.specs.push(`:(literal)${relative(repository.root, path).replaceAll(sep, "/")}`);
    questions.set(repository.root, question);
  }
  return [...questions.values()];
};

/** Starting git would be the largest cost of a policy, and the answer depends on the index alone. */
const answers = new Map<string, { readonly turn: Semaphore.Semaphore; files?: ReadonlyArray<string> | undefined }>();
const ANSWER_LIMIT = 64;

/** The tracked files that match. Where git cannot say, nothing counts as tracked, and so more is hidden. */
export const listTracked = Effect.fnUntraced(function* (
  host: Host,
  question: Question,
): Effect.fn.Return<ReadonlyArray<string>> {
  const { root, gitDirs } = question.repository;
  const key = JSON.stringify([root, stampOf(join(gitDirs[0], "index")), question.specs]);
  const answer = answers.get(key) ?? { turn: Semaphore.makeUnsafe(1) };
  if (answers.size >= ANSWER_LIMIT) answers.clear();
  answers.set(key, answer);
  const ask = Effect.gen(function* () {
    answer.files ??= yield* listFiles(host, question, []);
    return answer.files ?? [];
  });
  // Runs that start together wait for the first one's answer. No run waits for more than one time limit.
  return yield* Effect.timeoutOrElse(answer.turn.withPermit(ask), {
    duration: GIT_LIMIT,
    orElse: () => Effect.succeed([]),
  });
});

const listFiles = (
  host: Host,
  { repository: { root, gitDirs }, specs }: Question,
  options: ReadonlyArray<string>,
): Effect.Effect<ReadonlyArray<string> | undefined> =>
  runGit(host, ["--git-dir", gitDirs[0], "--work-tree", root, "ls-files", "-z", ...options, "--", ...specs], {
    cwd: root,
  }).pipe(
    Effect.timeout(GIT_LIMIT),
    Effect.map(({ code, stdout }) =>
      code === 0 ? splitNul(stdout.toString()).map((name) => join(root, name)) : undefined,
    ),
    Effect.orElseSucceed(() => undefined),
  );

/** The path itself, or, where it holds tracked files, everything else in it. */
export const untrackedParts = (path: string, tracked: ReadonlyArray<string>): ReadonlyArray<string> => {
  const inside = tracked.filter((file) => isWithin(path, file));
  if (inside.length === 0) return [path];
  if (kindOf(path) !== "directory" || inside.includes(path)) return [];
  return entriesOf(path).flatMap((entry) =>
    entry.isSymbolicLink() ? [] : untrackedParts(join(path, entry.name), inside),
  );
};
