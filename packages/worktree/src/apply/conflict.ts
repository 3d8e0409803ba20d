import { writeFile } from "node:fs/promises";
import type { Sandbox } from "@pi-cli-subagent/core";
import { isPlainPath, onDisk, shellWord } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { patchOf } from "../change.ts";
import { nameList } from "../raw-path.ts";
import type { State } from "../state.ts";
import { layoutOf, type Worktree } from "../worktree.ts";

/** Nothing was changed. `hint` says how to merge by hand. */
export class ApplyConflict extends Schema.TaggedError<ApplyConflict>()("ApplyConflict", {
  message: Schema.String,
  hint: Schema.String,
  files: Schema.Array(Schema.String),
}) {}

/** Saves the change as a patch, and fails with the way to merge it by hand. */
export const failWithConflict = Effect.fnUntraced(function* (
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

const quote = (path: string): string => (isPlainPath(path) ? path : shellWord(path));
