import type { Stats } from "node:fs";
import { chmod, lstat, unlink } from "node:fs/promises";
import type { RunError, Sandbox } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import { entriesOf, onDisk } from "./files.ts";
import { parentsOf, type RawPath, readPaths, under, writePaths } from "./raw-path.ts";
import { type Git, inStore } from "./store.ts";
import type { Layout } from "./worktree.ts";

export interface Scan {
  /** With their sizes. */
  readonly files: ReadonlyMap<RawPath, number>;
  /** Without what lies inside an ignored folder. */
  readonly ignored: ReadonlyArray<RawPath>;
}

interface Entry {
  readonly path: RawPath;
  readonly stats: Stats;
}

/**
 * Lists the files that count: those that were there at the start, and new ones that are not ignored.
 * `git add` would not do: it runs git inside a nested repository, drops that one's files, and hangs on a FIFO.
 */
export const scan = Effect.fnUntraced(function* (
  layout: Layout,
  original: ReadonlyMap<RawPath, unknown>,
  leftOut: ReadonlySet<RawPath>,
): Effect.fn.Return<Scan, RunError, Sandbox> {
  const folders = new Set([...original.keys()].flatMap(parentsOf));
  const files = new Map<RawPath, number>();
  const ignored: RawPath[] = [];

  const visit = async (entry: Entry, fresh: Entry[]): Promise<void> => {
    const { path, stats } = entry;
    await makeReadable(layout, entry);
    if (!stats.isDirectory()) return void files.set(path, stats.size);
    for (const child of await childrenOf(layout, path)) {
      if (isSpecial(child) || (!original.has(child.path) && isPlaceholder(child))) {
        await unlink(under(layout.tree, child.path));
      } else if ((child.stats.isDirectory() ? folders : original).has(child.path)) await visit(child, fresh);
      else if (!leftOut.has(child.path)) fresh.push(child);
    }
  };

  let next: Entry[] = [{ path: "", stats: yield* onDisk("read the worktree", () => lstat(layout.tree)) }];
  while (next.length > 0) {
    const fresh: Entry[] = [];
    for (const entry of next) yield* onDisk("read the worktree", () => visit(entry, fresh));
    const matched = yield* whichAreIgnored(layout, fresh);
    for (const path of matched) ignored.push(path);
    next = fresh.filter(({ path }) => !matched.has(path));
  }
  return { files, ignored };
});

const childrenOf = async ({ tree }: Layout, folder: RawPath): Promise<Entry[]> =>
  Promise.all(
    (await entriesOf(tree, folder))
      .filter(({ name }) => name.toLowerCase() !== ".git")
      .map(({ name }) => (folder ? `${folder}/${name}` : name))
      .map(async (path) => ({ path, stats: await lstat(under(tree, path)) })),
  );

const isSpecial = ({ stats }: Entry): boolean => !stats.isFile() && !stats.isDirectory() && !stats.isSymbolicLink();

/** To guard a dotfile that does not exist, a CLI's sandbox mounts over an empty read-only one, which a kill leaves. */
const isPlaceholder = ({ path, stats }: Entry): boolean =>
  stats.isFile() && stats.size === 0 && (stats.mode & 0o222) === 0 && /(^|\/)\./.test(path);

const makeReadable = async ({ tree }: Layout, { path, stats }: Entry): Promise<void> => {
  const needed = stats.isDirectory() ? 0o700 : stats.isFile() ? 0o400 : 0;
  if ((stats.mode & needed) !== needed) await chmod(under(tree, path), (stats.mode & 0o777) | needed);
};

const whichAreIgnored = (layout: Layout, entries: ReadonlyArray<Entry>): Git<ReadonlySet<RawPath>> =>
  entries.length === 0
    ? Effect.succeed(new Set())
    : inStore(layout, ["check-ignore", "--no-index", "-z", "--stdin"], {
        // This command refuses literal pathspecs, so the prefix is what keeps a name such as ":x" from being magic.
        input: writePaths(entries.map(({ path }) => `./${path}`)),
        env: { GIT_LITERAL_PATHSPECS: "0" },
        accepts: (code) => code === 0 || code === 1,
      }).pipe(Effect.map(({ stdout }) => new Set(readPaths(stdout).map((path) => path.slice(2)))));
