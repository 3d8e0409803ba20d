import { versionOf } from "../file-version.ts";
import { diskPath } from "../raw-path.ts";
import type { Layout } from "../worktree.ts";
import type { LeftOutFile } from "./find.ts";

/**
 * The ignored files that hold exactly what the agent deleted, one for each. As with `git mv`, they stay in the change:
 * otherwise it would delete the user's file and put nothing in its place. `lost` has the size of each deleted blob.
 */
export const findMoved = async (
  layout: Layout,
  files: ReadonlyArray<LeftOutFile>,
  lost: ReadonlyMap<string, number>,
): Promise<ReadonlyArray<LeftOutFile>> => {
  const sizes = new Set(lost.values());
  const [anyId = ""] = lost.keys();
  const moved = new Map<string, LeftOutFile>();
  for (const file of files) {
    const { path, stats, reason } = file;
    if (reason === "name" || stats.isDirectory() || stats.size === 0 || !sizes.has(stats.size)) continue;
    const version = await versionOf(diskPath(layout.tree, path), stats, anyId).catch(() => undefined);
    if (!version || !lost.has(version.id)) continue;
    if ((moved.get(version.id)?.reason ?? "build-output") === "build-output") moved.set(version.id, file);
  }
  return [...moved.values()];
};
