import { mkdir, realpath } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { InvalidRequest, type Policy, type RunError, Sandbox } from "@pi-cli-subagent/core";
import { refuseInsideSandbox } from "@pi-cli-subagent/sandbox-env/internal";
import { makeFolders, oneLine } from "@pi-cli-subagent/system";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { restoreEntry } from "./capture.ts";
import { onDisk, removeTree, unlessMissing } from "./files.ts";
import { makeGitFolders, type Source, showBase } from "./git-folders.ts";
import { diskTime } from "./left-out/writers.ts";
import { lock } from "./lock.ts";
import { copyRepository } from "./origin.ts";
import { toText, within } from "./raw-path.ts";
import { record } from "./record.ts";
import { VACANT, writeState } from "./state.ts";
import { commitTree, gitIn, lineOf, storeCommit } from "./store.ts";
import { type Layout, layoutIn, type Worktree } from "./worktree.ts";

export interface WorktreeSpec {
  /** A folder of the user's repository. */
  readonly cwd: string;
  /** Where to keep the worktree. It must not exist yet, and must lie outside the repository. */
  readonly folder: string;
  readonly denyRead?: ReadonlyArray<string> | undefined;
}

/** Copies what the user sees now, but for secrets and ignored files. Their repository is only read. */
export const createWorktree = Effect.fnUntraced(function* ({
  cwd,
  folder,
  denyRead,
}: WorktreeSpec): Effect.fn.Return<Worktree, InvalidRequest | RunError, Sandbox> {
  yield* refuseInsideSandbox;
  const policy = yield* (yield* Sandbox).policy({ cwd, denyRead });
  const source = yield* findSource(policy);
  const layout = layoutIn(yield* onDisk("find the worktree's folder", () => realPlace(resolve(folder))));
  if (within(policy.root, layout.folder) !== undefined) {
    return yield* new InvalidRequest({
      message: `The worktree would be at ${layout.folder}, inside the repository ${policy.root}.`,
      hint: "Set XDG_STATE_HOME to a folder outside it.",
    });
  }
  return yield* Effect.acquireUseRelease(
    onDisk("make the worktree's folder", async () => {
      makeFolders(dirname(layout.folder));
      await mkdir(layout.folder, { mode: 0o700 });
    }),
    () => Effect.scoped(fill(layout, policy, source)),
    (_, exit) =>
      exit._tag === "Success" ? Effect.void : Effect.ignore(onDisk("remove it", () => removeTree(layout.folder))),
  );
});

/** The real path of something that may not exist yet. */
const realPlace = async (path: string): Promise<string> => {
  const parent = dirname(path);
  const real = await unlessMissing(realpath(path));
  return real ?? (parent === path ? path : join(await realPlace(parent), path.slice(parent.length)));
};

const findSource = Effect.fnUntraced(function* ({
  cwd,
  root,
}: Policy): Effect.fn.Return<Source, InvalidRequest | RunError, Sandbox> {
  const questions = ["--is-inside-work-tree", "--show-object-format", "--git-common-dir"];
  const answer = yield* gitIn(cwd, ["rev-parse", ...questions], { accepts: () => true });
  const [isInside, objectFormat = "", ...commonDir] = lineOf(answer).split("\n");
  if (isInside === "true") return { root, objectFormat, commonDir: resolve(cwd, commonDir.join("\n")) };
  const reason = answer.stderr ? ` git says: ${oneLine(answer.stderr, 500)}` : "";
  return yield* new InvalidRequest({
    message: `${cwd} is not in a git working tree, and write mode needs one to tell your files from ignored ones.${reason}`,
    hint: "Run `git init` there, or give --cwd a folder of a repository. No commit is needed.",
  });
});

const fill = Effect.fnUntraced(function* (
  layout: Layout,
  policy: Policy,
  source: Source,
): Effect.fn.Return<Worktree, InvalidRequest | RunError, Sandbox | Scope.Scope> {
  const { root } = source;
  yield* Effect.catchTag(lock(layout, "run"), "Discarded", Effect.die);
  yield* writeState(layout, VACANT);
  yield* makeGitFolders(layout, source);
  const start = yield* record(layout, yield* copyRepository(policy, layout.tree));
  const base = yield* baseCommit(layout, root, start);
  const cwd = join(layout.tree, toText(within(root, policy.cwd) ?? ""));
  const worktree: Worktree = { path: layout.tree, cwd, origin: root, base };
  yield* showBase(layout, base);
  yield* restoreEntry(worktree);
  const hooksPath = lineOf(yield* gitIn(root, ["config", "--local", "core.hooksPath"], { accepts: () => true }));
  const hooks = within(root, resolve(root, hooksPath)) || null;
  const unchanged = { base, start, result: start, applied: null };
  const periods = [{ writer: "copy", from: 0, to: yield* diskTime(layout) }] as const;
  yield* writeState(layout, { version: 1, writer: "agent", hasRun: false, ...unchanged, periods, leftOut: [], hooks });
  return worktree;
});

/** The user's own commit where that is exactly what they see, or else one on top of it. */
const baseCommit = Effect.fnUntraced(function* (
  layout: Layout,
  root: string,
  tree: string,
): Effect.fn.Return<string, RunError, Sandbox> {
  const parent = lineOf(yield* gitIn(root, ["rev-parse", "-q", "--verify", "HEAD^{commit}"], { accepts: () => true }));
  const head = parent ? yield* gitIn(root, ["cat-file", "commit", parent]) : undefined;
  if (head && lineOf(head).startsWith(`tree ${tree}\n`)) return yield* storeCommit(layout, head.stdout);
  const at = yield* Clock.currentTimeMillis;
  return yield* commitTree(layout, { tree, parent, subject: "The files as they were when the task began", at });
});
