import type { InvalidRequest } from "@pi-cli-subagent/core";
import type { GitSteps } from "@pi-cli-subagent/git";
import * as Effect from "effect/Effect";
import type { LeftOut } from "../subject.ts";
import { type Attempt, addAttempt } from "./attempt.ts";
import { type Diff, readDiff } from "./diff.ts";
import type { Range } from "./range.ts";
import type { Repository } from "./repository.ts";
import { addStaged, type Snapshot } from "./snapshot.ts";
import { addWorkingTree, stagedOnlyWarning } from "./working-tree.ts";

export interface ChangeSpec {
  readonly repository: Repository;
  readonly range: Range;
  readonly attempt: Attempt | undefined;
  readonly pathspecs: ReadonlyArray<string>;
  /** From the root. */
  readonly hidden: ReadonlyArray<string>;
  /** False when only documents are reviewed. */
  readonly hasDiff: boolean;
}

/** Puts the reviewed version in the snapshot's index, and compares it with the base. */
export const readChange = Effect.fnUntraced(function* (
  snapshot: Snapshot,
  { repository, range, attempt, pathspecs, hidden, hasDiff }: ChangeSpec,
): GitSteps<Diff & { readonly warnings: ReadonlyArray<string> }, InvalidRequest> {
  const base = range.base ?? repository.emptyTree;
  const isWorkingTree = range.after === "working-tree";
  if (range.after === "index") yield* addStaged(repository, snapshot);
  const needsFiles = isWorkingTree && (hasDiff || !repository.isDiscoverable);
  const skipped = needsFiles ? yield* addWorkingTree(repository, snapshot, pathspecs, hidden) : [];
  if (!hasDiff) return { files: [], patches: new Map(), leftOut: [], warnings: repository.warnings };

  const filtered = attempt ? yield* addAttempt(repository, snapshot, attempt, base) : [];
  const diff = yield* readDiff(snapshot, base, pathspecs, [...hidden, ...filtered]);
  const withheld = diff.leftOut.map(
    (entry): LeftOut => (filtered.includes(entry.path) ? { ...entry, reason: "filtered" } : entry),
  );
  const leftOut = [...skipped, ...withheld];
  const looksUnchanged = isWorkingTree && diff.files.length + leftOut.length === 0;
  const stagedOnly = looksUnchanged ? yield* stagedOnlyWarning(repository, pathspecs) : undefined;
  const warnings = [...repository.warnings, ...(attempt?.warnings ?? []), range.warning, stagedOnly];
  return { ...diff, leftOut, warnings: warnings.filter((warning) => warning !== undefined) };
});
