import type { RunError, Sandbox } from "@pi-cli-subagent/core";
import type { FileError } from "@pi-cli-subagent/system";
import * as Data from "effect/Data";
import type * as Effect from "effect/Effect";

/** git is missing, or a command that had to succeed did not. */
export class GitError extends Data.TaggedError("GitError")<{
  readonly message: string;
  readonly hint: string | null;
  /** What git printed about the failure, if it ran. */
  readonly reason?: string;
}> {}

/** How work on a repository can fail. A `RunError` is a limit that was reached, or a guard that cannot be applied. */
export type GitProblem = GitError | FileError | RunError;

/** What an `Effect.fn` that works on a repository returns. */
export type GitSteps<A, E = never> = Effect.fn.Return<A, GitProblem | E, Sandbox>;

export type Git<A, E = never> = Effect.Effect<A, GitProblem | E, Sandbox>;
