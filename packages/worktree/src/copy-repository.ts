import { constants } from "node:fs";
import { copyFile, mkdir, readlink, symlink } from "node:fs/promises";
import { join } from "node:path";
import { type InvalidRequest, type Policy, Sandbox } from "@pi-cli-subagent/core";
import { type GitSteps, gitFields, parentsOf } from "@pi-cli-subagent/git";
import { lstatIfThere, onDisk, unlessMissing } from "@pi-cli-subagent/system";
import * as Arr from "effect/Array";
import * as Effect from "effect/Effect";
import { diskPath, type RawPath, rawPathFrom, toText } from "./raw-path.ts";
import { inRepository } from "./store.ts";

const BATCH = 64;
/** Without EXCL, libuv truncates each new file, which makes ext4 flush it on close. */
const COPY_FLAGS = constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL;

/**
 * Copies a repository's tracked and untracked files byte for byte, so that no filter has to run, and lists them.
 * A submodule or another repository inside it becomes ordinary files.
 */
export const copyRepository = Effect.fnUntraced(function* (
  { root, hidden }: Pick<Policy, "root" | "hidden">,
  target: string,
): GitSteps<ReadonlyArray<RawPath>, InvalidRequest> {
  const list = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  const listed = yield* gitFields(list, inRepository(root), "latin1");
  const secrets = new Set(hidden.map(({ path }) => rawPathFrom(root, path)));
  const paths = [...new Set(listed.map((path) => path.replace(/\/$/, "")))].filter(
    (path) => ![...parentsOf(path), path].some((part) => secrets.has(part)),
  );

  const copy = copier(root, target);
  const found: Record<Kind, RawPath[]> = { file: [], repository: [], nothing: [] };
  for (const batch of Arr.chunksOf(paths, BATCH)) {
    const copies = batch.map(async (path) => void found[await copy(path)].push(path));
    yield* onDisk("copy your files", () => Promise.allSettled(copies).then(() => Promise.all(copies)));
  }

  const sandbox = yield* Sandbox;
  for (const path of found.repository) {
    const cwd = join(root, toText(path));
    const inner = yield* sandbox.policy({ cwd });
    if (inner.root !== cwd) continue;
    const files = yield* copyRepository(
      { root: cwd, hidden: [...hidden, ...inner.hidden] },
      join(target, toText(path)),
    );
    for (const file of files) found.file.push(`${path}/${file}`);
  }
  return found.file;
});

type Kind = "file" | "repository" | "nothing";

const copier = (root: string, target: string): ((path: RawPath) => Promise<Kind>) => {
  const folders = new Map<RawPath, Promise<boolean>>();
  // The index can still list files in a folder that has become a link, perhaps to a secret.
  const makeFolder = async (folder: RawPath): Promise<boolean> => {
    if (!(await lstatIfThere(diskPath(root, folder)))?.isDirectory()) return false;
    await mkdir(diskPath(target, folder), { recursive: true });
    return true;
  };
  return async (path) => {
    for (const folder of parentsOf(path)) {
      if (!folders.has(folder)) folders.set(folder, makeFolder(folder));
      if (!(await folders.get(folder))) return "nothing";
    }
    const [from, to] = [diskPath(root, path), diskPath(target, path)];
    const stats = await lstatIfThere(from);
    if (stats?.isDirectory()) {
      await makeFolder(path);
      return (await lstatIfThere(diskPath(root, `${path}/.git`))) ? "repository" : "nothing";
    }
    if (!stats?.isFile() && !stats?.isSymbolicLink()) return "nothing";
    const copied = stats.isFile()
      ? copyFile(from, to, COPY_FLAGS)
      : readlink(from, "buffer").then((link) => symlink(link, to));
    return (await unlessMissing(copied.then((): Kind => "file"))) ?? "nothing";
  };
};
