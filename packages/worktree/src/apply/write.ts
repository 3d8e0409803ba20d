import type { Stats } from "node:fs";
import { chmod, chown, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type GitSteps, git, MODE } from "@pi-cli-subagent/git";
import { fileError, onDisk, removeFolder } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { type DiskPath, diskPath, pathsInput, type RawPath } from "../raw-path.ts";
import { inStore } from "../store.ts";
import { layoutOf, type Worktree } from "../worktree.ts";
import type { Step } from "./plan.ts";
import { ApplyError, type Swap, swapAll } from "./swap.ts";
import { stagingFolder } from "./undo.ts";
import type { UserEntry } from "./user-files.ts";

/** Stages every new file in the user's tree first, so that a full disk stops it before anything has changed. */
export const writeSteps = Effect.fnUntraced(function* (
  worktree: Worktree,
  steps: ReadonlyArray<Step>,
  found: ReadonlyMap<RawPath, UserEntry>,
  merged: ReadonlyMap<RawPath, Buffer>,
): GitSteps<void, ApplyError> {
  const { origin } = worktree;
  const layout = layoutOf(worktree);
  const staging = stagingFolder(worktree);
  const [fresh, backups] = [join(staging, "new"), join(staging, "old")];
  const statsAt = (path: RawPath): Stats | undefined => found.get(path)?.file?.stats;
  const clear = Effect.ignore(removeFolder(staging));

  const stage = Effect.gen(function* () {
    yield* onDisk("stage the change", async () => {
      for (const folder of [staging, fresh, backups]) await mkdir(folder, { mode: 0o700 });
      await writeFile(join(staging, ".gitignore"), "*\n");
    });
    const written = steps.filter((step) => step._tag !== "Remove");
    // The store's index holds the result, and its files get the user's umask, not the agent's permissions.
    const input = pathsInput(written.map(({ path }) => path));
    yield* git(["checkout-index", `--prefix=${fresh}/`, "-z", "--stdin"], inStore(layout, { input }));
    yield* onDisk("stage the change", async () => {
      for (const step of written) {
        const [file, content] = [diskPath(fresh, step.path), merged.get(step.path)];
        const old = statsAt(step._tag === "Merge" ? step.source : step.path);
        if (content) await writeFile(file, content);
        if (old?.isFile() && step.mode !== MODE.link) await keepPermissions(file, old, step.mode === MODE.executable);
      }
    });
  });
  yield* Effect.onError(stage, () => clear);

  const swaps = steps.map(
    ({ _tag, path }): Swap => ({
      path,
      expected: statsAt(path),
      staged: _tag === "Remove" ? undefined : diskPath(fresh, path),
    }),
  );
  yield* Effect.tryPromise({
    try: () => swapAll(origin, swaps, backups, layout.undoLog),
    catch: (error) => (error instanceof ApplyError ? error : fileError("apply the change")(error)),
  }).pipe(Effect.tapError((error) => (error instanceof ApplyError && error.needsBackups ? Effect.void : clear)));
  yield* clear;
}, Effect.uninterruptible);

/** A file keeps its owner and permissions, except whether it is executable. */
const keepPermissions = async (file: DiskPath, old: Stats, isExecutable: boolean): Promise<void> => {
  const kept = old.mode & 0o777;
  const toggled = isExecutable ? kept | ((kept & 0o444) >> 2) : kept & 0o666;
  await chown(file, old.uid, old.gid).catch(() => {});
  await chmod(file, Boolean(kept & 0o100) === isExecutable ? kept : toggled);
};
