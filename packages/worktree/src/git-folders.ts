import { appendFile, copyFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { RunError, Sandbox } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import { onDisk, unlessMissing } from "./files.ts";
import { type Git, gitIn, inStore } from "./store.ts";
import type { Layout } from "./worktree.ts";

/** This file outranks every `.gitattributes`, so no filter or conversion runs and no text can pose as binary. */
const ATTRIBUTES = "* -text -filter -ident -working-tree-encoding !eol !diff !merge\n";

/** Over whatever the user's own configuration says. */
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

export interface Source {
  readonly root: string;
  readonly commonDir: string;
  readonly objectFormat: string;
}

/** Makes our store, and the git folder through which the agent sees it along with the user's history. */
export const makeGitFolders = Effect.fnUntraced(function* (
  layout: Layout,
  { root, commonDir, objectFormat }: Source,
): Effect.fn.Return<void, RunError, Sandbox> {
  const { store, view, tree } = layout;
  const write = (work: () => Promise<unknown>): Git<unknown> => onDisk("make the worktree's git folder", work);
  yield* write(() => Promise.all([mkdir(tree), mkdir(join(view, "refs"), { recursive: true })]));
  yield* inStore(layout, ["init", "-q", "--template=", `--object-format=${objectFormat}`], {
    env: { GIT_DEFAULT_REF_FORMAT: "files" },
  });
  const format = "--format=%(objectname) %(refname)";
  const refs = yield* gitIn(root, ["for-each-ref", format, "refs/heads", "refs/remotes", "refs/tags"]);
  yield* write(async () => {
    await appendFile(join(store, "config"), CONFIG);
    await copyFile(join(store, "config"), join(view, "config"));
    const excluded = (await unlessMissing(readFile(join(commonDir, "info", "exclude")))) ?? "";
    for (const folder of [store, view]) {
      await mkdir(join(folder, "info"), { recursive: true });
      await writeFile(join(folder, "info", "attributes"), ATTRIBUTES);
      await writeFile(join(folder, "info", "exclude"), excluded);
    }
    await mkdir(join(view, "objects", "info"), { recursive: true });
    const alternates = [join(store, "objects"), join(commonDir, "objects")].map((path) => `${JSON.stringify(path)}\n`);
    await writeFile(join(view, "objects", "info", "alternates"), alternates.join(""));
    await writeFile(join(view, "packed-refs"), refs.stdout);
    await unlessMissing(copyFile(join(commonDir, "shallow"), join(view, "shallow")));
  });
});

/** Makes `git status` and `git diff` in the worktree start from `base`, which the store's index must hold. */
export const showBase = (layout: Layout, base: string): Git<void> =>
  onDisk("update the worktree's git folder", async () => {
    await writeFile(join(layout.view, "HEAD"), `${base}\n`);
    await unlessMissing(copyFile(join(layout.store, "index"), join(layout.view, "index")));
  });

/** Once the user's repository has dropped commits that the worktree borrows, its log starts at `base`. */
export const mendHistory = Effect.fnUntraced(function* (
  layout: Layout,
  base: string,
): Effect.fn.Return<void, RunError, Sandbox> {
  const log = yield* inStore(layout, ["rev-list", "--quiet", "--max-count=1000", "HEAD", "--all"], {
    env: { GIT_DIR: layout.view },
    accepts: () => true,
  });
  if (log.code === 0) return;
  yield* onDisk("update the worktree's git folder", async () => {
    await writeFile(join(layout.view, "shallow"), `${base}\n`);
    await writeFile(join(layout.view, "packed-refs"), "");
  });
});
