import { copyFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createShadow, type Git, type GitSteps, gitBytes, tryGit, writeShadowFiles } from "@pi-cli-subagent/git";
import { onDisk, unlessMissing } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { inRepository, inStore } from "./store.ts";
import type { Layout } from "./worktree.ts";

/** These outrank the user's own configuration. */
const CONFIG = `[core]
	autocrlf = false
	fsmonitor = false
	ignoreStat = false
	checkStat = default
	trustctime = true
	sparseCheckout = false
	splitIndex = false
	untrackedCache = false
	protectHFS = true
	protectNTFS = true
	looseCompression = 1
[gc]
	auto = 0
`;

export interface SourceRepository {
  readonly root: string;
  readonly commonDir: string;
  readonly objectFormat: string;
}

/** Makes our store, and the git folder through which the agent sees it along with the user's history. */
export const makeGitFolders = Effect.fnUntraced(function* (
  layout: Layout,
  { root, commonDir, objectFormat }: SourceRepository,
): GitSteps<void> {
  const { store, view, tree } = layout;
  const what = "make the worktree's git folder";
  const exclude = yield* onDisk(what, async () => {
    for (const folder of [tree, view]) await mkdir(folder);
    return (await unlessMissing(readFile(join(commonDir, "info", "exclude")))) ?? "";
  });
  yield* createShadow(store, inStore(layout), { objectFormat, config: CONFIG, exclude });
  const format = "--format=%(objectname) %(refname)";
  yield* writeShadowFiles(view, {
    config: yield* onDisk(what, () => readFile(join(store, "config"))),
    exclude,
    alternates: [store, commonDir].map((folder) => JSON.stringify(join(folder, "objects"))),
    shallow: join(commonDir, "shallow"),
    refs: yield* gitBytes(["for-each-ref", format, "refs/heads", "refs/remotes", "refs/tags"], inRepository(root)),
  });
});

/** Makes `git status` and `git diff` in the worktree start from `base`, which the store's index must hold. */
export const showBase = (layout: Layout, base: string): Git<void> =>
  onDisk("update the worktree's git folder", async () => {
    await writeFile(join(layout.view, "HEAD"), `${base}\n`);
    await unlessMissing(copyFile(join(layout.store, "index"), join(layout.view, "index")));
  });

/** If the user's repository has dropped commits that the worktree borrows, makes the worktree's log start at `base`. */
export const repairHistory = Effect.fnUntraced(function* (layout: Layout, base: string): GitSteps<void> {
  const inView = inStore(layout, { env: { GIT_DIR: layout.view } });
  const log = yield* tryGit(["rev-list", "--quiet", "--max-count=1000", "HEAD", "--all"], inView);
  if (log.code === 0) return;
  yield* onDisk("update the worktree's git folder", async () => {
    await writeFile(join(layout.view, "shallow"), `${base}\n`);
    await writeFile(join(layout.view, "packed-refs"), "");
  });
});
