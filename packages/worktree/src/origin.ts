import { constants } from "node:fs";
import { copyFile, mkdir, readlink, symlink } from "node:fs/promises";
import { join } from "node:path";
import { type InvalidRequest, type Policy, type RunError, Sandbox } from "@pi-cli-subagent/core";
import * as Arr from "effect/Array";
import * as Effect from "effect/Effect";
import { look, onDisk, unlessMissing } from "./files.ts";
import { parentsOf, type RawPath, readPaths, toText, under, within } from "./raw-path.ts";
import { gitIn } from "./store.ts";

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
): Effect.fn.Return<ReadonlyArray<RawPath>, InvalidRequest | RunError, Sandbox> {
  const listed = yield* gitIn(root, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  const secrets = new Set(hidden.map(({ path }) => within(root, path)));
  const paths = [...new Set(readPaths(listed.stdout).map((path) => path.replace(/\/$/, "")))].filter(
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
    if (!(await look(under(root, folder)))?.isDirectory()) return false;
    await mkdir(under(target, folder), { recursive: true });
    return true;
  };
  return async (path) => {
    for (const folder of parentsOf(path)) {
      if (!folders.has(folder)) folders.set(folder, makeFolder(folder));
      if (!(await folders.get(folder))) return "nothing";
    }
    const [from, to] = [under(root, path), under(target, path)];
    const stats = await look(from);
    if (stats?.isDirectory()) {
      await makeFolder(path);
      return (await look(under(root, `${path}/.git`))) ? "repository" : "nothing";
    }
    if (!stats?.isFile() && !stats?.isSymbolicLink()) return "nothing";
    const copied = stats.isFile()
      ? copyFile(from, to, COPY_FLAGS)
      : readlink(from, "buffer").then((link) => symlink(link, to));
    return (await unlessMissing(copied.then((): Kind => "file"))) ?? "nothing";
  };
};
