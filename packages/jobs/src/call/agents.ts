import { type Inspection, type InvalidRequest, inspect, Registry } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import type { AgentChoice } from "./agent-list.ts";
import type { Anchored, CallFields } from "./paths.ts";
import { requestFor } from "./requests.ts";
import { type Services, User } from "./user.ts";

export const isReady = ({ problem, login }: Inspection): boolean => problem === null && login?.status !== "missing";

export const inspectAgent = Effect.fnUntraced(function* (
  choice: AgentChoice,
  call: Anchored<CallFields>,
): Effect.fn.Return<Inspection, never, Services> {
  const unknown = { executable: null, version: null, login: null, containment: null, guards: null, warnings: [] };
  return yield* Effect.catch(inspect(requestFor(yield* User, choice, call)), ({ failure }) =>
    Effect.succeed({ agent: choice.agent, ...unknown, problem: failure }),
  );
});

/** Fails on a name that is not known. An agent that cannot be loaded is left for its run, or `doctor`, to report. */
export const checkNames = (choices: ReadonlyArray<AgentChoice>): Effect.Effect<void, InvalidRequest, Registry> =>
  Registry.use(({ get }) =>
    Effect.forEach(choices, ({ agent }) => Effect.catchTag(get(agent), "RunError", () => Effect.void), {
      discard: true,
    }),
  );
