import type { DispatchOptions, Outcome, Registry, RunRequest } from "@pi-cli-subagent/core";
import { InvalidRequest, Sandbox } from "@pi-cli-subagent/core";
import { checkRun, runAlone } from "@pi-cli-subagent/core/internal";
import { resolveUserPath } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { Worktree } from "../worktree.ts";
import { checkRetries } from "./retry.ts";
import { changeWorktree, movedTo } from "./steps.ts";

export interface ImplementOptions extends DispatchOptions {
  /** A command line to run first, with the network. It is skipped once an agent has run in this worktree. */
  readonly setup?: string | undefined;
  /** A command line to run after an agent that succeeded, with no network. */
  readonly check?: string | undefined;
  /** How many times a red check's output goes back to the agent. Default: 0. */
  readonly retries?: number | undefined;
}

/** Setup, the agent, capture and the check, under one deadline. Like `dispatch`, it fails only for a wrong call. */
export const implement: (
  request: RunRequest,
  worktree: Worktree,
  options?: ImplementOptions,
) => Effect.Effect<Outcome, InvalidRequest, Sandbox | Registry> = Effect.fnUntraced(function* (
  request,
  worktree,
  given = {},
) {
  const { setup, check, retries, ...options } = given;
  yield* Effect.all([checkCommand("setup", setup), checkCommand("check", check), checkRetries(check, retries)]);
  // The caller named these from their own folder, where an ignored log to attach still exists.
  const { home } = (yield* Sandbox).host;
  const anchor = (path: string): string => resolveUserPath(home, request.cwd, path);
  const inOrigin = {
    ...request,
    cwd: worktree.origin,
    attach: request.attach?.map((item) => (typeof item === "string" ? anchor(item) : item)),
    addDirs: request.addDirs?.map(anchor),
    denyRead: request.denyRead?.map(anchor),
    allowRead: request.allowRead?.map(anchor),
    hideEnvFilesIn: request.hideEnvFilesIn?.map(anchor),
  };
  const checked = movedTo(worktree, yield* checkRun(inOrigin, options.format, "write"));
  return yield* runAlone(checked, options, (run) => changeWorktree(run, checked, { worktree, setup, check, retries }));
});

const checkCommand = (name: string, line: string | undefined): Effect.Effect<void, InvalidRequest> => {
  if (line === undefined || (line.trim() && !line.includes("\0"))) return Effect.void;
  const message = `The ${name} command is empty, or holds a NUL character.`;
  return Effect.fail(new InvalidRequest({ message, hint: `Give --${name} a command line, or leave it out.` }));
};
