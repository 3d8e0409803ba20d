import { RunError, type Sandbox } from "@pi-cli-subagent/core";
import { messageOf } from "@pi-cli-subagent/core/internal";
import { git } from "@pi-cli-subagent/sandbox-env";
import * as Effect from "effect/Effect";

export type GitOptions = Parameters<typeof git>[1];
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
  Effect.map(gitText(args, options), (text) => text.split("\0").slice(0, -1));

/** For a question that git answers with one line, or with a failure that means "none". */
export const gitAnswer = (args: ReadonlyArray<string>, options: GitOptions): Step<string | undefined> =>
  Effect.map(git(args, options), ({ code, stdout }) => (code === 0 ? stdout.toString("utf8").trim() : undefined));

export const nulList = (items: ReadonlyArray<string>): string => items.map((item) => `${item}\0`).join("");

/** Work on the snapshot's files. It always runs to its end, so that nothing is written after the clean-up. */
export const onDisk = <A>(work: () => Promise<A>): Effect.Effect<A, RunError> =>
  Effect.tryPromise({
    try: work,
    catch: (error) =>
      new RunError({
        kind: "spawn-failed",
        message: `Cannot write the snapshot for the review: ${messageOf(error)}`,
        hint: "Check that the state folder is writable and has space.",
      }),
  }).pipe(Effect.uninterruptible);
