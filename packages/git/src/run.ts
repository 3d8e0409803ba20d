import { type Collected, type Host, Sandbox } from "@pi-cli-subagent/core";
import { oneLine, words } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { type Git, GitError, type GitProblem } from "./error.ts";
import { lineOf, splitNul } from "./output.ts";
import { commandOverrides } from "./overrides.ts";
import { type GitOptions, runGit } from "./spawn.ts";

/** These use no filter and no diff or merge driver, so no configured command can run. */
const RUNS_NO_COMMANDS = new Set(
  words(`check-attr check-ignore commit-tree config init ls-tree merge-base merge-file mktree pack-objects rev-parse
  symbolic-ref update-ref var version`),
);
/** These start no git in a submodule unless a flag asks for it, so the whole index need not be searched for those. */
const STAYS_OUT_OF_SUBMODULES = new Set(
  words(`cat-file checkout-index diff-tree for-each-ref hash-object ls-files read-tree rev-list update-index
  write-tree`),
);
const PRINTS_DIFFS = new Set(["diff", "diff-files", "diff-index", "diff-tree", "log", "show", "format-patch"]);
const TAKES_VALUE = new Set(["-c", "-C", "--git-dir", "--work-tree", "--namespace"]);

/** Where the command is, after git's own options. */
const commandIndex = (args: ReadonlyArray<string>): number => {
  let at = 0;
  while (args[at]?.startsWith("-")) at += TAKES_VALUE.has(args[at] ?? "") ? 2 : 1;
  return at;
};

const mayEnterSubmodules = (command: string, args: ReadonlyArray<string>): boolean => {
  // With `--cached`, it never looks at a submodule's files.
  const staysOut = STAYS_OUT_OF_SUBMODULES.has(command) || (command === "diff-index" && args.includes("--cached"));
  return !staysOut || args.some((arg) => /^(--(recurse|submodule)|(diff\.)?submodule)/i.test(arg));
};

/** Runs git on the host, where no configuration can make it run a repository's code. A non-zero exit is a value. */
export const gitOn = Effect.fnUntraced(function* (
  host: Host,
  args: ReadonlyArray<string>,
  options: GitOptions,
): Effect.fn.Return<Collected, GitProblem> {
  const at = commandIndex(args);
  const command = args[at];
  if (command === undefined || RUNS_NO_COMMANDS.has(command)) return yield* runGit(host, args, options);
  const overrides = yield* commandOverrides(host, args.slice(0, at), options, mayEnterSubmodules(command, args));
  const plain = PRINTS_DIFFS.has(command) ? ["--no-ext-diff", "--no-textconv"] : [];
  return yield* runGit(host, args.toSpliced(at + 1, 0, ...plain), options, overrides);
});

/** `gitOn` the sandbox's host. */
export const tryGit = (args: ReadonlyArray<string>, options: GitOptions): Git<Collected> =>
  Sandbox.use(({ host }) => gitOn(host, args, options));

/** Fails with a `GitError` unless `accepts` takes the exit code, which is `null` after a signal. */
export const git = (
  args: ReadonlyArray<string>,
  options: GitOptions,
  accepts: (code: number | null) => boolean = (code) => code === 0,
): Git<Collected> =>
  Effect.filterOrFail(
    tryGit(args, options),
    ({ code }) => accepts(code),
    ({ stderr, code, signal }) => {
      const reason = stderr.trim() || `it ended with ${signal ?? code}`;
      const message = `git ${args[commandIndex(args)]} failed in ${options.cwd}: ${oneLine(reason, 2000)}`;
      return new GitError({ message, hint: "Fix what git reports, and try again.", reason });
    },
  );

export const gitBytes = (args: ReadonlyArray<string>, options: GitOptions): Git<Buffer> =>
  Effect.map(git(args, options), ({ stdout }) => stdout);

export const gitText = (args: ReadonlyArray<string>, options: GitOptions): Git<string> =>
  Effect.map(gitBytes(args, options), String);

/** For a command that prints one line, such as an object's id. */
export const gitLine = (args: ReadonlyArray<string>, options: GitOptions): Git<string> =>
  Effect.map(gitBytes(args, options), lineOf);

/** For a command with `-z`. Latin-1 keeps every byte, so a name that is not UTF-8 can go back to git as it came. */
export const gitFields = (
  args: ReadonlyArray<string>,
  options: GitOptions,
  encoding: "utf8" | "latin1" = "utf8",
): Git<string[]> => Effect.map(gitBytes(args, options), (bytes) => splitNul(bytes.toString(encoding)));

/** For a question that git answers with a failure where the answer is "none". */
export const gitAnswer = (args: ReadonlyArray<string>, options: GitOptions): Git<string | undefined> =>
  Effect.map(tryGit(args, options), ({ code, stdout }) => (code === 0 ? lineOf(stdout) : undefined));
