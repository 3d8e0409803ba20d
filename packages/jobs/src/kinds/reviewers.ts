import { InvalidRequest } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import { checkNames, inspectAgent, isReady } from "../call/agents.ts";
import type { JobOf } from "../call/job.ts";
import { type AgentChoice, type Anchored, type CallFields, parseAgents, settingsIn } from "../call/requests.ts";
import { type Services, User } from "../call/user.ts";

export const USUAL_REVIEWERS = ["codex", "claude"];

export interface Reviewers {
  /** Every agent that may take part. */
  readonly names: ReadonlyArray<string>;
  /** Those that do. Finding out which are ready takes time, so it waits until there is a change. */
  readonly choose: Effect.Effect<ReadonlyArray<AgentChoice>, InvalidRequest, Services>;
  /** How many of them must raise a finding. */
  readonly minAgreement: number;
}

/** The agents that the call or the settings name, or else the usual ones. */
export const findReviewers = Effect.fnUntraced(function* (
  call: Anchored<JobOf<"review">>,
): Effect.fn.Return<Reviewers, InvalidRequest, Services> {
  const settings = settingsIn(yield* User, call.cwd);
  const list = call.agent ?? (settings.defaultAgents?.join(",") || undefined);
  const minAgreement = call.minAgreement ?? settings.minAgreement ?? 1;
  const checkAgreement = ({ length }: ReadonlyArray<unknown>): Effect.Effect<void, InvalidRequest> =>
    length >= minAgreement
      ? Effect.void
      : Effect.fail(cannotAgree(minAgreement, length, call.minAgreement === undefined));
  if (list === undefined) {
    yield* checkAgreement(USUAL_REVIEWERS);
    const ready = Effect.flatMap(readyReviewers(call), (ready) => parseAgents(ready, call.model));
    return { names: USUAL_REVIEWERS, choose: Effect.tap(ready, checkAgreement), minAgreement };
  }
  const named = yield* parseAgents(list, call.model);
  // A misspelt name is a wrong call also when there is nothing to review.
  yield* checkNames(named);
  yield* checkAgreement(named);
  return { names: named.map(({ agent }) => agent), choose: Effect.succeed(named), minAgreement };
});

/** Such a review would set every finding aside, and pass any gate. */
const cannotAgree = (needed: number, reviewers: number, isSetting: boolean): InvalidRequest =>
  new InvalidRequest({
    message: `${isSetting ? "The minAgreement setting" : "--min-agreement"} asks that ${needed} reviewers agree, and this review has ${reviewers}.`,
    hint: `Name more reviewers, or ${isSetting ? "lower the setting, or " : ""}give --min-agreement ${reviewers}.`,
  });

const readyReviewers = Effect.fnUntraced(function* (
  call: Anchored<CallFields>,
): Effect.fn.Return<string, InvalidRequest, Services> {
  const found = yield* Effect.forEach(USUAL_REVIEWERS, (agent) => inspectAgent({ agent }, call), {
    concurrency: "unbounded",
  });
  const ready = found.filter(isReady).map(({ agent }) => agent);
  if (ready.length > 0) return ready.join(",");
  const lines = found.flatMap(({ agent, problem, login }) => {
    const reason = problem?.message ?? "It is not logged in.";
    const fix = problem ? problem.hint : login?.hint;
    return [reason.startsWith(`${agent} `) ? reason : `${agent}: ${reason}`, ...(fix ? [`  Fix: ${fix}`] : [])];
  });
  return yield* new InvalidRequest({
    message: "No reviewer is ready.",
    hint: [...lines, "Or name another agent, in the call or in the defaultAgents setting."].join("\n"),
  });
});
