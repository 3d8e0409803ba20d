import { type GitSteps, gitFields, gitText, isUnder, MODE, parseNumstat, parseRawDiff } from "@pi-cli-subagent/git";
import { shortHash } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { ChangedFile, LeftOut } from "../subject.ts";
import { quotePatches } from "./patches.ts";
import { DIFF, type Snapshot } from "./snapshot.ts";
import { type ChangedBlob, findUnreadable } from "./unreadable.ts";

export interface Diff {
  readonly files: ReadonlyArray<ChangedFile>;
  readonly leftOut: ReadonlyArray<LeftOut>;
  /** The diff of each file that fits in a prompt, by its path. */
  readonly patches: ReadonlyMap<string, string>;
  readonly digest?: string;
}

export const readDiff = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  base: string,
  pathspecs: ReadonlyArray<string>,
  hidden: ReadonlyArray<string>,
): GitSteps<Diff> {
  const { own } = snapshot;
  const names = yield* gitFields([...DIFF, "--name-only", "-z", base, "--", ...pathspecs], own);
  const withheld = names.filter((path) => isUnder(path, hidden));
  const excluded = hidden.flatMap((top) =>
    withheld.some((path) => isUnder(path, [top])) ? `:(exclude,literal)${top}` : [],
  );
  const range = (paths = pathspecs): string[] => ["--find-renames", base, "--", ...paths, ...excluded];
  const raw = yield* gitText([...DIFF, "--raw", "--numstat", "-z", ...range()], own);
  const changed = parseFiles(raw);
  const unreadable = yield* findUnreadable(snapshot, changed);
  const dropped = new Set(unreadable.map(({ path }) => path));
  const files = changed.flatMap(({ file }) => (dropped.has(file.path) ? [] : [file]));
  return {
    files,
    digest: shortHash(raw),
    patches: yield* quotePatches(snapshot, files, range),
    leftOut: [...withheld.map((path): LeftOut => ({ path, reason: "hidden" })), ...unreadable],
  };
});

const KINDS: Record<string, ChangedFile["kind"]> = { [MODE.link]: "symlink", [MODE.submodule]: "submodule" };

/** Git prints every file's raw record, then every file's counts. */
const parseFiles = (output: string): ChangedBlob[] => {
  const { records, rest } = parseRawDiff(output);
  const counts = parseNumstat(rest);
  return records.map(({ file, before, after }) => {
    const lines = counts.get(file.path);
    const isDeleted = file.change === "deleted";
    const id = isDeleted || before.id === after.id ? undefined : after.id;
    const kind = KINDS[(isDeleted ? before : after).mode] ?? (lines ? "text" : "binary");
    return { id, file: { ...file, kind, additions: 0, deletions: 0, ...lines } };
  });
};
