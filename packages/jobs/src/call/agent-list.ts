import type { InvalidRequest } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import { invalidCall } from "./invalid.ts";
import { MAX_AGENTS } from "./settings.ts";

export interface AgentChoice {
  readonly agent: string;
  readonly model?: string | undefined;
}

/** Splits `codex,claude:opus` at the commas, and each at its first colon. */
export const parseAgents = (
  list: string,
  model?: string,
): Effect.Effect<ReadonlyArray<AgentChoice>, InvalidRequest> => {
  const refuse = (message: string, hint: string): Effect.Effect<never, InvalidRequest> =>
    Effect.fail(invalidCall(message, hint));
  const choices = list.split(",").map((item): AgentChoice => {
    const [agent = "", ...rest] = item.trim().split(":");
    return { agent, model: rest.length > 0 ? rest.join(":") : model };
  });
  if (choices.some((choice) => choice.agent === "")) {
    return refuse("An agent's name is missing.", 'Give a comma list such as "codex" or "codex,claude:opus".');
  }
  if (choices.length > MAX_AGENTS) {
    return refuse(
      `One call takes up to ${MAX_AGENTS} agents, and this names ${choices.length}.`,
      "Split it into several calls.",
    );
  }
  if (model !== undefined && (choices.length > 1 || choices[0]?.model !== model)) {
    const problem = choices.length > 1 ? "One model cannot be given to several agents." : "The model is given twice.";
    return refuse(problem, 'Leave out --model, and give each agent its own: "codex:MODEL,claude:MODEL".');
  }
  return Effect.succeed(choices);
};
