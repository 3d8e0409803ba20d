import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { InvalidRequest, type RunError, type Sandbox } from "@pi-cli-subagent/core";
import { oneLine, shellWord } from "@pi-cli-subagent/core/internal";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import type * as Scope from "effect/Scope";
import { capture } from "../capture.ts";
import { patchOf } from "../change.ts";
import { look, onDisk } from "../files.ts";
import { hold } from "../lock.ts";
import { type RawPath, toText } from "../raw-path.ts";
import { type State, writeState } from "../state.ts";
import { compareTrees, listTree } from "../store.ts";
import { type Layout, layoutOf, type Worktree } from "../worktree.ts";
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

export interface Applied {
  /** The paths that were written or removed. None when the user's tree had the whole change already. */
  readonly files: ReadonlyArray<string>;
}

/** Brings the change into the user's files, all or nothing. It runs no git command in their repository. */
export const applyChange = Effect.fnUntraced(function* (
  worktree: Worktree,
): Effect.fn.Return<Applied, ApplyConflict | InvalidRequest | RunError, Sandbox | Scope.Scope> {
  const { origin } = worktree;
  const layout = layoutOf(worktree);
  const state = yield* capture(worktree, yield* hold(layout, "brief"));
  if (!(yield* onDisk("read your tree", () => look(join(origin, ".git"))))) {
    return yield* new InvalidRequest({
      message: `The repository ${origin} is no longer there.`,
      hint: "Move it back, or pipe `subagent diff` into `git apply` where it is now.",
    });
  }
  yield* undoKilledApply(worktree);
  const sides = yield* sidesOf(layout, state);
  const algorithm = state.start.length === 40 ? "sha1" : "sha256";
  const found = yield* onDisk("read your tree", () => survey(origin, touchedPaths(sides), algorithm));
  const planned = plan(sides, found);

  const conflicts = [...planned.conflicts];
  const steps: Step[] = [];
  const contents = new Map<RawPath, Buffer>();
  for (const step of planned.steps) {
    if (step._tag === "Merge") {
      const merged = yield* mergeFile(layout, origin, step);
      const place = found.get(step.path);
      if (!merged) conflicts.push(step.source);
      else if (merged.isOurs && place?._tag === "File" && place.version.mode === step.mode) continue;
      else contents.set(step.path, merged.content);
    }
    steps.push(step);
  }
  if (conflicts.length > 0) return yield* refuse(worktree, state, [...new Set(conflicts)].sort().map(toText));

  yield* Effect.uninterruptible(
    Effect.andThen(
      steps.length > 0 ? writeSteps(worktree, steps, found, contents) : Effect.void,
      writeState(layout, { ...state, applied: state.result }),
    ),
  );
  return { files: steps.map(({ path }) => toText(path)) };
}, Effect.scoped);

const sidesOf = Effect.fnUntraced(function* (
  layout: Layout,
  { start, applied, result }: State,
): Effect.fn.Return<Sides, RunError, Sandbox> {
  const first = yield* listTree(layout, start);
  const differences = yield* compareTrees(layout, applied ?? start, result);
  return {
    start: first,
    ancestor: applied ? yield* listTree(layout, applied) : first,
    result: yield* listTree(layout, result),
    renames: new Map(differences.flatMap(({ from, path }) => (from === undefined ? [] : [[from, path] as const]))),
  };
});

const SHOWN = 20;

const refuse = Effect.fnUntraced(function* (
  worktree: Worktree,
  { start, applied, result }: State,
  files: ReadonlyArray<string>,
): Effect.fn.Return<never, ApplyConflict, Sandbox> {
  const layout = layoutOf(worktree);
  const copies = `The agent's files are in ${layout.tree}. Discard the run when you are done.`;
  const command = `git -C ${quote(worktree.origin)} apply --reject ${quote(layout.patch)}`;
  const hint = yield* patchOf(layout, applied ?? start, result).pipe(
    Effect.flatMap((patch) => onDisk("save the patch", () => writeFile(layout.patch, patch))),
    Effect.as(`To merge by hand, apply what fits and get the rest in .rej files:\n  ${command}\n${copies}`),
    Effect.orElseSucceed(() => `Merge by hand. ${copies}`),
  );
  const names = files.slice(0, SHOWN).map((file) => oneLine(file, 200));
  const more = files.length > SHOWN ? `, and ${files.length - SHOWN} more` : "";
  const message = `Nothing was applied, because the change conflicts with your tree in: ${names.join(", ")}${more}`;
  return yield* new ApplyConflict({ message, hint, files });
});

const quote = (path: string): string => (/^[\w./-]+$/.test(path) ? path : shellWord(path));
