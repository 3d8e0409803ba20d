import { type Containment, Registry } from "@pi-cli-subagent/core";
import type { CallError } from "@pi-cli-subagent/jobs";
import { type AgentChoice, anchorPaths, parseAgents, requestFor, type Services, User } from "@pi-cli-subagent/jobs";
import type { VerifyReport } from "@pi-cli-subagent/verify";
import * as Effect from "effect/Effect";

export interface VerifyOptions {
  /** A comma list. Default: every agent that is installed. */
  readonly agent?: string | undefined;
  /** Uses the real login and model, which costs tokens. */
  readonly live?: boolean | undefined;
  readonly containment?: Containment | undefined;
}

export const verifyAgents = Effect.fnUntraced(function* (
  options: VerifyOptions = {},
): Effect.fn.Return<VerifyReport, CallError, Services> {
  const user = yield* User;
  const registry = yield* Registry;
  const isNamed = options.agent !== undefined;
  const choices: ReadonlyArray<AgentChoice> = isNamed
    ? yield* parseAgents(options.agent)
    : (yield* registry.names).map((agent) => ({ agent }));
  // Among all agents, one that does not load is for `doctor` to report.
  const loaded = yield* Effect.forEach(choices, ({ agent }) =>
    isNamed ? registry.get(agent) : Effect.orElseSucceed(registry.get(agent), () => undefined),
  );
  const { verify } = yield* Effect.promise(() => import("@pi-cli-subagent/verify"));
  return yield* verify({
    adapters: loaded.filter((adapter) => adapter !== undefined),
    live: options.live,
    containment: options.containment ?? user.settings.values.containment,
    skipMissing: !isNamed,
    liveRequest: (name) => {
      const choice = choices.find(({ agent }) => agent === name) ?? { agent: name };
      const { model, effort, login, passEnv, maxCostUsd } = requestFor(user, choice, anchorPaths({}, user.home));
      return { model, effort, login, passEnv, maxCostUsd };
    },
  });
});
