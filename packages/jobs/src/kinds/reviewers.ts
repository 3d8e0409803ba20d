import { InvalidRequest, Registry } from "@pi-cli-subagent/core";
import { PluginHost } from "@pi-cli-subagent/plugin-host";
import * as Effect from "effect/Effect";
import { type AgentChoice, parseAgents } from "../call/agent-list.ts";
import { checkNames, inspectAgent, isReady } from "../call/agents.ts";
import { settingsIn } from "../call/merge-settings.ts";
import type { Anchored, CallFields } from "../call/paths.ts";
import { type Services, User } from "../call/user.ts";
import type { ReviewCall } from "./attempt.ts";

const USUAL_REVIEWERS = ["codex", "claude"];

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
  call: ReviewCall,
): Effect.fn.Return<Reviewers, InvalidRequest, Services> {
  const settings = settingsIn(yield* User, call.cwd);
  const list = call.agent ?? (settings.defaultAgents?.join(",") || undefined);
  const minAgreement = call.minAgreement ?? settings.minAgreement ?? 1;
  const checkAgreement = ({ length }: ReadonlyArray<unknown>): Effect.Effect<void, InvalidRequest> =>
    length >= minAgreement
      ? Effect.void
      : Effect.fail(cannotAgree(minAgreement, length, call.minAgreement === undefined));
  if (call.agent === undefined && call.author !== undefined) {
    const others = readyOthers(call, call.author, "Or name the reviewers.");
    const ready = Effect.flatMap(others, (names) => parseAgents(names, call.model));
    return { names: yield* (yield* Registry).names, choose: Effect.tap(ready, checkAgreement), minAgreement };
  }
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

/** These can look ready on a key that was set for another tool, so they review only for a user who chose them. */
const ONLY_BY_CHOICE = ["opencode", "copilot"];

const candidates = Effect.fnUntraced(function* (): Effect.fn.Return<ReadonlyArray<string>, InvalidRequest, Services> {
  const [{ settings }, plugins] = [yield* User, yield* (yield* PluginHost).plugins];
  const own = [...Object.keys(settings.values.agents ?? {}), ...plugins.flatMap(({ agents }) => agents)];
  return (yield* (yield* Registry).names).filter((name) => !ONLY_BY_CHOICE.includes(name) || own.includes(name));
});

/** The ready agents other than a change's author: of the user's reviewers, or else of the usual ones, or else of all. */
export const readyOthers = Effect.fnUntraced(function* (
  call: Anchored<CallFields>,
  author: string,
  otherwise: string,
): Effect.fn.Return<string, InvalidRequest, Services> {
  const { defaultAgents } = settingsIn(yield* User, call.cwd);
  const groups = defaultAgents?.length ? [defaultAgents] : [USUAL_REVIEWERS, yield* candidates()];
  for (const names of groups) {
    const others = (yield* Effect.forEach(names, (name) => parseAgents(name)))
      .flat()
      .filter(({ agent }) => agent !== author);
    const ready = yield* Effect.filter(others, (choice) => Effect.map(inspectAgent(choice, call), isReady), {
      concurrency: 4,
    });
    if (ready.length > 0) return ready.map(({ agent, model }) => (model ? `${agent}:${model}` : agent)).join(",");
  }
  return yield* new InvalidRequest({
    message: `No agent ${defaultAgents?.length ? "in the defaultAgents setting " : ""}other than ${author} is ready to review.`,
    hint: `\`subagent doctor\` says why. ${otherwise}`,
  });
});
