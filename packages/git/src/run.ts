import { type Collected, type Host, type RunError, Sandbox } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import { disarm } from "./disarm.ts";
import { type GitOptions, runGit } from "./spawn.ts";

/** These never convert, compare or merge a file's content, so no configured command can run. */
const INERT = new Set(
  `check-attr check-ignore commit-tree config init ls-tree merge-base mktree pack-objects rev-parse symbolic-ref
  update-ref var version`.split(/\s+/),
);
const DIFFING = new Set(["diff", "diff-files", "diff-index", "diff-tree", "log", "show", "format-patch"]);
const TAKES_VALUE = new Set(["-c", "-C", "--git-dir", "--work-tree", "--namespace"]);

/** Runs git on the host, where no configuration can make it run a repository's code. A non-zero exit is a value. */
export const git = (args: ReadonlyArray<string>, options: GitOptions): Effect.Effect<Collected, RunError, Sandbox> =>
  Sandbox.use(({ host }) => gitOn(host, args, options));

export const gitOn = Effect.fnUntraced(function* (
  host: Host,
  args: ReadonlyArray<string>,
  options: GitOptions,
): Effect.fn.Return<Collected, RunError> {
  let at = 0;
  while (args[at]?.startsWith("-")) at += TAKES_VALUE.has(args[at] ?? "") ? 2 : 1;
  const command = args[at];
  if (command === undefined || INERT.has(command)) return yield* runGit(host, args, options);
  const overrides = yield* disarm(host, args.slice(0, at), options);
  const plain = DIFFING.has(command) ? ["--no-ext-diff", "--no-textconv"] : [];
  return yield* runGit(host, args.toSpliced(at + 1, 0, ...plain), options, overrides);
});
