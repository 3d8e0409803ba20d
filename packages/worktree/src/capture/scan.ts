import { lstatSync, readdirSync, type Stats } from "node:fs";
import { chmod, lstat, unlink } from "node:fs/promises";
import { setImmediate } from "node:timers/promises";
import { foldersOf, type Git, type GitSteps, git, splitNul, withParents } from "@pi-cli-subagent/git";
import { onDisk } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { diskPath, pathsInput, type RawPath } from "../raw-path.ts";
import { inStore } from "../store.ts";
import type { Layout } from "../worktree.ts";

export interface Entry {
  readonly path: RawPath;
  readonly stats: Stats;
}

export interface Skipped extends Entry {
  readonly reason: "ignored" | "setup" | "name";
}

/** What is kept of each file's `Stats`, which are ten times as large. */
export type FileStats = Pick<Stats, "mode" | "size">;

export interface Scan {
  readonly files: ReadonlyMap<RawPath, FileStats>;
  /** The folders that were entered, outermost first, without the top. A new one held none of the original files. */
  readonly folders: ReadonlyArray<Entry & { readonly isNew: boolean }>;
  /** Without what lies inside a skipped folder. */
  readonly skipped: ReadonlyArray<Skipped>;
}

/**
 * Lists the files that count: those in `original`, and new ones that are neither ignored nor made by setup.
 * `git add` would not do: it runs git inside a nested repository, drops that one's files, and hangs on a FIFO.
 */
export const scan = Effect.fnUntraced(function* (
  layout: Layout,
  original: ReadonlySet<RawPath>,
  fromSetup: ReadonlySet<RawPath>,
): GitSteps<Scan> {
  const folders = foldersOf(original);
  const files = new Map<RawPath, FileStats>();
  const entered: Array<Scan["folders"][number]> = [];
  const skipped: Skipped[] = [];

  const keep = ({ path, stats }: Entry): void => void files.set(path, { mode: stats.mode, size: stats.size });
  const visit = async (entry: Entry, fresh: Entry[]): Promise<void> => {
    const { path, stats } = entry;
    await makeReadable(layout, entry);
    if (!stats.isDirectory()) return keep(entry);
    if (path !== "") entered.push({ path, stats, isNew: !folders.has(path) });
    for (const child of await childrenOf(layout, path)) {
      if (isReserved(child.path)) {
        if (child.path !== ".git") skipped.push({ ...child, reason: "name" });
      } else if (child.stats.isFile() && isReadable(child) && original.has(child.path)) {
        // Nearly every entry is one of these, and needs no wait.
        keep(child);
      } else if (isSpecial(child) || (!original.has(child.path) && isPlaceholder(child))) {
        await unlink(diskPath(layout.tree, child.path));
      } else if ((child.stats.isDirectory() ? folders : original).has(child.path)) await visit(child, fresh);
      else if (withParents(child.path).some((part) => fromSetup.has(part))) {
        skipped.push({ ...child, reason: "setup" });
      } else fresh.push(child);
    }
  };

  let next: Entry[] = [{ path: "", stats: yield* onDisk("read the worktree", () => lstat(layout.tree)) }];
  while (next.length > 0) {
    const fresh: Entry[] = [];
    for (const entry of next) yield* onDisk("read the worktree", () => visit(entry, fresh));
    const matched = yield* whichAreIgnored(layout, fresh);
    for (const entry of fresh) if (matched.has(entry.path)) skipped.push({ ...entry, reason: "ignored" });
    next = fresh.filter(({ path }) => !matched.has(path));
  }
  return { files, folders: entered, skipped };
});

/** git's own folder, and those that `apply` keeps in the user's tree while it works. */
export const isReserved = (path: RawPath): boolean =>
  /(^|\/)\.(git|subagent-lock(-[^/]*)?|subagent-apply-[\da-f]{12})$/i.test(path);

/** Handing each call to another thread would cost several times what it takes, so others get a turn between folders. */
export const childrenOf = async ({ tree }: Layout, folder: RawPath): Promise<Entry[]> => {
  await setImmediate();
  return readdirSync(diskPath(tree, folder), "latin1").map((name) => {
    const path = folder ? `${folder}/${name}` : name;
    return { path, stats: lstatSync(diskPath(tree, path)) };
  });
};

export const isSpecial = ({ stats }: Entry): boolean =>
  !stats.isFile() && !stats.isDirectory() && !stats.isSymbolicLink();

/** A CLI's sandbox guards a missing dotfile by mounting over an empty read-only file, which stays if it is killed. */
export const isPlaceholder = ({ path, stats }: Entry): boolean =>
  stats.isFile() && stats.size === 0 && (stats.mode & 0o222) === 0 && /(^|\/)\./.test(path);

const neededMode = (stats: Stats): number => (stats.isDirectory() ? 0o700 : stats.isFile() ? 0o400 : 0);

const isReadable = ({ stats }: Entry): boolean => (stats.mode & neededMode(stats)) === neededMode(stats);

export const makeReadable = async ({ tree }: Layout, entry: Entry): Promise<void> => {
  const { path, stats } = entry;
  if (!isReadable(entry)) await chmod(diskPath(tree, path), (stats.mode & 0o777) | neededMode(stats));
};

const whichAreIgnored = (layout: Layout, entries: ReadonlyArray<Entry>): Git<ReadonlySet<RawPath>> => {
  if (entries.length === 0) return Effect.succeed(new Set());
  // This command refuses literal pathspecs, so the prefix is what keeps a name such as ":x" from being magic.
  const input = pathsInput(entries.map(({ path }) => `./${path}`));
  const options = inStore(layout, { input, env: { GIT_LITERAL_PATHSPECS: "0" } });
  return Effect.map(
    git(["check-ignore", "--no-index", "-z", "--stdin"], options, (code) => code === 0 || code === 1),
    ({ stdout }) => new Set(splitNul(stdout.toString("latin1")).map((path) => path.slice(2))),
  );
};
