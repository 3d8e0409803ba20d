import { dirname, join } from "node:path";
import * as Schema from "effect/Schema";

/** Run records store this. Whatever changes over time is in the worktree's own folder. */
export const Worktree = Schema.Struct({
  /** The folder that the agent may write. */
  path: Schema.String,
  /** The folder in it that matches the one where the user was. */
  cwd: Schema.String,
  /** The top of the user's tree. */
  origin: Schema.String,
  /** The commit that holds what the user saw. */
  base: Schema.String,
});
export type Worktree = typeof Worktree.Type;

export type Layout = Readonly<
  Record<
    | "folder"
    | "tree"
    | "view"
    | "store"
    | "state"
    | "discarded"
    | "lock"
    | "cache"
    | "scratch"
    | "backup"
    | "patch"
    | "undoLog",
    string
  >
>;

export const layoutIn = (folder: string): Layout => ({
  folder,
  tree: join(folder, "tree"),
  // The git folder that the agent reads. It borrows the user's history.
  view: join(folder, "git"),
  // The one that we write. It borrows nothing, so nothing done to the user's repository can damage a change.
  store: join(folder, "git", "store"),
  state: join(folder, "state.json"),
  // What the state is renamed to when a discard begins, which works on a full disk too.
  discarded: join(folder, "discarded"),
  lock: join(folder, "lock"),
  cache: join(folder, "cache"),
  scratch: join(folder, "scratch"),
  backup: join(folder, "backup"),
  patch: join(folder, "change.patch"),
  undoLog: join(folder, "undo.jsonl"),
});

export const layoutOf = ({ path }: Worktree): Layout => layoutIn(dirname(path));
