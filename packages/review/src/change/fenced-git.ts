import { type Collected, collect, type InvalidRequest, type RunError, Sandbox } from "@pi-cli-subagent/core";
import type { GitOptions } from "@pi-cli-subagent/git";
import { gitCommand } from "@pi-cli-subagent/git";
import { confine } from "@pi-cli-subagent/sandbox-env";
import * as Effect from "effect/Effect";

export interface FencedGitOptions extends GitOptions {
  /** The one folder that git and its filters may write to. */
  readonly writable: string;
  readonly denyRead: ReadonlyArray<string> | undefined;
}

/** Runs git with its filters on. They may run a repository's code, so this fails where there is no offline fence. */
export const fencedGit = Effect.fnUntraced(function* (
  args: ReadonlyArray<string>,
  { cwd, env, input, maxBytes, writable, denyRead }: FencedGitOptions,
): Effect.fn.Return<Collected, InvalidRequest | RunError, Sandbox> {
  const { host } = yield* Sandbox;
  const command = { program: "git", ...gitCommand(host, args, env), access: { writable: [writable] } };
  const started = confine({ ...command, cwd, denyRead, fence: "offline" });
  return yield* Effect.scoped(Effect.flatMap(started, (child) => collect(child, input, maxBytes)));
});
