import type { RunError, Sandbox } from "@pi-cli-subagent/core";
import { changeFor } from "@pi-cli-subagent/core/internal";
import * as Effect from "effect/Effect";
import { isUnder } from "../paths.ts";
import type { ChangedFile, LeftOut } from "../subject.ts";
import { gitFields, gitText } from "./run-git.ts";
import type { Snapshot } from "./snapshot.ts";

/** About 30,000 tokens. A larger diff would crowd out the files that an agent has to read around it. */
const MAX_PATCH_BYTES = 100 * 1024;

export interface Diff {
  readonly files: ReadonlyArray<ChangedFile>;
  readonly leftOut: ReadonlyArray<LeftOut>;
  /** `undefined` when it is too large for a prompt. */
  readonly patch: string | undefined;
}

const DIFF = ["-c", "core.quotePath=false", "diff-index", "--cached", "--ignore-submodules=none"];

export const readDiff = Effect.fnUntraced(function* (
  { own }: Snapshot,
  base: string,
  pathspecs: ReadonlyArray<string>,
  hidden: ReadonlyArray<string>,
): Effect.fn.Return<Diff, RunError, Sandbox> {
  const names = yield* gitFields([...DIFF, "--name-only", "-z", base, "--", ...pathspecs], own);
  const withheld = names.filter((path) => isUnder(path, hidden));
  const excluded = hidden.filter((top) => withheld.some((path) => isUnder(path, [top])));
  const range = ["--find-renames", base, "--", ...pathspecs, ...excluded.map((top) => `:(exclude,literal)${top}`)];
  const files = parseFiles(yield* gitFields([...DIFF, "--raw", "--numstat", "-z", ...range], own));
  const patch = yield* gitText([...DIFF, "--patch", ...range], { ...own, maxBytes: MAX_PATCH_BYTES }).pipe(
    Effect.catchIf(
      (error) => error.kind === "output-limit",
      () => Effect.undefined,
    ),
  );
  return { files, patch, leftOut: withheld.map((path) => ({ path, reason: "hidden" })) };
});

const KINDS: Record<string, ChangedFile["kind"]> = { "120000": "symlink", "160000": "submodule" };

/** Git prints every file's raw record, then every file's counts in the same order. */
const parseFiles = (fields: ReadonlyArray<string>): ChangedFile[] => {
  let at = 0;
  const next = (): string => fields[at++] ?? "";
  const records = [];
  while (fields[at]?.startsWith(":")) {
    const [before = "", after = "", , , status = ""] = next().slice(1).split(" ");
    const change = changeFor(status);
    const from = change === "renamed" ? { from: next() } : {};
    records.push({ file: { path: next(), change, ...from }, mode: change === "deleted" ? before : after });
  }
  return records.map(({ file, mode }) => {
    const [additions, deletions] = next().split("\t");
    if (file.change === "renamed") at += 2;
    const kind = KINDS[mode] ?? (additions === "-" ? "binary" : "text");
    return { ...file, kind, additions: Number(additions) || 0, deletions: Number(deletions) || 0 };
  });
};
