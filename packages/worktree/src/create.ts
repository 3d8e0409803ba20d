import { mkdir } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { InvalidRequest, type Policy, type RunError, Sandbox } from "@pi-cli-subagent/core";
import { withPublicErrors } from "@pi-cli-subagent/core/internal";
import { type GitProblem, type GitSteps, gitAnswer, gitBytes, lineOf, tryGit } from "@pi-cli-subagent/git";
import { refuseInsideSandbox } from "@pi-cli-subagent/sandbox-env/internal";
import { futureRealPath, isWithin, makeFolders, onDisk, oneLine, removeFolder } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { readHead } from "./branch/head.ts";
import { writeTree } from "./capture/record.ts";
import { copyRepository } from "./copy-repository.ts";
import { restoreDotGit } from "./dot-git.ts";
import { makeGitFolders, type SourceRepository, showBase } from "./git-folders.ts";
import { diskTime } from "./left-out/writers.ts";
import { lockWorktree } from "./lock.ts";
import { rawPathFrom, toText } from "./raw-path.ts";
import { NO_STATE, writeState } from "./state.ts";
import { commitTree, inRepository, storeCommit } from "./store.ts";
import { type Layout, layoutIn, type Worktree } from "./worktree.ts";

export interface WorktreeSpec {
  /** A folder of the user's repository. */
  readonly cwd: string;
  /** Where to keep the worktree. It must not exist yet, and must lie outside the repository. */
  readonly folder: string;
  readonly denyRead?: ReadonlyArray<string> | undefined;
  readonly allowRead?: ReadonlyArray<string> | undefined;
}

/** Copies what the user sees now, except secrets and ignored files. Their repository is only read. */
export const createWorktree = (spec: WorktreeSpec): Effect.Effect<Worktree, InvalidRequest | RunError, Sandbox> =>
  withPublicErrors(create(spec));

const create = Effect.fnUntraced(function* (spec: WorktreeSpec): GitSteps<Worktree, InvalidRequest> {
  yield* refuseInsideSandbox;
  const policy = yield* (yield* Sandbox).policy({ cwd: spec.cwd, denyRead: spec.denyRead, allowRead: spec.allowRead });
  const source = yield* findSource(policy);
  const layout = layoutIn(futureRealPath(resolve(spec.folder)));
  if (rawPathFrom(policy.root, layout.folder) !== undefined) {
    return yield* new InvalidRequest({
      message: `The worktree would be at ${layout.folder}, inside the repository ${policy.root}.`,
      hint: "Set XDG_STATE_HOME to a folder outside it.",
    });
  }
  const cover = policy.hidden.find(({ path }) => isWithin(path, layout.folder));
  if (cover) {
    return yield* new InvalidRequest({
      message: `An agent cannot work in ${layout.tree}, because ${cover.path} is hidden from it.`,
      hint: "Deny a narrower path, or set XDG_STATE_HOME to a folder outside it.",
    });
  }
  return yield* Effect.acquireUseRelease(
    onDisk("make the worktree's folder", async () => {
      makeFolders(dirname(layout.folder));
      await mkdir(layout.folder, { mode: 0o700 });
    }),
    () => Effect.scoped(populate(layout, policy, source)),
    (_, exit) => (exit._tag === "Success" ? Effect.void : Effect.ignore(removeFolder(layout.folder))),
  );
});

const findSource = Effect.fnUntraced(function* ({ cwd, root }: Policy): GitSteps<SourceRepository, InvalidRequest> {
  const questions = ["--is-inside-work-tree", "--show-object-format", "--git-common-dir"];
  const answer = yield* tryGit(["rev-parse", ...questions], { cwd });
  const [isInside, objectFormat = "", ...commonDir] = lineOf(answer.stdout).split("\n");
  if (isInside === "true") return { root, objectFormat, commonDir: resolve(cwd, commonDir.join("\n")) };
  const reason = answer.stderr ? ` git says: ${oneLine(answer.stderr, 500)}` : "";
  return yield* new InvalidRequest({
    message: `${cwd} is not in a git working tree, and write mode needs one to tell your files from ignored ones.${reason}`,
    hint: "Run `git init` there, or give --cwd a folder of a repository. No commit is needed.",
  });
});

const populate = Effect.fnUntraced(function* (
  layout: Layout,
  policy: Policy,
  source: SourceRepository,
): Effect.fn.Return<Worktree, InvalidRequest | GitProblem, Sandbox | Scope.Scope> {
  const { root } = source;
  yield* Effect.catchTag(lockWorktree(layout, "run"), "Discarded", Effect.die);
  yield* writeState(layout, NO_STATE);
  yield* makeGitFolders(layout, source);
  yield* copyRepository(layout, policy);
  const [start, startedOn, hooksPath = ""] = yield* Effect.all(
    [writeTree(layout), readHead(root), gitAnswer(["config", "--local", "core.hooksPath"], { cwd: root })],
    { concurrency: 3 },
  );
  const base = yield* baseCommit(layout, root, start, startedOn.commit ?? "");
  const cwd = join(layout.tree, toText(rawPathFrom(root, policy.cwd) ?? ""));
  const worktree: Worktree = { path: layout.tree, cwd, origin: root, base };
  yield* showBase(layout, base);
  yield* restoreDotGit(worktree);
  const hooks = rawPathFrom(root, resolve(root, hooksPath)) || null;
  const unchanged = { base, start, result: start, applied: null, startedOn };
  const periods = [{ writer: "copy", from: 0, to: yield* diskTime(layout) }] as const;
  yield* writeState(layout, { version: 1, writer: "agent", hasRun: false, ...unchanged, periods, leftOut: [], hooks });
  return worktree;
});

/** The user's own commit where that is exactly what they see, or else one on top of it. */
const baseCommit = Effect.fnUntraced(function* (
  layout: Layout,
  root: string,
  tree: string,
  parent: string,
): GitSteps<string> {
  const head = parent ? yield* gitBytes(["cat-file", "commit", parent], inRepository(root)) : undefined;
  if (head?.toString().startsWith(`tree ${tree}\n`)) return yield* storeCommit(layout, head);
  return yield* commitTree(layout, tree, parent, "The files as they were when the task began");
});
