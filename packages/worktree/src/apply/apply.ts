import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { InvalidRequest, type RunError, type Sandbox } from "@pi-cli-subagent/core";
import { shellWord } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import type * as Scope from "effect/Scope";
import { patchOf } from "../change.ts";
import { look, onDisk } from "../files.ts";
import { type LeftOut, summarize } from "../left-out/find.ts";
import { type ChangeOptions, captureIncluding } from "../left-out/include.ts";
import { hold, lockRepository } from "../lock.ts";
import { nameList, type RawPath, toText } from "../raw-path.ts";
import { draftState, type State } from "../state.ts";
import { compareTrees, type Git, listTree } from "../store.ts";
import { type Layout, layoutOf, type Worktree } from "../worktree.ts";
import { findNotCheckedOut, repositoriesOf } from "./absent.ts";
import { mergeFile } from "./merge.ts";
import { plan, type Sides, type Step, touchedPaths } from "./plan.ts";
import { survey } from "./survey.ts";
import { undoKilledApply } from "./undo.ts";
import { writeSteps } from "./write.ts";

/** Nothing was changed. `hint` says how to merge by hand. */
export class ApplyConflict extends Schema.TaggedError<ApplyConflict>()("ApplyConflict", {
  message: Schema.String,
  hint: Schema.String,
  files: Schema.Array(Schema.String),
}) {}

/** Each optional field is there only when it has something to say. */
export interface Applied {
  /** The paths that were written or removed. None when the user's tree had the whole change already. */
  readonly files: ReadonlyArray<string>;
  /** Files where the user has rewritten what an earlier apply brought. Their version stays. */
  readonly edited?: ReadonlyArray<string>;
  /** What the agent wrote that was not applied, and stays in the worktree. */
  readonly leftOut?: ReadonlyArray<LeftOut>;
  /** The run has no change to apply. */
  readonly empty?: true;
}

/** Brings the change into the user's files, all or nothing. It only reads their `.git`. */
export const applyChange = Effect.fnUntraced(function* (
  worktree: Worktree,
  options: ChangeOptions = {},
): Effect.fn.Return<Applied, ApplyConflict | InvalidRequest | RunError, Sandbox | Scope.Scope> {
  const { origin } = worktree;
  const layout = layoutOf(worktree);
  const { state, leftOut } = yield* captureIncluding(worktree, yield* hold(layout, "brief"), options);
  if (!(yield* onDisk("read your tree", () => look(join(origin, ".git"))))) {
    return yield* new InvalidRequest({
      message: `The repository ${origin} is no longer there.`,
      hint: "Move it back, or pipe `subagent diff` into `git apply` where it is now.",
    });
  }
  const sides = yield* sidesOf(layout, state);
  const paths = touchedPaths(sides);
  // A run that started in a submodule locks that alone. Outer ones come first, so no two applies wait for each other.
  const repositories = yield* repositoriesOf(origin, paths);
  for (const top of repositories) yield* lockRepository(join(origin, toText(top)));
  yield* undoKilledApply(worktree);
  const found = yield* onDisk("read your tree", () => survey(origin, paths, state.start));
  const absent = yield* findNotCheckedOut(origin, repositories, found, sides.result);
  const planned = plan(sides, found);

  const conflicts = [...planned.conflicts, ...absent];
  const edited = [...planned.edited];
  const steps: Step[] = [];
  const contents = new Map<RawPath, Buffer>();
  for (const step of planned.steps) {
    if (step._tag === "Merge") {
      const merged = yield* mergeFile(layout, origin, step);
      const place = found.get(step.path);
      if (merged?.isEdited) edited.push(step.path);
      if (!merged) conflicts.push(step.source);
      else if (merged.isOurs && place?._tag === "File" && place.version.mode === step.mode) continue;
      else contents.set(step.path, merged.content);
    }
    steps.push(step);
  }
  if (conflicts.length > 0) {
    return yield* refuse(worktree, state, [...new Set(conflicts)].sort().map(toText), absent.map(toText));
  }

  // Drafted first, so that a full disk cannot fail an apply whose files are in place.
  const saveState = yield* draftState(layout, { ...state, applied: state.result });
  yield* Effect.uninterruptible(
    Effect.andThen(steps.length > 0 ? writeSteps(worktree, steps, found, contents) : Effect.void, saveState),
  );
  return {
    files: steps.map(({ path }) => toText(path)),
    ...(edited.length > 0 && { edited: edited.sort().map(toText) }),
    ...(leftOut.length > 0 && { leftOut: summarize(leftOut) }),
    ...(paths.length === 0 && { empty: true }),
  };
}, Effect.scoped);

const sidesOf = Effect.fnUntraced(function* (
  layout: Layout,
  { start, applied, result }: State,
): Effect.fn.Return<Sides, RunError, Sandbox> {
  const renamesSince = (tree: string): Git<Sides["renames"]> =>
    Effect.map(
      compareTrees(layout, tree, result),
      (changes) => new Map(changes.flatMap(({ from, path }) => (from === undefined ? [] : [[from, path] as const]))),
    );
  const first = yield* listTree(layout, start);
  const firstRenames = yield* renamesSince(start);
  return {
    start: first,
    ancestor: applied ? yield* listTree(layout, applied) : first,
    result: yield* listTree(layout, result),
    renames: applied ? yield* renamesSince(applied) : firstRenames,
    firstRenames,
  };
});

const refuse = Effect.fnUntraced(function* (
  worktree: Worktree,
  { start, applied, result }: State,
  files: ReadonlyArray<string>,
  absent: ReadonlyArray<string>,
): Effect.fn.Return<never, ApplyConflict, Sandbox> {
  const layout = layoutOf(worktree);
  const copies = `The agent's files are in ${layout.tree}. Discard the run when you are done.`;
  const command = `git -C ${quote(worktree.origin)} apply --reject ${quote(layout.patch)}`;
  const hint = yield* patchOf(layout, applied ?? start, result).pipe(
    Effect.flatMap((patch) => onDisk("save the patch", () => writeFile(layout.patch, patch))),
    Effect.as(`To merge by hand, apply what fits and get the rest in .rej files:\n  ${command}\n${copies}`),
    Effect.orElseSucceed(() => `Merge by hand. ${copies}`),
  );
  const message = `Nothing was applied, because the change conflicts with your tree in: ${nameList(files)}`;
  const checkOut = `git tracks something at ${nameList(absent)} that is not checked out here, so the agent never saw it. Check it out first, with \`git sparse-checkout add\` or \`git submodule update --init\`.\n`;
  return yield* new ApplyConflict({ message, hint: (absent.length > 0 ? checkOut : "") + hint, files });
});

const quote = (path: string): string => (/^[\w./-]+$/.test(path) ? path : shellWord(path));
