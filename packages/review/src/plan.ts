import { existsSync } from "node:fs";
import { mkdir, realpath } from "node:fs/promises";
import { dirname, isAbsolute, join } from "node:path";
import { type Document, InvalidRequest, type RunError, Sandbox } from "@pi-cli-subagent/core";
import { withPublicErrors } from "@pi-cli-subagent/core/internal";
import { GitError, type GitSteps } from "@pi-cli-subagent/git";
import { makeFolders, oneLine, removeFolder } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import { withAttempt } from "./change/attempt.ts";
import { conventionsAt } from "./change/conventions.ts";
import { type ReviewedDocument, readDocuments } from "./change/documents.ts";
import { readHunks } from "./change/hunks.ts";
import { mergeBases } from "./change/merge-bases.ts";
import { readMessages } from "./change/messages.ts";
import { hiddenInTree, toPathspecs } from "./change/paths.ts";
import { resolveRange, type Selection, selectors } from "./change/range.ts";
import { type ChangeSpec, readChange } from "./change/read.ts";
import { openRepository } from "./change/repository.ts";
import { checkOut, createSnapshot, onSnapshotDisk } from "./change/snapshot.ts";
import { checkOutSparsely } from "./change/sparse.ts";
import { findLfsPointers } from "./change/unreadable.ts";
import type { ReviewSubject } from "./subject.ts";
import { quoteMaterial, reviewTask } from "./task.ts";

export interface ReviewOptions extends Selection {
  readonly cwd: string;
  /** Narrows the change: paths or globs from `cwd`, with `:!` before one to exclude it. */
  readonly paths?: ReadonlyArray<string> | undefined;
  /** In place of `paths`: git's pathspecs, as an earlier review's subject has them. */
  readonly pathspecs?: ReadonlyArray<string> | undefined;
  /** Plans or designs to judge against the repository. Without a selection or `paths`, no change is reviewed. */
  readonly doc?: ReadonlyArray<string> | undefined;
  readonly denyRead?: ReadonlyArray<string> | undefined;
  /** Must not exist. It is left behind only when the plan's agents are to read it; the caller then removes it. */
  readonly snapshotDir: string;
  /** Lets a large snapshot of staged work hold only what differs from the user's tree. Runs with `snapshotOf` see it whole. */
  readonly sparse?: boolean | undefined;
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
    readonly snapshotOf?: string;
  } | null;
  /** The part of the task that shows what is under review, without what reviewers are to do. */
  readonly material?: string;
}

/** Works out the change and the task for its reviewers. It starts no agent. */
export const planReview = (options: ReviewOptions): Effect.Effect<ReviewPlan, InvalidRequest | RunError, Sandbox> =>
  makePlan(options).pipe(Effect.catchTag("GitError", explainGitError), withPublicErrors);

const makePlan = Effect.fnUntraced(function* (options: ReviewOptions): GitSteps<ReviewPlan, InvalidRequest> {
  const sandbox = yield* Sandbox;
  const policy = yield* sandbox.policy({ cwd: options.cwd, denyRead: options.denyRead });
  const repository = yield* openRepository(policy.cwd);
  const range = yield* resolveRange(repository, options);
  const { attempt, paths = [] } = options;
  const ends = [range.base, attempt?.result ?? range.tip].map((revision) => revision ?? repository.emptyTree);
  const pathspecs =
    options.pathspecs ??
    (yield* toPathspecs(paths, attempt ? withAttempt(repository, attempt) : repository, policy.cwd, ends));
  const hidden = yield* hiddenInTree(repository.root, policy, options.denyRead ?? []);
  const documents = yield* readDocuments(options.doc ?? [], policy, repository.root, hidden);
  const hasDiff = documents.length === 0 || selectors(options).length + paths.length > 0;
  return yield* Effect.acquireUseRelease(
    onSnapshotDisk(async () => {
      makeFolders(dirname(options.snapshotDir));
      await mkdir(options.snapshotDir, { mode: 0o700 });
      return realpath(options.snapshotDir);
    }),
    (folder) =>
      planInSnapshot(folder, { repository, range, attempt, pathspecs, hidden, hasDiff }, documents, options.sparse),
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
  spec: ChangeSpec,
  documents: ReadonlyArray<ReviewedDocument>,
  maySparse = false,
): GitSteps<ReviewPlan, InvalidRequest> {
  const { repository, attempt, hidden } = spec;
  const { root, emptyTree } = repository;
  // An attempt brings its commit with it.
  const tip = attempt ? undefined : spec.range.tip;
  const snapshot = yield* createSnapshot(repository, folder, tip);
  const range = yield* mergeBases(snapshot, spec.range);
  const base = range.base ?? emptyTree;
  const { files, patches, leftOut, warnings, digest } = yield* readChange(snapshot, { ...spec, range });
  const named = documents.map(({ path }) => path);
  const isEmpty = files.length + documents.length === 0;
  // Agents get none of git's variables, so their git works only in a repository that it can find by itself.
  const readsSnapshot = (range.after !== "working-tree" || !repository.isDiscoverable) && !isEmpty;
  const pointers = readsSnapshot && !attempt ? yield* findLfsPointers(snapshot, files) : [];
  const subject: ReviewSubject = {
    description: [...(spec.hasDiff ? [range.description] : []), ...named.map((path) => oneLine(path, 200))].join(", "),
    root,
    folder: readsSnapshot ? folder : root,
    base: range.base ?? null,
    ...(yield* readHunks(snapshot, { base, tip }, files)),
    ...(digest === undefined ? {} : { digest }),
    ...(spec.pathspecs.length === 0 ? {} : { pathspecs: spec.pathspecs }),
    ...(attempt ? { run: attempt.id } : {}),
    ...(named.length === 0 ? {} : { documents: named }),
    ...(patches.size === files.length ? { delivery: "diff" } : { delivery: "file-list", quotedFiles: patches.size }),
    files,
    leftOut: [...new Map([...leftOut, ...pointers].map((entry) => [entry.path, entry])).values()],
    hidden,
    ...(warnings.length === 0 ? {} : { warnings }),
  };
  if (isEmpty) return { subject, request: null };
  const isOverTree = readsSnapshot && repository.isDiscoverable && existsSync(join(root, ".git"));
  if (maySparse && isOverTree && range.after === "index") yield* checkOutSparsely(repository, snapshot, files, hidden);
  else if (readsSnapshot) yield* checkOut(snapshot, hidden);
  const paths = [...files.map(({ path }) => path), ...named.filter((path) => !isAbsolute(path))];
  const messages = yield* readMessages(snapshot, range);
  const material = quoteMaterial(subject, { base, patches, messages, documents, tasks: attempt?.tasks ?? [] });
  const request = {
    task: reviewTask(subject, material),
    title: `Review of ${subject.description}`,
    cwd: subject.folder,
    conventions: yield* conventionsAt(snapshot, base, paths, hidden),
    // As an added folder the user's tree keeps its guards: it stays read-only, and its secrets stay hidden.
    ...(readsSnapshot ? { addDirs: [root] } : {}),
    ...(isOverTree ? { snapshotOf: root } : {}),
  };
  return { subject, request, material };
});
