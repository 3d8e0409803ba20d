import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type InvalidRequest, RunError, type Sandbox, type Workspace } from "@pi-cli-subagent/core";
import { toFailure, withPublicErrors } from "@pi-cli-subagent/core/internal";
import { type Git, type GitSteps, gitBytes } from "@pi-cli-subagent/git";
import { onDisk } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { type LeftOut, leftOutField } from "./left-out/find.ts";
import { type ChangeOptions, captureIncluding } from "./left-out/include.ts";
import { lockAndReadState } from "./lock.ts";
import { toText } from "./raw-path.ts";
import { runsLater } from "./runs-later.ts";
import type { State } from "./state.ts";
import { compareTrees, inStore } from "./store.ts";
import { type Layout, layoutOf, type Worktree } from "./worktree.ts";

export type ChangedFile = Workspace["files"][number] & {
  /** Why a tool would run or obey this file by itself, such as "git hook" or "CI". */
  readonly runsLater: string | null;
};

export interface Change {
  /** Those that run later come first, here and in the patch. */
  readonly files: ReadonlyArray<ChangedFile>;
  /** For `git apply`. It holds the agent's bytes, so take out control characters for a terminal. */
  readonly patch: Uint8Array;
  /** What the agent wrote that is in neither, if anything. */
  readonly leftOut?: ReadonlyArray<LeftOut>;
}

/** Everything that has changed since the agent first started, captured now. */
export const changeOf = (
  worktree: Worktree,
  options: ChangeOptions = {},
): Effect.Effect<Change, InvalidRequest | RunError, Sandbox> =>
  Effect.gen(function* () {
    const layout = layoutOf(worktree);
    const { state, leftOut } = yield* captureIncluding(worktree, yield* lockAndReadState(layout, "brief"), options);
    const files = yield* changedFiles(layout, state);
    const first = files.filter((file) => file.runsLater !== null).map(({ path }) => path);
    const patch = yield* patchOf(layout, state.start, state.result, first);
    return { files, patch, ...leftOutField(leftOut) };
  }).pipe(Effect.scoped, withPublicErrors);

/** A change as git objects, which stay as they are whatever happens in the worktree afterwards. */
export interface CapturedChange extends Pick<Change, "leftOut"> {
  readonly gitDir: string;
  /** The commit that the agent started from. */
  readonly start: string;
  /** The tree that it made. */
  readonly result: string;
  readonly isEmpty: boolean;
  /** Each changed file, and for a moved one its old path too. */
  readonly paths: ReadonlyArray<string>;
}

/** The same change as `changeOf` gives, captured now. */
export const captureChange = (worktree: Worktree): Effect.Effect<CapturedChange, InvalidRequest | RunError, Sandbox> =>
  Effect.gen(function* () {
    const layout = layoutOf(worktree);
    const { state, leftOut } = yield* captureIncluding(worktree, yield* lockAndReadState(layout, "brief"), {});
    const { base, start, result } = state;
    const paths = (yield* changedFiles(layout, state)).flatMap(({ path, from }) => (from ? [path, from] : [path]));
    return { gitDir: layout.store, start: base, result, paths, isEmpty: start === result, ...leftOutField(leftOut) };
  }).pipe(Effect.scoped, withPublicErrors);

export const changedFiles = (layout: Layout, { start, result, hooks }: State): Git<ReadonlyArray<ChangedFile>> =>
  Effect.map(compareTrees(layout, start, result), (differences) =>
    differences
      .map(({ path, change, from }) => ({
        path: toText(path),
        change,
        ...(from === undefined ? {} : { from: toText(from) }),
        runsLater: runsLater(path, hooks) ?? (from === undefined ? null : runsLater(from, hooks)),
      }))
      .sort((a, b) => Number(a.runsLater === null) - Number(b.runsLater === null)),
  );

export const patchOf = Effect.fnUntraced(function* (
  layout: Layout,
  before: string,
  after: string,
  first: ReadonlyArray<string> = [],
): GitSteps<Uint8Array> {
  const patterns = first.map((path) => path.replace(/[\\*?[#]/g, "\\$&").replace(/[\n\ufffd]/g, "*"));
  const order = join(layout.scratch, "order");
  yield* onDisk("order the patch", async () => {
    await mkdir(layout.scratch, { recursive: true });
    await writeFile(order, patterns.map((pattern) => `${pattern}\n`).join(""));
  });
  const args = ["diff-tree", "-r", "-M", "-p", "--binary", "--no-ext-diff", "--no-textconv", `-O${order}`];
  const hint = `Read the change with \`git status\` and \`git diff\` in ${layout.tree}.`;
  return yield* Effect.mapError(gitBytes([...args, before, after], inStore(layout)), (error) =>
    toFailure(error).kind === "output-limit" ? new RunError({ ...toFailure(error), hint }) : error,
  );
});
