import type { GitProblem } from "@pi-cli-subagent/git";
import { type CallError, type JobOf, performWith, type ReviewExtras, type Services } from "@pi-cli-subagent/jobs";
import { count } from "@pi-cli-subagent/presentation";
import { type FullFinding, type FullReport, fillReport, type Severity } from "@pi-cli-subagent/review";
import { atOrAbove } from "@pi-cli-subagent/review/internal";
import * as Effect from "effect/Effect";
import type { Hook, HookResult } from "./types.ts";

export type HookSteps<A = HookResult> = Effect.fn.Return<A, CallError | GitProblem, Services>;

/** One review, with the hook's flags and these. */
export const reviewFor = (
  { review, listeners }: Hook,
  fields: Omit<JobOf<"review">, "kind">,
  extras: ReviewExtras,
): Effect.Effect<FullReport, CallError, Services> =>
  Effect.flatMap(performWith({ ...review, ...fields, kind: "review" }, extras, listeners), (result) =>
    result.kind === "review" ? Effect.succeed(fillReport(result.report)) : Effect.die("A review gave no report."),
  );

export const seriousIn = (reports: ReadonlyArray<FullReport>, failOn: Severity): FullFinding[] =>
  reports.flatMap(({ findings }) => atOrAbove(findings, failOn));

/** `2 findings that are high or worse`. */
export const countSerious = ({ length }: ReadonlyArray<unknown>, failOn: Severity): string =>
  `${length === 0 ? "no findings" : count(length, "finding")} that ${length === 1 ? "is" : "are"} ${failOn}${failOn === "critical" ? "" : " or worse"}`;
