import { type Policy, RunError, Sandbox } from "@pi-cli-subagent/core";
import type { ActiveRun, CheckedRun, PlacedRun, Problem } from "@pi-cli-subagent/core/internal";
import { failIfSpent, findAgent, placeRun, runAgent, secretsOf } from "@pi-cli-subagent/core/internal";
import { isWithin } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import type * as Scope from "effect/Scope";
import { workingFolder } from "../dot-git.ts";
import { layoutOf, type Worktree } from "../worktree.ts";
import { openForCheck, runCheck, runSetup } from "./commands.ts";
import { type HeldTree, holdForRun } from "./held-tree.ts";
import { retry, type Turn } from "./retry.ts";

export interface WritePlan {
  readonly worktree: Worktree;
  readonly setup?: string | undefined;
  readonly check?: string | undefined;
  /** How many times a red check's output goes back to the agent. */
  readonly retries?: number | undefined;
  /** Checks the files as they are. */
  readonly skipsAgent?: boolean | undefined;
  /** Sees the files as the check does, also when there is no check. */
  readonly beforeCheck?: Effect.Effect<void, Problem, Sandbox> | undefined;
}

/** The steps of a write run: lock, setup, agent, capture, check, and after a red check the last three again. */
export const changeWorktree = Effect.fnUntraced(function* (
  run: ActiveRun,
  checked: CheckedRun,
  { worktree, setup, check, retries = 0, skipsAgent, beforeCheck }: WritePlan,
): Effect.fn.Return<void, Problem, Sandbox | Scope.Scope> {
  const tree = yield* holdForRun(run, worktree);
  let placed = yield* Effect.raceFirst(placeInWorktree(run, { ...checked, check }, worktree), run.whenStopped);
  // A check that cannot be sandboxed is refused before any token is spent.
  if (check !== undefined) yield* Effect.scoped(openForCheck({ ...placed.placement.policy, layers: undefined }));

  if (setup !== undefined && !tree.hasRun) {
    yield* tree.handTo("setup");
    const ended = yield* Effect.result(runSetup(run, setup, layoutOf(worktree), placed.placement.policy));
    yield* tree.capture;
    yield* Effect.fromResult(ended);
    placed = yield* withCurrentSecrets(placed, worktree);
  } else if (!tree.hasRun) yield* cloneIgnored(run, tree, placed.placement.policy);

  const turn: Turn = (asked, watch) => agentTurn(run, tree, asked, watch);
  if (!skipsAgent) yield* turn(placed);
  const asCheck = <A>(work: Effect.Effect<A, Problem, Sandbox>): Effect.Effect<A, Problem, Sandbox> =>
    Effect.andThen(
      tree.handTo("check"),
      Effect.ensuring(Effect.andThen(beforeCheck ?? Effect.void, work), tree.undoCheck),
    );
  if (check === undefined) return yield* beforeCheck ? asCheck(Effect.void) : Effect.void;

  for (let count = 1; ; count++) {
    tree.report({ check: { command: check, exitCode: null, output: "" } });
    placed = yield* withCurrentSecrets(placed, worktree);
    const result = yield* asCheck(runCheck(run, check, placed.placement.policy));
    tree.report({ check: result });
    if (result.exitCode === null) yield* run.failIfStopped;
    if (result.exitCode === 0 || count > retries) return;

    // Asked before the capture, so that a run that can go no further keeps its red check.
    yield* Effect.andThen(run.failIfStopped, failIfSpent(run, placed.request));
    const message = `The check failed, so its output went back to the agent: retry ${count} of ${retries}.`;
    yield* run.record([{ type: "notice", kind: "check-retried", message }]);
    // This fails if the check's writes could not be undone.
    yield* tree.capture;
    placed = yield* withCurrentSecrets(placed, worktree);
    yield* retry(run, placed, result, turn);
  }
});

/** Under a fence that cannot show the user's ignored files. The clones count as setup's, and so are never the agent's work. */
const cloneIgnored = Effect.fnUntraced(function* (
  run: ActiveRun,
  tree: HeldTree,
  policy: Policy,
): Effect.fn.Return<void, Problem, Sandbox> {
  const clone = yield* (yield* Sandbox).planClone?.(policy) ?? Effect.undefined;
  if (!clone) return;
  yield* tree.handTo("setup");
  const ended = yield* Effect.result(Effect.raceFirst(clone, run.whenStopped));
  yield* tree.capture;
  yield* run.failIfStopped;
  if (Result.isSuccess(ended)) return;
  const message = `Your ignored files could not be cloned into the worktree: ${ended.failure.message}`;
  yield* run.record([{ type: "notice", kind: "layers", message }]);
});

const agentTurn = Effect.fnUntraced(function* (
  run: ActiveRun,
  tree: HeldTree,
  ...[placed, watch]: Parameters<Turn>
): Effect.fn.Return<void, Problem, Sandbox> {
  yield* tree.handTo("agent");
  const ended = yield* Effect.result(
    runAgent(run, placed, (event) => {
      tree.noteEdits(event, placed.placement.policy.cwd);
      watch?.(event);
    }),
  );
  // A failed capture becomes the run's failure, which must not hide the agent's own.
  yield* Effect.tapError(tree.capture, () =>
    Result.isFailure(ended)
      ? run.record([{ type: "notice", kind: ended.failure.failure.kind, message: ended.failure.message }])
      : Effect.void,
  );
  yield* Effect.fromResult(ended);
});

/** A request that was checked in the user's tree, as a run in the worktree. */
export const movedTo = ({ cwd }: Worktree, checked: CheckedRun): CheckedRun => ({
  ...checked,
  request: { ...checked.request, cwd },
});

const placeInWorktree = Effect.fnUntraced(function* (
  run: ActiveRun,
  checked: CheckedRun,
  worktree: Worktree,
): Effect.fn.Return<PlacedRun, Problem, Sandbox> {
  const placement = yield* placeRun(checked, { ...worktree, cwd: yield* workingFolder(worktree) });
  run.outcome = { ...run.outcome, cwd: placement.policy.cwd };
  // A missing CLI should not cost a whole install; and a check can print a login that the agent left in a file.
  const { login } = yield* findAgent(checked);
  run.addSecrets(secretsOf(login));
  return { ...checked, placement, login };
});

/** Searches the user's side for secrets again. What setup or the agent made in the worktree is not the user's secret. */
const withCurrentSecrets = Effect.fnUntraced(function* (
  placed: PlacedRun,
  { origin }: Worktree,
): Effect.fn.Return<PlacedRun, RunError, Sandbox> {
  const { policy, prompt } = placed.placement;
  const fresh = yield* (yield* Sandbox).policy({ ...placed.request, cwd: origin }).pipe(
    // A step has run by now, so a refusal is this run's failure and not a wrong call.
    Effect.mapError(({ failure }) => new RunError(failure)),
  );
  const hidden = [...fresh.hidden, ...policy.hidden.filter(({ path }) => isWithin(policy.root, path))];
  return { ...placed, placement: { policy: { ...policy, hidden }, prompt }, login: undefined };
});
