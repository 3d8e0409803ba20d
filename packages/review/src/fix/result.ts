import { Failure, Outcome } from "@pi-cli-subagent/core";
import { Workspace } from "@pi-cli-subagent/core/internal";
import * as Schema from "effect/Schema";
import { compareSeverity, Severity } from "../findings/answer.ts";
import { Finding, ReviewReport, SetAside } from "../report.ts";

/** A stored reproduction, run on the worktree. `exitCode` is `null` when it did not end by itself. */
const ReproductionRun = Schema.Struct({
  title: Schema.String,
  script: Schema.String,
  exitCode: Schema.NullOr(Schema.Finite),
  output: Schema.String,
});

/** One fix, and all that was found out about the files that it left. */
export const FixRound = Schema.Struct({
  /** 0 is the start, which has no fix. */
  number: Schema.Int,
  /** `answer` is the fixer's own word, and clears nothing. `isNew` is false when an earlier round had the same files. */
  fix: Schema.NullOr(
    Schema.Struct({ runId: Schema.String, agent: Schema.String, answer: Schema.String, isNew: Schema.Boolean }),
  ),
  /** The git tree of the worktree's files, if they were read. */
  tree: Schema.NullOr(Schema.String),
  check: Workspace.fields.check,
  reproductions: Schema.Array(ReproductionRun),
  /** `null` when the round ended before it. */
  review: Schema.NullOr(
    Schema.Struct({
      status: ReviewReport.fields.status,
      reviewers: Schema.Array(Schema.String),
      digest: Schema.optional(Schema.String),
      setAside: Schema.Array(SetAside),
      warnings: Schema.Array(Schema.String),
    }),
  ),
  /** Those that remain after it. Only a complete review takes one away. */
  findings: Schema.Array(Finding),
  /** The tests that have been edited, moved or deleted in the worktree so far. */
  tests: Workspace.fields.files,
  /** Likewise, the files that tell reviewers or git what to look at. */
  rules: Workspace.fields.files,
  /** What the fixer wrote that reviewers could not be shown. */
  unreviewed: Schema.Array(Schema.String),
  failure: Schema.NullOr(Failure),
});
export type FixRound = typeof FixRound.Type;

export const FixResult = Schema.Struct({
  version: Schema.Literal(1),
  groupId: Schema.String,
  /** `null` while it goes on. */
  stop: Schema.NullOr(Schema.Literals(["clean", "rounds", "no-progress", "budget", "failed", "cancelled"])),
  /** Why it stopped, as a sentence. */
  reason: Schema.NullOr(Schema.String),
  /** With `budget`, `failed` and `cancelled`. Its kind is `lost` for a fix that was killed. */
  failure: Schema.NullOr(Failure),
  /** The fixer, as the call named it. */
  agent: Schema.String,
  failOn: Severity,
  /** The top of the user's repository. */
  root: Schema.String,
  /** Those that remain, also below `failOn`. */
  findings: Schema.Array(Finding),
  /** Whether its worktree holds a change, which `diff`, `apply` and `discard` then take by `groupId`. */
  hasChange: Schema.Boolean,
  start: Schema.NullOr(FixRound),
  rounds: Schema.Array(FixRound),
  warnings: Schema.Array(Schema.String),
  runs: Schema.Array(Outcome),
});
export type FixResult = typeof FixResult.Type;

/** The findings that are at least this severe. */
export const atOrAbove = <F extends Finding>(findings: ReadonlyArray<F>, level: Severity): F[] =>
  findings.filter(({ severity }) => compareSeverity(severity, level) <= 0);
