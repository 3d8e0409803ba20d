import { restoreLinks, toFailure } from "@pi-cli-subagent/core/internal";
import { type Git, type GitSteps, git } from "@pi-cli-subagent/git";
import * as Data from "effect/Data";
import * as Effect from "effect/Effect";
import { restoreDotGit } from "../dot-git.ts";
import { showBase } from "../git-folders.ts";
import { putBack } from "../left-out/set-aside.ts";
import { endPeriod } from "../left-out/writers.ts";
import { type State, writeState } from "../state.ts";
import { commitTree, inStore, listTree, listTrees, treeLister } from "../store.ts";
import { type Layout, layoutOf, type Worktree } from "../worktree.ts";
import { type Captured, type CaptureOptions, classifyFiles } from "./classify.ts";
import { withCaptureDeadline } from "./limits.ts";
import { recordWithinLimit } from "./record.ts";
import { scan } from "./scan.ts";

/** git or the disk failed during a capture. The work is still in the worktree. */
export class CaptureError extends Data.TaggedError("CaptureError")<{
  readonly message: string;
  readonly hint: string;
}> {}

/**
 * Brings the state up to date with the tree, whoever wrote it last and however they ended.
 * The caller holds the lock, so no process of a run is left.
 */
export const capture = (
  worktree: Worktree,
  before: State,
  options: CaptureOptions = {},
): Git<Captured, CaptureError> => {
  const layout = layoutOf(worktree);
  const work = Effect.gen(function* () {
    yield* restoreDotGit(worktree);
    yield* restoreLinks(layout.tree, layout.view);
    let state = before;
    if (state.writer !== "agent") {
      const settled = yield* (state.writer === "setup" ? addSetupToBase : undoCheck)(layout, state);
      state = yield* writeState(layout, yield* endPeriod(layout, settled));
    }
    yield* putBack(layout);
    const captured = yield* classifyFiles(layout, state, options);
    yield* writeState(layout, captured.state);
    return captured;
  });
  return Effect.mapError(withCaptureDeadline(layout, work), (error) =>
    toFailure(error).kind === "spawn-failed"
      ? new CaptureError({
          message: `The change could not be captured. ${error.message}`,
          hint: `The work is kept in ${layout.tree}. If the disk is full, delete the large files there and run \`subagent diff\`, or free it all with \`subagent discard\`.`,
        })
      : error,
  );
};

/** What setup edited joins the base, and what it created is left out for good. */
const addSetupToBase = Effect.fnUntraced(function* (layout: Layout, state: State): GitSteps<State> {
  const original = yield* listTree(layout, state.start);
  const { files, skipped } = yield* scan(layout, new Set(original.keys()), new Set());
  const leftOut = [...skipped.map(({ path }) => path), ...[...files.keys()].filter((path) => !original.has(path))];
  const originals = new Map([...files].filter(([path]) => original.has(path)));
  const tree = yield* recordWithinLimit(layout, state.start, originals);
  const base = tree === state.start ? state.base : yield* commitTree(layout, tree, state.base, "What setup changed");
  yield* showBase(layout, base);
  return { ...state, base, start: tree, result: tree, leftOut };
});

/** A check's writes are not the agent's. Restoring one `.gitignore` can uncover more of them, hence the passes. */
const undoCheck = Effect.fnUntraced(function* (layout: Layout, state: State): GitSteps<State> {
  const known = yield* listTrees(yield* treeLister(layout, state.start), [state.start, state.applied, state.result]);
  const snapshot = Effect.flatMap(scan(layout, new Set(known.keys()), new Set(state.leftOut)), ({ files }) =>
    recordWithinLimit(layout, state.start, files),
  );
  for (let pass = 0; pass < 8 && (yield* snapshot) !== state.result; pass++) {
    yield* git(["read-tree", "--reset", "-u", "--no-recurse-submodules", state.result], inStore(layout));
  }
  return state;
});
