import type { InvalidRequest, RunError, Sandbox, Warning } from "@pi-cli-subagent/core";
import { withPublicErrors } from "@pi-cli-subagent/core/internal";
import { gitText, parseNumstat } from "@pi-cli-subagent/git";
import * as Effect from "effect/Effect";
import { branchWarnings } from "./branch/head.ts";
import { type Change, type ChangedFile, changedFiles } from "./change.ts";
import { leftOutField } from "./left-out/find.ts";
import { type ChangeOptions, captureIncluding } from "./left-out/include.ts";
import { lockAndReadState } from "./lock.ts";
import { inStore } from "./store.ts";
import { layoutOf, type Worktree } from "./worktree.ts";

export interface ChangeStat extends Pick<Change, "leftOut"> {
  /** The counts are of lines, and `null` for a binary file. */
  readonly files: ReadonlyArray<ChangedFile & Readonly<Record<"additions" | "deletions", number | null>>>;
}

/** The size of the change, captured now, and what `applyChange` would warn of. It makes no patch, so any size will do. */
export const statOf = (
  worktree: Worktree,
  options: ChangeOptions = {},
): Effect.Effect<ChangeStat & { readonly warnings: ReadonlyArray<Warning> }, InvalidRequest | RunError, Sandbox> =>
  Effect.gen(function* () {
    const layout = layoutOf(worktree);
    const { state, leftOut } = yield* captureIncluding(worktree, yield* lockAndReadState(layout, "brief"), options);
    const args = ["diff-tree", "-r", "-z", "-M", "--numstat", state.start, state.result];
    const counts = parseNumstat(yield* gitText(args, inStore(layout)));
    const files = (yield* changedFiles(layout, state)).map((file) => ({
      ...file,
      ...(counts.get(file.path) ?? { additions: null, deletions: null }),
    }));
    // A change can be read after its repository has gone.
    const warnings = yield* Effect.orElseSucceed(branchWarnings(worktree.origin, state), () => []);
    return { files, ...leftOutField(leftOut), warnings };
  }).pipe(Effect.scoped, withPublicErrors);
