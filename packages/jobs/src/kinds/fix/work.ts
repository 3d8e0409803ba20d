import { join } from "node:path";
import { type PolicySpec, RunError, type Sandbox } from "@pi-cli-subagent/core";
import { type ActiveRun, CANCELLED, checkRun, type Problem, toFailure } from "@pi-cli-subagent/core/internal";
import type { Finding, FixRound } from "@pi-cli-subagent/review";
import { atOrAbove, fixerTask } from "@pi-cli-subagent/review/internal";
import { newId } from "@pi-cli-subagent/system";
import { createWorktree, discardWorktree, type Worktree } from "@pi-cli-subagent/worktree";
import { asToolCall, captureChange, changeWorktree, movedTo } from "@pi-cli-subagent/worktree/internal";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import { commandsFor } from "../../call/merge-settings.ts";
import { requestFor } from "../../call/requests.ts";
import type { Step } from "../../context/context.ts";
import { createRecords } from "../../context/create-records.ts";
import { executeRuns } from "../../context/execute.ts";
import { inheritedFrom } from "../../stored/notes.ts";
import { runScript } from "../run-script.ts";
import { hiddenByIgnoring, notableEdits } from "./edits.ts";
import { type Fix, roundsOf, takeStep, update } from "./progress.ts";

type ReproductionRun = FixRound["reproductions"][number];

/** One run in the worktree: the fixer, the reproductions and the check. With no round `before` it, there is no fixer. */
export const workInWorktree = (fix: Fix, round: FixRound, before?: FixRound): ReturnType<typeof takeStep> =>
  takeStep(fix, round, work(fix, round, before));

const work = Effect.fnUntraced(function* (fix: Fix, round: FixRound, before: FixRound | undefined): Step<FixRound> {
  const { job, call, fixer, rules, state } = fix;
  const { description = "the change", since } = state.change ?? {};
  const task = before ? fixerTask(atOrAbove(before.findings, rules.failOn), before, since) : "Run the check.";
  const title = before ? `Fix the review's findings in ${description}` : `Check of ${description}, with no agent`;
  const request = { ...requestFor(job.user, fixer, call), task, title };
  const checked = yield* checkRun(request, undefined, "write");
  const worktree = state.worktree ?? (yield* makeWorktree(fix, request.id, request));

  const { setup } = commandsFor(job.user, fixer.agent, call);
  const failedCheck = before?.check?.exitCode === 0 ? undefined : before?.check;
  const notes = { call: inheritedFrom(call), worktree, setup, check: call.check };
  const runs = yield* createRecords(job, { kind: before ? "fix" : "check" }, [
    { checked: { ...movedTo(worktree, checked), failedCheck }, notes },
  ]);
  if (before) fix.mayDropWorktree = false;
  const reproductions: ReproductionRun[] = [];
  const tree = { ...checked.request, cwd: worktree.path, worktree };
  const [outcome] = yield* executeRuns(job, runs, (run, { checked }) =>
    changeWorktree(run, checked, {
      worktree,
      // A run with no agent leaves the worktree looking new, though it has been set up.
      setup: fix.runs.some(({ mode }) => mode === "write") ? undefined : setup,
      check: rules.check,
      skipsAgent: before === undefined,
      beforeCheck: state.reproduced.length === 0 ? undefined : rerun(run, tree, state.reproduced, reproductions),
    }),
  );
  if (outcome === undefined) return yield* Effect.die("A run gave no outcome.");
  fix.runs.push(outcome);

  const { id: runId, agent, text: answer, workspace, failure } = outcome;
  const captured = yield* failure
    ? Effect.orElseSucceed(captureChange(worktree), () => undefined)
    : captureChange(worktree);
  const hasChange = captured?.isEmpty !== true;
  yield* update(fix, { result: { hasChange } });
  const isNew = captured !== undefined && hasChange && !roundsOf(fix).some(({ tree }) => tree === captured.result);
  return {
    ...round,
    fix: before ? { runId, agent, answer, isNew } : null,
    tree: captured?.result ?? null,
    check: workspace?.check ?? null,
    reproductions,
    ...(workspace &&
      !workspace.captureFailed && { ...notableEdits(workspace), unreviewed: hiddenByIgnoring(workspace) }),
    failure,
  };
});

/** It is named after its first run, as every worktree is. */
const makeWorktree = Effect.fnUntraced(function* (
  fix: Fix,
  runId: string,
  { denyRead, allowRead }: Pick<PolicySpec, "denyRead" | "allowRead">,
): Step<Worktree> {
  const { job, call } = fix;
  const stopped = Effect.race(Effect.as(job.cancelled, CANCELLED), job.budget.expired);
  const create = createWorktree({ cwd: call.cwd, folder: join(job.folders.worktrees, runId), denyRead, allowRead });
  return yield* Effect.raceFirst(
    Effect.uninterruptibleMask((restore) => Effect.tap(restore(create), (worktree) => update(fix, { worktree }))),
    Effect.flatMap(stopped, (failure) => Effect.fail(new RunError(failure))),
  );
});

/** Runs each stored script on a throw-away copy of the worktree. One that cannot be run fails the run. */
const rerun = Effect.fnUntraced(function* (
  run: ActiveRun,
  tree: PolicySpec,
  reproduced: ReadonlyArray<Finding>,
  results: ReproductionRun[],
): Effect.fn.Return<void, Problem, Sandbox> {
  for (const { title, reproduction } of reproduced) {
    if (!reproduction) continue;
    yield* run.failIfStopped;
    const { script } = reproduction;
    const call = { id: `subagent-${newId()}`, name: "reproduce", input: `reproduce: ${title}` };
    const trial = runScript(tree, script, { secrets: run.secrets, stop: Deferred.await(run.stopped) }).pipe(
      Effect.mapError((error) => {
        const { kind, message } = toFailure(error);
        const hint = "A reproduction must pass before a fix is clean. To go without it, dismiss its finding.";
        return new RunError({ kind, message: `A reproduction could not be run. ${message}`, hint });
      }),
    );
    results.push({ title, script, ...(yield* asToolCall(run, call, trial)) });
  }
  yield* run.failIfStopped;
});

/** Removes a worktree that this fix made and no fixer has been in, such as the one for a first check. */
export const dropUnusedWorktree = (fix: Fix): Effect.Effect<void, never, Sandbox> =>
  Effect.suspend(() => {
    const { worktree } = fix.state;
    if (!worktree || !fix.mayDropWorktree) return Effect.void;
    return Effect.andThen(
      update(fix, { worktree: undefined, result: { hasChange: false } }),
      Effect.ignore(discardWorktree(worktree)),
    );
  });
