import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { Adapter } from "../adapter/adapter.ts";
import { findAgent, secretsOf } from "../adapter/agent.ts";
import { callAdapter, causeToFailure } from "../adapter/blame.ts";
import { type InvalidRequest, type Problem, RunError } from "../model/errors.ts";
import type { EventBody } from "../model/events.ts";
import type { Warning } from "../model/outcome.ts";
import type { Sandbox } from "../model/sandbox.ts";
import { type CheckedRun, type PlacedRun, placeRun } from "../request/check.ts";
import { scrub, UNSCRUBBED } from "../secrets/scrub.ts";
import type { ActiveRun } from "./active-run.ts";
import { AgentOutput } from "./agent-output.ts";
import { budgetGaps, failIfSpent, uncounted, withCostLeft } from "./budget.ts";
import { withGuardHints, withheldFrom } from "./guard-hints.ts";
import { type Ending, judge } from "./judge.ts";
import { prepareLaunch, type ReadyLaunch } from "./launch.ts";
import { leftToFence, stopWhenReplaced } from "./masked-secrets.ts";
import { supervise } from "./supervise.ts";

/** The step that runs the agent. Its answer and usage go into the run's outcome, and it fails unless it succeeded. */
export const runAgent = Effect.fnUntraced(function* (
  run: ActiveRun,
  checked: CheckedRun,
  watch?: (event: EventBody) => void,
): Effect.fn.Return<void, InvalidRequest | RunError, Sandbox> {
  yield* failIfSpent(run, checked.request);
  const placement = checked.placement ?? (yield* placeRun(checked));
  const output = new AgentOutput(run, checked.request.maxCostUsd, watch);
  const ending = yield* startAndFollow(
    run,
    { ...checked, request: withCostLeft(run, checked.request), placement },
    output,
  ).pipe(
    Effect.scoped,
    Effect.catchCause((cause) => Effect.succeed<Ending>({ _tag: "Stopped", failure: causeToFailure(cause) })),
  );
  const { outcome, failure } = judge(run.outcome, output.evidence, ending, checked.format);
  run.outcome = outcome;
  yield* run.record(uncounted(run, output));
  // Not at the end of the run, since the host may be killed during a later step.
  if (run.sessionDir && !(yield* scrub(run.sessionDir, run.secrets))) yield* run.record([UNSCRUBBED]);
  if (failure) return yield* new RunError(failure);
});

const startAndFollow = Effect.fnUntraced(function* (
  run: ActiveRun,
  placed: PlacedRun,
  output: AgentOutput,
): Effect.fn.Return<Ending, Problem, Sandbox | Scope.Scope> {
  const agent = yield* Effect.raceFirst(run.whenStopped, findAgent(placed));
  run.addSecrets(secretsOf(agent.login));
  const ready = yield* Effect.raceFirst(run.whenStopped, prepareLaunch(placed, agent, run.sessionDir));
  run.addSecrets(ready.enclosure.secrets);
  const { policy } = placed.placement;
  yield* stopWhenReplaced(leftToFence({ policy, login: agent.login, fenced: ready.enclosure.fenced }), output);
  const child = yield* Effect.raceFirst(run.whenStopped, ready.enclosure.spawn(ready.command));
  yield* Effect.raceFirst(announce(run, ready, agent.adapter), Deferred.await(run.stopped));
  const ending = yield* supervise(run, output, child, ready.launch, placed.request.idleTimeoutMs);
  const refusals = ready.enclosure.network?.warnings() ?? [];
  yield* Effect.raceFirst(run.record(refusals.map(asNotice)), Deferred.await(run.stopped));
  run.outcome = withGuardHints(run.outcome, output.failedCommands, {
    policy: ready.enclosure.view?.policy ?? placed.placement.policy,
    isCheck: false,
    isOffline: ready.guards.network.length > 0,
    isWithheld: withheldFrom(ready.enclosure, agent.host, run.secrets),
  });
  const claimed = output.evidence.finished?.failure;
  // `judge` may accept an answer that the CLI rejected.
  const maySucceed = ending._tag !== "Stopped" && (claimed === null || claimed?.kind === "invalid-output");
  if (maySucceed) yield* callAdapter(() => ready.launch.confirm ?? Effect.void);
  return ending;
});

const asNotice = (warning: Warning): EventBody => ({ type: "notice", ...warning });

const announce = (
  run: ActiveRun,
  { enclosure, guards, allowed, agentVersion, warnings }: ReadyLaunch,
  adapter: Adapter,
): Effect.Effect<void> =>
  run.record([
    { type: "started", agent: run.outcome.agent, containment: enclosure.tier, guards, ...(allowed && { allowed }) },
    ...(agentVersion ? [{ type: "session" as const, agentVersion }] : []),
    ...warnings.map(asNotice),
    ...budgetGaps(run.budget, adapter),
  ]);
