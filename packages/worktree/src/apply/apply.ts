import { join } from "node:path";
import { InvalidRequest, type RunError, type Sandbox, type Warning } from "@pi-cli-subagent/core";
import { withPublicErrors } from "@pi-cli-subagent/core/internal";
import type { Git, GitProblem, GitSteps } from "@pi-cli-subagent/git";
import { lstatIfThere, onDisk } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { commitToBranch, type NewBranch } from "../branch/commit.ts";
import { branchWarnings } from "../branch/head.ts";
import type { CaptureError } from "../capture/capture.ts";
import { type LeftOut, leftOutField } from "../left-out/find.ts";
import { type ChangeOptions, captureIncluding } from "../left-out/include.ts";
import { lockAndReadState, lockRepository } from "../lock.ts";
import { type RawPath, toText } from "../raw-path.ts";
import { draftState, type State } from "../state.ts";
import { compareTrees, treeLister } from "../store.ts";
import { type Layout, layoutOf, type Worktree } from "../worktree.ts";
import { type ApplyConflict, failWithConflict } from "./conflict.ts";
import { mergeFiles } from "./merge.ts";
import { findNotCheckedOut, repositoriesOf } from "./not-checked-out.ts";
import { planApply, type Sides, type Step, touchedPaths } from "./plan.ts";
import type { ApplyError } from "./swap.ts";
import { undoKilledApply } from "./undo.ts";
import { readUserFiles } from "./user-files.ts";
import { writeSteps } from "./write.ts";

/** An optional field is left out where it would be empty. */
export interface Applied {
  /** The paths that were written or removed. None when the user's tree had the whole change already. */
  readonly files: ReadonlyArray<string>;
  /** Files where the user has rewritten what an earlier apply brought. Their version stays. */
  readonly edited?: ReadonlyArray<string>;
  /** What the agent wrote that was not applied, and stays in the worktree. */
  readonly leftOut?: ReadonlyArray<LeftOut>;
  /** The run has no change to apply. */
  readonly empty?: true;
  /** The branch that was made, whose commit changes `files`. */
  readonly branch?: NewBranch;
  /** What the user should know of this change, such as that its check failed. */
  readonly warnings?: ReadonlyArray<Warning>;
}

export interface ApplyOptions extends ChangeOptions {
  /** Commits the change to this new branch, and leaves the user's files and index alone. */
  readonly branch?: string | undefined;
  /** That commit's message. */
  readonly message?: string | undefined;
}

/** Brings the change into the user's files, all or nothing. Without `branch`, it only reads their `.git`. */
export const applyChange = (
  worktree: Worktree,
  options: ApplyOptions = {},
): Effect.Effect<Applied, ApplyConflict | InvalidRequest | RunError, Sandbox> =>
  withPublicErrors(Effect.scoped(apply(worktree, options)));

const apply = Effect.fnUntraced(function* (
  worktree: Worktree,
  options: ApplyOptions,
): Effect.fn.Return<
  Applied,
  ApplyConflict | ApplyError | CaptureError | InvalidRequest | GitProblem,
  Sandbox | Scope.Scope
> {
  const { origin } = worktree;
  const layout = layoutOf(worktree);
  const { state, leftOut } = yield* captureIncluding(worktree, yield* lockAndReadState(layout, "brief"), options);
  if (!(yield* onDisk("read your tree", () => lstatIfThere(join(origin, ".git"))))) {
    return yield* new InvalidRequest({
      message: `The repository ${origin} is no longer there.`,
      hint: "Move it back, or pipe `subagent diff` into `git apply` where it is now.",
    });
  }
  if (options.branch !== undefined) {
    const message = options.message?.trim() || "Apply an agent's change";
    const { warnings, ...made } = yield* commitToBranch(worktree, state, options.branch, message);
    const empty = state.start === state.result;
    return { ...made, ...leftOutField(leftOut), ...(empty && { empty }), ...(warnings.length > 0 && { warnings }) };
  }
  const warnings = yield* branchWarnings(origin, state);
  const sides = yield* sidesOf(layout, state);
  const paths = touchedPaths(sides);
  // A run that started in a submodule locks that alone. Outer ones come first, so no two applies wait for each other.
  const repositories = yield* repositoriesOf(origin, paths);
  for (const top of repositories) yield* lockRepository(join(origin, toText(top)));
  yield* undoKilledApply(worktree);
  const found = yield* onDisk("read your tree", () => readUserFiles(origin, paths, state.start));
  const absent = yield* findNotCheckedOut(origin, repositories, found, sides.result);
  const planned = planApply(sides, found);

  const conflicts = [...planned.conflicts, ...absent];
  const edited = [...planned.edited];
  const steps: Step[] = [];
  const contents = new Map<RawPath, Buffer>();
  const merges = yield* mergeFiles(layout, origin, planned.steps);
  for (const step of planned.steps) {
    if (step._tag === "Merge") {
      const merged = merges.get(step.path);
      if (merged?.isEdited) edited.push(step.path);
      if (!merged) conflicts.push(step.source);
      else if (merged.isOurs && found.get(step.path)?.file?.version.mode === step.mode) continue;
      else contents.set(step.path, merged.content);
    }
    steps.push(step);
  }
  if (conflicts.length > 0) {
    return yield* failWithConflict(worktree, state, [...new Set(conflicts)].sort().map(toText), absent.map(toText));
  }

  // Drafted first, so that a full disk cannot fail an apply whose files are in place.
  const saveState = yield* draftState(layout, { ...state, applied: state.result });
  yield* Effect.uninterruptible(
    Effect.andThen(steps.length > 0 ? writeSteps(worktree, steps, found, contents) : Effect.void, saveState),
  );
  return {
    files: steps.map(({ path }) => toText(path)),
    ...(edited.length > 0 && { edited: edited.sort().map(toText) }),
    ...leftOutField(leftOut),
    ...(paths.length === 0 && { empty: true }),
    ...(warnings.length > 0 && { warnings }),
  };
});

const sidesOf = Effect.fnUntraced(function* (layout: Layout, { start, applied, result }: State): GitSteps<Sides> {
  const renamesSince = (tree: string): Git<Sides["renames"]> =>
    Effect.map(
      compareTrees(layout, tree, result),
      (changes) => new Map(changes.flatMap(({ from, path }) => (from === undefined ? [] : [[from, path] as const]))),
    );
  const list = yield* treeLister(layout, start);
  const first = yield* list(start);
  const firstRenames = yield* renamesSince(start);
  return {
    start: first,
    ancestor: applied ? yield* list(applied) : first,
    result: yield* list(result),
    renames: applied ? yield* renamesSince(applied) : firstRenames,
    firstRenames,
  };
});
