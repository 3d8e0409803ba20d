import { constants } from "node:fs";
import { copyFile, mkdir, readlink, rename, symlink, utimes } from "node:fs/promises";
import { parentsOf } from "@pi-cli-subagent/git";
import { type FileError, lstatIfThere, onDisk, removeTree } from "@pi-cli-subagent/system";
import type * as Effect from "effect/Effect";
import { makeReadable } from "../capture/scan.ts";
import { diskPath, listFiles } from "../raw-path.ts";
import type { Layout } from "../worktree.ts";
import { isWork, type LeftOutFile } from "./find.ts";

const BACKUP_BYTES = 256 * 1024 * 1024;

/** Copies the agent's left-out files, smallest first, since a check such as `make clean test` would destroy them. */
export const backUpLeftOut = (layout: Layout, files: ReadonlyArray<LeftOutFile>): Effect.Effect<void, FileError> =>
  onDisk("copy the agent's ignored files before the check", async () => {
    const work = files.filter((file) => isWork(file) && !file.stats.isDirectory());
    if (work.length === 0) return;
    const draft = `${layout.backup}.new`;
    await removeTree(draft);
    await mkdir(draft);
    let room = BACKUP_BYTES;
    for (const file of work.sort((a, b) => a.stats.size - b.stats.size)) {
      const { path, stats } = file;
      room -= stats.size;
      if (room < 0) break;
      const [from, to] = [diskPath(layout.tree, path), diskPath(draft, path)];
      await mkdir(diskPath(draft, parentsOf(path).at(-1) ?? ""), { recursive: true });
      if (stats.isSymbolicLink()) await symlink(await readlink(from, "buffer"), to);
      else {
        await makeReadable(layout, file);
        await copyFile(from, to, constants.COPYFILE_FICLONE);
        // With a later time, a build tool would take an old product for a fresh one.
        await utimes(to, stats.atimeMs / 1000, stats.mtimeMs / 1000);
      }
    }
    await rename(draft, layout.backup);
  });

/** Moves those copies back, over whatever the check left there and never through a link. It can be repeated. */
export const restoreLeftOut = (layout: Layout): Effect.Effect<void, FileError> =>
  onDisk("put back the agent's ignored files", async () => {
    const { tree, backup } = layout;
    if (!(await lstatIfThere(backup))) return;
    for (const path of await listFiles(backup, "")) {
      for (const folder of parentsOf(path)) {
        const stats = await lstatIfThere(diskPath(tree, folder));
        if (stats?.isDirectory()) await makeReadable(layout, { path: folder, stats });
        else await removeTree(diskPath(tree, folder)).then(() => mkdir(diskPath(tree, folder)));
      }
      await removeTree(diskPath(tree, path));
      await rename(diskPath(backup, path), diskPath(tree, path));
    }
    await removeTree(backup);
  });
