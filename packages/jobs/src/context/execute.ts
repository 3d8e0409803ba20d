import type { Listener, Outcome, RunEvent, Sandbox, Warning } from "@pi-cli-subagent/core";
import type { CheckedRun, Problem } from "@pi-cli-subagent/core/internal";
import { ActiveRun, CANCELLED, conclude, executeRun, warn } from "@pi-cli-subagent/core/internal";
import { PluginHost } from "@pi-cli-subagent/plugin-host";
import { queuedOf, unrecorded } from "@pi-cli-subagent/runs/internal";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import * as Result from "effect/Result";
import type * as Scope from "effect/Scope";
import * as Semaphore from "effect/Semaphore";
import { DEFAULTS } from "../call/settings.ts";
import type { Services } from "../call/user.ts";
import { type JobContext, timeNow } from "./context.ts";
import type { PlannedRun, RecordedRun } from "./create-records.ts";

/** What one run does, from its turn to its end. */
type Steps<Plan> = (run: ActiveRun, plan: Plan) => Effect.Effect<void, Problem, Sandbox | Scope.Scope>;

/** Takes the runs through their steps side by side, each into its record. One's failure or cancel spares the others. */
export const executeRuns = <Plan extends PlannedRun>(
  job: JobContext,
  runs: ReadonlyArray<RecordedRun<Plan>>,
  steps: Steps<Plan>,
): Effect.Effect<ReadonlyArray<Outcome>, never, Services> => {
  const slots = Semaphore.makeUnsafe(job.user.settings.values.concurrency ?? DEFAULTS.concurrency);
  return Effect.forEach(
    runs,
    (run) => Effect.scoped(withPublishedEvents(job, run, (onEvent) => runInFreeSlot(job, run, slots, onEvent, steps))),
    { concurrency: "unbounded" },
  );
};

/** Waits for a slot, and runs. A run's time starts when it has one. */
const runInFreeSlot = <Plan extends PlannedRun>(
  job: JobContext,
  plan: RecordedRun<Plan>,
  slots: Semaphore.Semaphore,
  onEvent: Listener,
  steps: Steps<Plan>,
): Effect.Effect<Outcome, never, Sandbox> => {
  const recorder = Result.getOrUndefined(plan.recorder);
  const cancelled = recorder ? Effect.race(job.cancelled, recorder.cancelled) : job.cancelled;
  // The stored request was redacted before its title was cut, so this title cannot end in half a secret.
  const queued = queuedOf(plan.stored);
  let hasStarted = false;
  const start = Effect.fnUntraced(function* (checked: CheckedRun) {
    hasStarted = true;
    const run = new ActiveRun({ ...queued, startedAt: yield* timeNow }, onEvent, recorder?.sessionDir);
    run.addSecrets(job.secrets);
    run.budget = job.budget.shareFor(queued.id);
    if (recorder) yield* recorder.begin(run.outcome.startedAt);
    const ownSteps = Effect.flatMap(job.budget.failIfSpent, () =>
      steps(run, { ...plan, checked: { ...checked, request: job.budget.capCost(checked.request) } }),
    );
    const limits = { timeoutMs: checked.request.timeoutMs, cancelled, expired: job.budget.expired };
    return yield* executeRun(run, limits, ownSteps);
  });
  const afterWaiting = slots.withPermit(start({ ...plan.checked, placement: undefined, login: undefined }));
  return Effect.raceFirst(
    Effect.flatMap(cancelled, () => (hasStarted ? Effect.never : Effect.succeed(conclude(queued, CANCELLED, 0)))),
    Effect.flatMap(
      slots.withPermitsIfAvailable(1)(start(plan.checked)),
      Option.match({ onSome: Effect.succeed, onNone: () => afterWaiting }),
    ),
  );
};

/** Sends a run's events to its record, the plugins' observers and the caller. The outcome is stored, and then sent. */
const withPublishedEvents = Effect.fnUntraced(function* (
  { onEvent: tell = () => Effect.void }: JobContext,
  { stored, recorder }: RecordedRun,
  execute: (onEvent: Listener) => Effect.Effect<Outcome, never, Sandbox>,
): Effect.fn.Return<Outcome, never, Services | Scope.Scope> {
  const observe = yield* (yield* PluginHost).observer;
  const runId = stored.request.id;
  const publish: Listener = (event) => {
    if (Result.isSuccess(recorder)) recorder.success.append(event);
    return tell(event);
  };
  // Observers are not told of their own failures, which could then never end.
  const warnings: Warning[] = [];
  const report = Effect.fnUntraced(function* (warning: Warning) {
    warnings.push(warning);
    yield* publish({ runId, at: yield* timeNow, type: "notice", ...warning });
  });

  const ended = yield* execute((event) =>
    Effect.flatMap(observe(event), (news) =>
      news.length === 0
        ? publish(event)
        : Effect.andThen(publish(event), Effect.forEach(news, report, { discard: true })),
    ),
  );
  for (const warning of yield* observe()) yield* Effect.ignoreCause(report(warning));
  const [whole, at] = [warnings.reduce(warn, ended), yield* timeNow];
  const outcome = yield* Result.match(recorder, {
    onSuccess: ({ finish }) => finish(whole, at),
    onFailure: ({ message }) => Effect.succeed(unrecorded(whole, message)),
  });
  const last: RunEvent = { runId, at, type: "outcome", outcome };
  yield* Effect.ignoreCause(Effect.flatMap(observe(last), () => tell(last)));
  return outcome;
});
