import { copyFile, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { InvalidRequest, type RunError, type Sandbox } from "@pi-cli-subagent/core";
import type { GitOptions } from "@pi-cli-subagent/git";
import { joinNul, splitNul } from "@pi-cli-subagent/git";
import * as Effect from "effect/Effect";
import { isUnder } from "../paths.ts";
import { onDisk } from "./on-disk.ts";
import type { Repository } from "./repository.ts";
import { gitBytes, gitFields, gitText, type Step } from "./run-git.ts";

/**
 * A repository of our own that borrows the user's objects, and whose index holds the files after the change. None
 * of the user's git settings apply in it, and the user's repository does not know of it.
 */
export interface Snapshot {
  readonly folder: string;
  /** Runs git in the snapshot. */
  readonly own: GitOptions;
  /** Runs git on the user's files with the user's settings, but writes to the snapshot's index and objects. */
  readonly borrowed: GitOptions;
  /** A folder of objects, which is all of the snapshot that the user's filters may write to. */
  readonly filtered: string;
}

// These outrank a .gitattributes, where "-diff" would let a change pass its own text off as binary.
const ATTRIBUTES = "* !diff -text -filter -ident !working-tree-encoding\n";

export const createSnapshot = Effect.fnUntraced(function* (
  repository: Repository,
  folder: string,
  tip: string | undefined,
): Effect.fn.Return<Snapshot, RunError, Sandbox> {
  const gitDir = join(folder, ".git");
  const filtered = join(gitDir, "filtered");
  const own = { cwd: folder, env: { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" } };
  yield* gitText(["init", "--quiet", "--template=", `--object-format=${repository.objectFormat}`], own);
  yield* onDisk(async () => {
    await mkdir(join(gitDir, "info"), { recursive: true });
    await mkdir(filtered);
    await writeFile(join(gitDir, "info/attributes"), ATTRIBUTES);
    await writeFile(join(gitDir, "objects/info/alternates"), `${[...repository.objects, filtered].join("\n")}\n`);
    if (repository.shallow !== undefined) await copyFile(repository.shallow, join(gitDir, "shallow"));
    if (tip !== undefined) await writeFile(join(gitDir, "HEAD"), `${tip}\n`);
  });
  yield* gitText(["read-tree", tip ?? "--empty"], own);
  const env = { GIT_INDEX_FILE: join(gitDir, "index"), GIT_OBJECT_DIRECTORY: join(gitDir, "objects") };
  return { folder, own, borrowed: { cwd: repository.root, env: { ...repository.user.env, ...env } }, filtered };
});

/** Takes a NUL-ended list of `MODE ID<tab>PATH`, where mode 0 removes the path. */
export const setEntries = ({ own }: Snapshot, input: string | Uint8Array): Step<unknown> =>
  gitText(["update-index", "-z", "--index-info"], { ...own, input });

/** Adds the files named on standard input. The user's settings decide line endings and modes, as in `git add`. */
export const ADD_FILES: ReadonlyArray<string> = [
  ...["-c", "core.splitIndex=false", "-c", "index.sparse=false", "-c", "core.safecrlf=false"],
  ...["update-index", "--add", "--remove", "--replace", "-z", "--stdin"],
];

/** Replays what is staged, since a copy of the index would bring its split, sparse and intent-to-add entries along. */
export const addStaged = Effect.fnUntraced(function* (
  { user, head, emptyTree }: Repository,
  snapshot: Snapshot,
): Effect.fn.Return<void, InvalidRequest | RunError, Sandbox> {
  const flags = ["--cached", "--raw", "-z", "--no-renames", "--ita-invisible-in-index", "--ignore-submodules=none"];
  const raw = yield* gitBytes(["diff-index", ...flags, head ?? emptyTree, "--"], user);
  // Latin-1 keeps every byte, so a name that is not UTF-8 goes back to git as it came.
  const fields = splitNul(raw.toString("latin1"));
  const entries: string[] = [];
  for (let at = 0; at < fields.length; at += 2) {
    const [, mode, , id, status] = fields[at]?.split(" ") ?? [];
    if (status === "U") {
      return yield* new InvalidRequest({
        message: `${Buffer.from(fields[at + 1] ?? "", "latin1")} has a merge conflict, so no one version of it is staged.`,
        hint: "Resolve it and run `git add`, or review without --staged.",
      });
    }
    entries.push(`${mode} ${id}\t${fields[at + 1]}`);
  }
  yield* setEntries(snapshot, Buffer.from(joinNul(entries), "latin1"));
});

/** Writes the files for agents to read, but for the hidden ones, which git is told not to miss. */
export const checkOut = Effect.fnUntraced(function* (
  { own }: Snapshot,
  hidden: ReadonlyArray<string>,
): Effect.fn.Return<void, RunError, Sandbox> {
  if (hidden.length > 0) {
    const skipped = (yield* gitFields(["ls-files", "-z"], own)).filter((path) => isUnder(path, hidden));
    yield* gitText(["update-index", "--skip-worktree", "-z", "--stdin"], { ...own, input: joinNul(skipped) });
  }
  yield* gitText(["checkout-index", "--all", "--index"], own);
});
