import type { FileChange, FileVersion, Git, GitOptions } from "@pi-cli-subagent/git";
import { gitBytes, gitFields, gitLine, parseRawDiff, treeEntry } from "@pi-cli-subagent/git";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import type { RawPath } from "./raw-path.ts";
import type { Layout } from "./worktree.ts";

/** For a patch, a list of files or one file to merge. */
const MAX_BYTES = 256 * 1024 * 1024;

/** Runs git in one of the user's repositories. */
export const inRepository = (cwd: string): GitOptions => ({ cwd, maxBytes: MAX_BYTES });

/** Runs git in the store. It names both folders, so git never follows a `.git` that the agent could have replaced. */
export const inStore = (layout: Layout, { input, env }: Pick<GitOptions, "input" | "env"> = {}): GitOptions => ({
  ...inRepository(layout.folder),
  input,
  env: { GIT_DIR: layout.store, GIT_WORK_TREE: layout.tree, ...env },
});

export type Tree = ReadonlyMap<RawPath, FileVersion>;

const treeEntries = (layout: Layout, ...args: string[]): Git<Array<ReturnType<typeof treeEntry>>> =>
  Effect.map(gitFields(["ls-tree", "-r", "-z", "--full-tree", ...args], inStore(layout), "latin1"), (fields) =>
    fields.map(treeEntry),
  );

export const listTree = (layout: Layout, tree: string): Git<Tree> =>
  Effect.map(treeEntries(layout, tree), (entries) => {
    const files = new Map<RawPath, FileVersion>();
    for (const entry of entries) files.set(entry.path, entry);
    return files;
  });

type TreeLister = (tree: string) => Git<Tree>;

/** Gives a `listTree` that has listed `start`, and reads of any other tree only how it differs from that. */
export const treeLister = (layout: Layout, start: string): Git<TreeLister> =>
  Effect.map(listTree(layout, start), (first) =>
    Effect.fnUntraced(function* (tree) {
      if (tree === start) return first;
      const files = new Map(first);
      for (const { file, after } of yield* diffRecords(layout, "--no-renames", start, tree)) {
        if (file.change === "deleted") files.delete(file.path);
        else files.set(file.path, after);
      }
      return files;
    }),
  );

export const sizesIn = (layout: Layout, tree: string): Git<ReadonlyMap<RawPath, number>> =>
  Effect.map(treeEntries(layout, "-l", tree), (entries) => new Map(entries.map(({ path, size }) => [path, size])));

/** Every path in any of these trees, with its version in the last one that has it. */
export const listTrees = (list: TreeLister, trees: ReadonlyArray<string | null>): Git<Tree> =>
  Effect.map(Effect.forEach(new Set(trees.filter((tree) => tree !== null)), list), (lists) =>
    lists.length === 1 && lists[0] ? lists[0] : new Map(lists.flatMap((files) => [...files])),
  );

/** Its paths are `RawPath`s. */
export const compareTrees = (layout: Layout, before: string, after: string): Git<ReadonlyArray<FileChange>> =>
  Effect.map(diffRecords(layout, "-M", before, after), (records) => records.map(({ file }) => file));

const diffRecords = (layout: Layout, ...args: string[]): Git<ReturnType<typeof parseRawDiff>["records"]> =>
  Effect.map(
    gitBytes(["diff-tree", "-r", "-z", "--raw", ...args], inStore(layout)),
    (output) => parseRawDiff(output.toString("latin1")).records,
  );

/** Not `commit-tree`, which needs an identity, and the parent in the store. `parent` is empty for a first commit. */
export const commitTree = (layout: Layout, tree: string, parent: string, subject: string): Git<string> =>
  Effect.flatMap(Clock.currentTimeMillis, (now) => {
    const who = `subagent <subagent@localhost> ${Math.floor(now / 1000)} +0000`;
    const parentLine = parent ? `parent ${parent}\n` : "";
    return storeCommit(layout, `tree ${tree}\n${parentLine}author ${who}\ncommitter ${who}\n\n${subject}\n`);
  });

export const storeCommit = (layout: Layout, input: string | Uint8Array): Git<string> =>
  gitLine(["hash-object", "-w", "-t", "commit", "--literally", "--stdin"], inStore(layout, { input }));
