import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import type { Login } from "../adapter/adapter.ts";
import { findAgent, secretsOf } from "../adapter/agent.ts";
import { causeToFailure } from "../adapter/blame.ts";
import type { Registry } from "../adapter/registry.ts";
import type { InvalidRequest, Problem } from "../model/errors.ts";
import type { Failure, Guards, Tier, Warning } from "../model/outcome.ts";
import type { RunRequest } from "../model/request.ts";
import { Sandbox, type SandboxShape } from "../model/sandbox.ts";
import { checkRun, placeRun } from "../request/check.ts";
import { redactor } from "../secrets/redact.ts";
import { prepareLaunch } from "./launch.ts";

/** What a run of this agent would get here. A field is `null` when `problem` kept us from finding out. */
export interface Inspection {
  readonly agent: string;
  readonly executable: string | null;
  readonly version: string | null;
  /** The oldest release that is known to work, where the adapter names one. */
  readonly oldestVersion?: string | undefined;
  readonly login: {
    readonly description: string;
    readonly status: Login["status"];
    readonly hint: string | null;
  } | null;
  readonly containment: Tier | null;
  readonly guards: Guards | null;
  readonly warnings: ReadonlyArray<Warning>;
  readonly problem: Failure | null;
}

/** Goes through everything that a run does before it starts the agent, and so spends no tokens. */
export const inspect = Effect.fnUntraced(function* (
  request: Omit<RunRequest, "task">,
): Effect.fn.Return<Inspection, InvalidRequest, Sandbox | Registry> {
  const run = yield* checkRun({ ...request, task: "Inspect.", conventions: [] });
  const placement = run.placement ?? (yield* placeRun(run));
  const { oldestVersion } = Result.getOrUndefined(run.adapter) ?? {};
  const blank = { executable: null, version: null, login: null, containment: null, guards: null, warnings: [] };
  const unknown = { agent: request.agent, oldestVersion, ...blank };
  const attempt = <A, R>(step: Effect.Effect<A, Problem, R>): Effect.Effect<Result.Result<A, Failure>, never, R> =>
    Effect.matchCause(step, { onSuccess: Result.succeed, onFailure: (cause) => Result.fail(causeToFailure(cause)) });

  const found = yield* attempt(findAgent(run));
  if (Result.isFailure(found)) return { ...unknown, problem: found.failure };
  const { executable, login } = found.success;
  const known = {
    ...unknown,
    executable,
    login: { description: login.description, status: login.status, hint: login.hint ?? null },
  };
  const ready = yield* attempt(
    prepareLaunch({ ...run, placement }, found.success, undefined).pipe(
      Effect.updateService(Sandbox, rechecking),
      Effect.scoped,
    ),
  );
  const redact = redactor(secretsOf(login));
  if (Result.isFailure(ready)) return redact({ ...known, problem: ready.failure });
  const { agentVersion, enclosure, guards, warnings } = ready.success;
  return redact({
    ...known,
    version: agentVersion ?? null,
    containment: enclosure.tier,
    guards,
    warnings,
    problem: null,
  });
});

/** A machine can change in ways that a remembered pass does not notice, and this is where the user comes to find out. */
const rechecking = (sandbox: SandboxShape): SandboxShape => ({
  ...sandbox,
  open: (policy, spec) => sandbox.open(policy, { ...spec, recheck: true }),
  remember: (key, files, compute) => sandbox.remember(key, files, compute, { refresh: true }),
});
