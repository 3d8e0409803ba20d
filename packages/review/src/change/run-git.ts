import { RunError, type Sandbox } from "@pi-cli-subagent/core";
import { type GitOptions, git, splitNul } from "@pi-cli-subagent/git";
import * as Effect from "effect/Effect";

export type Step<A, E = never> = Effect.Effect<A, RunError | E, Sandbox>;

/** The output of a git command that has to succeed. */
export const gitBytes = (args: ReadonlyArray<string>, options: GitOptions): Step<Buffer> =>
  Effect.flatMap(git(args, options), ({ code, stdout, stderr }) =>
    code === 0
      ? Effect.succeed(stdout)
      : Effect.fail(
          new RunError({
            kind: "spawn-failed",
            message: `Cannot work out the change: ${stderr.trim() || `git ended with ${code}`}`,
            hint: "Check that `git status` works in this repository.",
          }),
        ),
  );

export const gitText = (args: ReadonlyArray<string>, options: GitOptions): Step<string> =>
  Effect.map(gitBytes(args, options), (bytes) => bytes.toString("utf8"));

/** For a command with `-z`. */
export const gitFields = (args: ReadonlyArray<string>, options: GitOptions): Step<string[]> =>
  Effect.map(gitText(args, options), splitNul);

/** For a question that git answers with one line, or with a failure that means "none". */
export const gitAnswer = (args: ReadonlyArray<string>, options: GitOptions): Step<string | undefined> =>
  Effect.map(git(args, options), ({ code, stdout }) => (code === 0 ? stdout.toString("utf8").trim() : undefined));
