import * as Schema from "effect/Schema";

export const ChangedFile = Schema.Struct({
  /** From the root, with forward slashes. */
  path: Schema.String,
  change: Schema.Literals(["added", "modified", "deleted", "renamed"]),
  from: Schema.optionalKey(Schema.String),
  kind: Schema.Literals(["text", "binary", "symlink", "submodule"]),
  additions: Schema.Finite,
  deletions: Schema.Finite,
});
export type ChangedFile = typeof ChangedFile.Type;

/** Lines of the reviewed file, `start` to `end`, that the diff of `head` shows too. There they begin at `headStart`. */
export const Hunk = Schema.Struct({
  path: Schema.String,
  start: Schema.Finite,
  end: Schema.Finite,
  headStart: Schema.Finite,
});
export type Hunk = typeof Hunk.Type;

export const LeftOut = Schema.Struct({
  path: Schema.String,
  reason: Schema.Literals([
    "hidden",
    "nested-repository",
    "submodule-work",
    "too-large",
    "unreadable",
    "filtered",
    "filter-failed",
    "binary-text",
  ]),
});
export type LeftOut = typeof LeftOut.Type;

export const LEFT_OUT_BECAUSE: Record<LeftOut["reason"], string> = {
  hidden: "hidden from agents",
  "nested-repository": "a repository of its own; review it with --cwd",
  "submodule-work": "uncommitted work inside a submodule; review it with --cwd",
  "too-large": "uncommitted and over 32 MiB",
  unreadable: "not a file that can be read",
  filtered: "git stores it through a filter, in a form that cannot be read",
  "filter-failed": "its git filter could not run in the sandbox; stage it and use --staged",
  "binary-text": "text that git takes for binary, because it is UTF-16 or holds a NUL",
};

/** What a review is about. It is stored with the runs, so a new field must be optional. */
export const ReviewSubject = Schema.Struct({
  /** Completes "Review of …". */
  description: Schema.String,
  /** The top of the user's repository. */
  root: Schema.String,
  /** What the agents read: `root`, or a snapshot. */
  folder: Schema.String,
  /** The commit that the change starts from; `null` before the first commit. */
  base: Schema.NullOr(Schema.String),
  /** The change's last commit, if it has one. For a merge into the base, the commit that was merged. */
  head: Schema.optionalKey(Schema.String),
  hunks: Schema.optionalKey(Schema.Array(Hunk)),
  /** The same for two reviews of the same change. */
  digest: Schema.optionalKey(Schema.String),
  /** What narrowed the change, as git's pathspecs. */
  pathspecs: Schema.optionalKey(Schema.Array(Schema.String)),
  /** The write run whose change this is. */
  run: Schema.optionalKey(Schema.String),
  /** The plans or designs under review: from the root, or absolute for one outside the repository. */
  documents: Schema.optionalKey(Schema.Array(Schema.String)),
  /** Whether the prompt held the whole diff, or for some files only their names and the commands to read them. */
  delivery: Schema.Literals(["diff", "file-list"]),
  /** With `file-list`, how many files' diffs the prompt still held. */
  quotedFiles: Schema.optionalKey(Schema.Finite),
  files: Schema.Array(ChangedFile),
  leftOut: Schema.Array(LeftOut),
  /** Paths from the root that no excerpt may come from. */
  hidden: Schema.Array(Schema.String),
  /** Why this may not be the change that the caller meant. */
  warnings: Schema.optionalKey(Schema.Array(Schema.String)),
});
export type ReviewSubject = typeof ReviewSubject.Type;
