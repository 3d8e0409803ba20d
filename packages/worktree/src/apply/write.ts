import type { Stats } from "node:fs";
import { chmod, chown, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { RunError, type Sandbox } from "@pi-cli-subagent/core";
import { messageOf } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { onDisk, removeTree } from "../files.ts";
import { nameList, type RawPath, toText, under, writePaths } from "../raw-path.ts";
import { inStore } from "../store.ts";
import { layoutOf, type Worktree } from "../worktree.ts";
import type { Step } from "./plan.ts";
import { EXECUTABLE, type Found, LINK } from "./survey.ts";
import { PartlyUndone, type Swap, swapAll, UndoFailed } from "./swap.ts";
import { stagingOf } from "./undo.ts";

/** Stages every new file in the user's tree first, so that a full disk stops it before anything has changed. */
export const writeSteps = Effect.fnUntraced(function* (
  worktree: Worktree,
  steps: ReadonlyArray<Step>,
  found: ReadonlyMap<RawPath, Found>,
  merged: ReadonlyMap<RawPath, Buffer>,
): Effect.fn.Return<void, RunError, Sandbox> {
  const { origin } = worktree;
  const layout = layoutOf(worktree);
  const staging = stagingOf(worktree);
  const [fresh, backups] = [join(staging, "new"), join(staging, "old")];
  const statsAt = (path: RawPath): Stats | undefined => {
    const place = found.get(path);
    return place?._tag === "File" ? place.stats : undefined;
  };
  const clear = onDisk("clear the staging folder", () => removeTree(staging));

  const stage = Effect.gen(function* () {
    yield* onDisk("stage the change", async () => {
      for (const folder of [staging, fresh, backups]) await mkdir(folder, { mode: 0o700 });
      await writeFile(join(staging, ".gitignore"), "*\n");
    });
    const written = steps.filter((step) => step._tag !== "Remove");
    // The store's index holds the result, and its files get the user's umask, not the agent's permissions.
    yield* inStore(layout, ["checkout-index", `--prefix=${fresh}/`, "-z", "--stdin"], {
      input: writePaths(written.map(({ path }) => path)),
    });
    yield* onDisk("stage the change", async () => {
      for (const step of written) {
        const [file, content] = [under(fresh, step.path), merged.get(step.path)];
        const old = statsAt(step._tag === "Merge" ? step.source : step.path);
        if (content) await writeFile(file, content);
        if (old?.isFile() && step.mode !== LINK) await inherit(file, old, step.mode === EXECUTABLE);
      }
    });
  });
  yield* Effect.onError(stage, () => Effect.ignore(clear));

  const swaps = steps.map(
    ({ _tag, path }): Swap => ({
      path,
      expected: statsAt(path),
      staged: _tag === "Remove" ? undefined : under(fresh, path),
    }),
  );
  yield* Effect.tryPromise({
    try: () => swapAll(origin, swaps, backups, layout.undoLog),
    catch: (error) => ({ error }),
  }).pipe(
    Effect.catch(({ error }) => {
      const message = `Cannot apply the change: ${messageOf(error)}`;
      const fail = (hint: string): Effect.Effect<never, RunError> =>
        Effect.fail(new RunError({ kind: "spawn-failed", message, hint }));
      return error instanceof UndoFailed
        ? fail(
            `Some files were changed. Your earlier ones are in ${backups}, and the next apply or discard puts them back.`,
          )
        : Effect.andThen(Effect.ignore(clear), fail(`${whatRemains(error)} Fix that, and try again.`));
    }),
  );
  yield* Effect.ignore(clear);
}, Effect.uninterruptible);

const whatRemains = (error: unknown): string => {
  if (!(error instanceof PartlyUndone)) return "Nothing was changed.";
  const { files, saved } = error.undone;
  const earlier = saved === undefined ? "" : ` What you had there before is in ${saved}.`;
  return `The change was taken back, except from files that you edited during the apply, which may hold part of it: ${nameList(files.map(toText))}.${earlier}`;
};

/** A file keeps its owner and permissions, but for whether it is executable. */
const inherit = async (file: Buffer, old: Stats, isExecutable: boolean): Promise<void> => {
  const kept = old.mode & 0o777;
  const toggled = isExecutable ? kept | ((kept & 0o444) >> 2) : kept & 0o666;
  await chown(file, old.uid, old.gid).catch(() => {});
  await chmod(file, Boolean(kept & 0o100) === isExecutable ? kept : toggled);
};
