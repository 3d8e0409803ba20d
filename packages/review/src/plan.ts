import { mkdir, realpath } from "node:fs/promises";
import { dirname } from "node:path";
import { type Document, InvalidRequest, type RunError, Sandbox } from "@pi-cli-subagent/core";
import { withPublicErrors } from "@pi-cli-subagent/core/internal";
import { GitError, type GitSteps } from "@pi-cli-subagent/git";
import { makeFolders, removeFolder } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import { conventionsAt } from "./change/conventions.ts";
import { readDiff } from "./change/diff.ts";
import { readHunks } from "./change/hunks.ts";
import { hiddenInTree, toPathspecs } from "./change/paths.ts";
import { type Range, resolveRange, type Selection } from "./change/range.ts";
import { openRepository, type Repository } from "./change/repository.ts";
import { addStaged, checkOut, createSnapshot, onSnapshotDisk } from "./change/snapshot.ts";
import { findLfsPointers } from "./change/unreadable.ts";
import { addWorkingTree, stagedOnlyWarning } from "./change/working-tree.ts";
import type { ReviewSubject } from "./subject.ts";
import { reviewTask } from "./task.ts";

export interface ReviewOptions extends Selection {
  readonly cwd: string;
  /** Narrows the change: paths or globs from `cwd`, with `:!` before one to exclude it. */
  readonly paths?: ReadonlyArray<string> | undefined;
  readonly denyRead?: ReadonlyArray<string> | undefined;
  /** Must not exist. It is left behind only when the plan's agents are to read it; the caller then removes it. */
  readonly snapshotDir: string;
}

export interface ReviewPlan {
  readonly subject: ReviewSubject;
  /** The part of a `RunRequest` that every reviewer shares; `null` when there is nothing to review. */
  readonly request: {
    readonly task: string;
    readonly title: string;
    readonly cwd: string;
    readonly conventions: ReadonlyArray<Document>;
    readonly addDirs?: ReadonlyArray<string>;
  } | null;
}

interface ResolvedChange {
  readonly repository: Repository;
  readonly range: Range;
  readonly pathspecs: ReadonlyArray<string>;
  /** From the root. */
  readonly hidden: ReadonlyArray<string>;
}

/** Works out the change and the task for its reviewers. It starts no agent. */
export const planReview = (options: ReviewOptions): Effect.Effect<ReviewPlan, InvalidRequest | RunError, Sandbox> =>
  makePlan(options).pipe(Effect.catchTag("GitError", explainGitError), withPublicErrors);

const makePlan = Effect.fnUntraced(function* (options: ReviewOptions): GitSteps<ReviewPlan, InvalidRequest> {
  const sandbox = yield* Sandbox;
  const policy = yield* sandbox.policy({ cwd: options.cwd, denyRead: options.denyRead });
  const repository = yield* openRepository(policy.cwd);
  const range = yield* resolveRange(repository, options);
  const ends = [range.base, range.tip].map((commit) => commit ?? repository.emptyTree);
  const pathspecs = yield* toPathspecs(options.paths ?? [], repository, policy.cwd, ends);
  const hidden = yield* hiddenInTree(repository.root, policy, options.denyRead ?? []);
  return yield* Effect.acquireUseRelease(
    onSnapshotDisk(async () => {
      makeFolders(dirname(options.snapshotDir));
      await mkdir(options.snapshotDir, { mode: 0o700 });
      return realpath(options.snapshotDir);
    }),
    (folder) => planInSnapshot(folder, { repository, range, pathspecs, hidden }),
    (folder, exit) =>
      Exit.isSuccess(exit) && exit.value.request?.cwd === folder ? Effect.void : Effect.ignore(removeFolder(folder)),
  );
});

const explainGitError = (error: GitError): Effect.Effect<never, GitError | InvalidRequest> => {
  if (error.reason === undefined) return Effect.fail(error);
  const message = `Cannot work out the change: ${error.reason}`;
  // We never fetch, since a repository's settings choose the command that would do it.
  const hint = "A partial clone lacks some files. Fetch them: git fetch --refetch --no-filter";
  return Effect.fail(
    /unable to read (sha1 file of .*\()?[0-9a-f]{40}/.test(message)
      ? new InvalidRequest({ message, hint })
      : new GitError({ message, hint: "Check that `git status` works in this repository." }),
  );
};

const planInSnapshot = Effect.fnUntraced(function* (
  folder: string,
  { repository, range, pathspecs, hidden }: ResolvedChange,
): GitSteps<ReviewPlan, InvalidRequest> {
  const { root, emptyTree } = repository;
  const base = range.base ?? emptyTree;
  const snapshot = yield* createSnapshot(repository, folder, range.tip);
  if (range.after === "index") yield* addStaged(repository, snapshot);
  const skipped = range.after === "working-tree" ? yield* addWorkingTree(repository, snapshot, pathspecs, hidden) : [];
  const { files, patches, leftOut } = yield* readDiff(snapshot, base, pathspecs, hidden);
  // Agents get none of git's variables, so their git works only in a repository that it can find by itself.
  const readsSnapshot = (range.after !== "working-tree" || !repository.isDiscoverable) && files.length > 0;
  const pointers = readsSnapshot ? yield* findLfsPointers(snapshot, files) : [];
  const looksUnchanged = range.after === "working-tree" && files.length + skipped.length + leftOut.length === 0;
  const stagedOnly = looksUnchanged ? yield* stagedOnlyWarning(repository, pathspecs) : undefined;
  const warnings = [...repository.warnings, range.warning, stagedOnly].filter((warning) => warning !== undefined);
  const subject: ReviewSubject = {
    description: range.description,
    root,
    folder: readsSnapshot ? folder : root,
    base: range.base ?? null,
    ...(yield* readHunks(snapshot, { base, tip: range.tip }, files)),
    ...(patches.size === files.length ? { delivery: "diff" } : { delivery: "file-list", quotedFiles: patches.size }),
    files,
    leftOut: [...new Map([...skipped, ...leftOut, ...pointers].map((entry) => [entry.path, entry])).values()],
    hidden,
    ...(warnings.length === 0 ? {} : { warnings }),
  };
  if (files.length === 0) return { subject, request: null };
  if (readsSnapshot) yield* checkOut(snapshot, hidden);
  const paths = files.map(({ path }) => path);
  const request = {
    task: reviewTask(subject, base, patches),
    title: `Review of ${range.description}`,
    cwd: subject.folder,
    conventions: yield* conventionsAt(snapshot, base, paths, hidden),
    // As an added folder the user's tree keeps its guards: it stays read-only, and its secrets stay hidden.
    ...(readsSnapshot ? { addDirs: [root] } : {}),
  };
  return { subject, request };
});
