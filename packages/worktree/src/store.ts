import { type Collected, RunError, type Sandbox, type Variables } from "@pi-cli-subagent/core";
import { changeFor, git, treeEntry } from "@pi-cli-subagent/git";
import { oneLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { type RawPath, readPaths } from "./raw-path.ts";
import type { Layout } from "./worktree.ts";

export type Git<A> = Effect.Effect<A, RunError, Sandbox>;

/** For a patch, a list of files or one file to merge. */
const MAX_BYTES = 256 * 1024 * 1024;

interface Options {
  readonly input?: string | Uint8Array;
  readonly env?: Variables;
  /** Default: 0 alone. */
  readonly accepts?: (code: number | null) => boolean;
}

export const gitIn = (cwd: string, args: ReadonlyArray<string>, options: Options = {}): Git<Collected> => {
  const { accepts = (code) => code === 0, ...rest } = options;
  return Effect.filterOrFail(
    git(args, { cwd, maxBytes: MAX_BYTES, ...rest }),
    ({ code }) => accepts(code),
    ({ stderr, code, signal }) =>
      new RunError({
        kind: "spawn-failed",
        message: `git ${args[0]} failed in ${cwd}: ${oneLine(stderr, 2000) || `it ended with ${signal ?? code}`}`,
        hint: "Fix what git reports, and try again.",
      }),
  );
};

/** Names both folders, so that git never follows the `.git` that the agent could have replaced. */
export const inStore = (layout: Layout, args: ReadonlyArray<string>, options: Options = {}): Git<Collected> =>
  gitIn(layout.folder, args, {
    ...options,
    env: { GIT_DIR: layout.store, GIT_WORK_TREE: layout.tree, ...options.env },
  });

export const lineOf = ({ stdout }: Collected): string => stdout.toString().replace(/\r?\n$/, "");

/** A file's content and kind, as git records them. */
export interface Version {
  readonly mode: string;
  readonly id: string;
}

export const listTree = (layout: Layout, tree: string): Git<ReadonlyMap<RawPath, Version>> =>
  Effect.map(inStore(layout, ["ls-tree", "-r", "-z", "--full-tree", tree]), ({ stdout }) => {
    const entries = readPaths(stdout).map(treeEntry);
    return new Map(entries.map(({ path, ...version }) => [path, version]));
  });

/** Every path in any of these trees, with its version in the last one that has it. */
export const listTrees = (layout: Layout, trees: ReadonlyArray<string | null>): Git<ReadonlyMap<RawPath, Version>> =>
  Effect.map(
    Effect.forEach(new Set(trees.filter((tree) => tree !== null)), (tree) => listTree(layout, tree)),
    (lists) => new Map(lists.flatMap((list) => [...list])),
  );

export interface Difference {
  readonly path: RawPath;
  readonly change: "added" | "modified" | "deleted" | "renamed";
  readonly from?: RawPath;
}

export const compareTrees = (layout: Layout, before: string, after: string): Git<ReadonlyArray<Difference>> =>
  Effect.map(inStore(layout, ["diff-tree", "-r", "-z", "-M", "--name-status", before, after]), ({ stdout }) => {
    const fields = readPaths(stdout).reverse();
    const next = (): string => fields.pop() ?? "";
    const differences: Difference[] = [];
    while (fields.length > 0) {
      const change = changeFor(next());
      differences.push(change === "renamed" ? { from: next(), path: next(), change } : { path: next(), change });
    }
    return differences;
  });

/** Written by hand: `commit-tree` wants an identity, and a parent that the store only refers to. That may be empty. */
export const commitTree = (
  layout: Layout,
  commit: { readonly tree: string; readonly parent: string; readonly subject: string; readonly at: number },
): Git<string> => {
  const who = `subagent <subagent@localhost> ${Math.floor(commit.at / 1000)} +0000`;
  const parent = commit.parent ? `parent ${commit.parent}\n` : "";
  return storeCommit(layout, `tree ${commit.tree}\n${parent}author ${who}\ncommitter ${who}\n\n${commit.subject}\n`);
};

export const storeCommit = (layout: Layout, input: string | Uint8Array): Git<string> =>
  Effect.map(inStore(layout, ["hash-object", "-w", "-t", "commit", "--literally", "--stdin"], { input }), lineOf);
