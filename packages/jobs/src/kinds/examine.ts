import type { Sandbox } from "@pi-cli-subagent/core";
import { type ActiveRun, type CheckedRun, type Problem, runAgent, toFailure } from "@pi-cli-subagent/core/internal";
import type { Batch, Examined } from "@pi-cli-subagent/review/internal";
import { CROSS_CHECK_LIMITS, judgeFinding, opinionOn } from "@pi-cli-subagent/review/internal";
import * as Effect from "effect/Effect";
import type { PlannedRun } from "../context/create-records.ts";
import { type Base, reproduce } from "./reproduce.ts";

export interface PlannedExaminer extends PlannedRun, Batch {
  /** Fills as the run goes on, so that a run that is stopped keeps what was reproduced by then. */
  readonly examined: Examined[];
}

const TOO_MANY = `Its script was not run: only an examiner's first ${CROSS_CHECK_LIMITS.scriptsPerRun} are.`;

/** The steps of an examiner's run: the agent, then the trials of each script that it handed back. */
export const examine = Effect.fnUntraced(function* (
  run: ActiveRun,
  { checked, examiner, findings, examined }: PlannedExaminer,
  base: Base | undefined,
): Effect.fn.Return<void, Problem, Sandbox> {
  yield* runInScratchTree(run, checked);
  const { data } = run.redact(run.outcome);
  let scripts = 0;
  for (const finding of findings) {
    const opinion = opinionOn(finding.id, data);
    if (opinion === undefined) continue;
    const evidence =
      opinion.script !== null && ++scripts > CROSS_CHECK_LIMITS.scriptsPerRun
        ? { trials: [], problem: TOO_MANY }
        : yield* reproduce(run, { reviewed: checked.request, base }, finding, opinion);
    examined.push(judgeFinding(finding, examiner.name, opinion, evidence));
  }
  yield* run.failIfStopped;
});

/** Where there can be no scratch tree, the agent works read-only, and its run says so. */
const runInScratchTree = (run: ActiveRun, checked: CheckedRun): Effect.Effect<void, Problem, Sandbox> =>
  Effect.catch(runAgent(run, checked), (error) => {
    const hasStarted = run.outcome.containment !== null;
    if (hasStarted || toFailure(error).kind !== "guard-unavailable") return Effect.fail(error);
    const message = `The examiner could not try changes out, and worked read-only. ${error.message}`;
    const readOnly = { ...checked, request: { ...checked.request, scratch: false }, placement: undefined };
    return Effect.andThen(run.record([{ type: "notice", kind: "no-scratch", message }]), runAgent(run, readOnly));
  });
