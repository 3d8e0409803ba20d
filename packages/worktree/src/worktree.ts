import { dirname, join } from "node:path";
import * as Record from "effect/Record";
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

/** What a worktree's folder holds. */
const NAMES = {
  tree: "tree",
  // The git folder that the agent reads. It borrows the user's history.
  view: "git",
  // The one that we write. It borrows nothing, so nothing done to the user's repository can damage a change.
  store: "git/store",
  state: "state.json",
  // What the state is renamed to when a discard begins, which works on a full disk too.
  discarded: "discarded",
  lock: "lock",
  cache: "cache",
  scratch: "scratch",
  backup: "backup",
  patch: "change.patch",
  undoLog: "undo.jsonl",
};

export type Layout = Readonly<Record<"folder" | keyof typeof NAMES, string>>;

export const layoutIn = (folder: string): Layout => ({ folder, ...Record.map(NAMES, (name) => join(folder, name)) });

export const layoutOf = ({ path }: Worktree): Layout => layoutIn(dirname(path));
