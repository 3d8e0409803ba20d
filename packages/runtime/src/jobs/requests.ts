import { statSync } from "node:fs";
import { InvalidRequest, type RunRequest } from "@pi-cli-subagent/core";
import { attempt, newId } from "@pi-cli-subagent/core/internal";
import * as Effect from "effect/Effect";
import type { User } from "../layer.ts";
import { absolute } from "../settings/load.ts";
import { type AgentSettings, MAX_AGENTS, type PerRun } from "../settings/schema.ts";
import { parseDuration } from "../settings/units.ts";
import type { Job } from "./job.ts";

export interface Choice {
  readonly agent: string;
  readonly model?: string | undefined;
}

/** Splits `codex,claude:opus` at the commas, and each at its first colon. */
export const parseAgents = (list: string, model?: string): Effect.Effect<ReadonlyArray<Choice>, InvalidRequest> => {
  const wrong = (message: string, hint: string): Effect.Effect<never, InvalidRequest> =>
    Effect.fail(new InvalidRequest({ message, hint }));
  const choices = list.split(",").map((item): Choice => {
    const [agent = "", ...rest] = item.trim().split(":");
    return { agent, model: rest.length > 0 ? rest.join(":") : model };
  });
  if (choices.some((choice) => choice.agent === "")) {
    return wrong("An agent's name is missing.", 'Give a comma list such as "codex" or "codex,claude:opus".');
  }
  if (choices.length > MAX_AGENTS) {
    return wrong(
      `One call takes up to ${MAX_AGENTS} agents, and this names ${choices.length}.`,
      "Split it into several calls.",
    );
  }
  if (model !== undefined && (choices.length > 1 || choices[0]?.model !== model)) {
    const problem = choices.length > 1 ? "One model cannot be given to several agents." : "The model is given twice.";
    return wrong(problem, 'Leave out --model, and give each agent its own: "codex:MODEL,claude:MODEL".');
  }
  return Effect.succeed(choices);
};

export type Call = Omit<Job, "kind" | "agent"> & Pick<PerRun, "setup">;

/** The call with absolute paths, which mean the same in a worktree, in a worker and in a follow-up. */
export const anchorCall = <A extends Call>(call: A, home: string): A & { readonly cwd: string } => {
  const cwd = absolute(home, ".", call.cwd ?? ".");
  const at = (path: string): string => absolute(home, cwd, path);
  return {
    ...call,
    cwd,
    project: call.project && absolute(home, ".", call.project),
    attach: call.attach?.map((item) => (typeof item === "string" ? at(item) : item)),
    addDirs: call.addDirs?.map(at),
    denyRead: call.denyRead?.map(at),
  };
};

/** The call, then the agent's entry, then the top of the settings. The nearest wins, and lists add up. */
export const settle = ({ settings, options }: User["Service"], agent: string, call: Call): AgentSettings => {
  const { agents = {} } = settings.values;
  const entry = Object.hasOwn(agents, agent) ? agents[agent] : undefined;
  const layers: ReadonlyArray<AgentSettings> = [settings.values, entry ?? {}, call];
  const given = layers.flatMap((layer) => Object.entries(layer).filter(([, value]) => value !== undefined));
  const all = (key: "passEnv" | "denyRead"): string[] => [...new Set(layers.flatMap((layer) => layer[key] ?? []))];
  // The sandbox hides only the usual settings file. A pipe or a device, such as /dev/null, holds nothing to hide.
  const ownFile = options.config !== undefined && isFile(settings.file) ? [settings.file] : [];
  return { ...Object.fromEntries(given), passEnv: all("passEnv"), denyRead: [...all("denyRead"), ...ownFile] };
};

const isFile = (path: string): boolean => attempt(() => statSync(path).isFile()) === true;

/** The part of a request that the call and the settings decide. */
export const requestFor = (
  user: User["Service"],
  { agent, model }: Choice,
  call: Call & { readonly cwd: string },
): Omit<RunRequest, "task"> & { readonly id: string } => {
  const settled = settle(user, agent, call);
  const duration = (text: string | undefined): number | null | undefined =>
    text === undefined ? undefined : parseDuration(text);
  return {
    id: newId(),
    agent,
    cwd: call.cwd,
    model: model ?? settled.model,
    effort: settled.effort,
    focus: call.focus,
    attach: call.attach,
    addDirs: call.addDirs,
    maxCostUsd: settled.maxCost ?? undefined,
    login: settled.login,
    timeoutMs: duration(settled.timeout),
    idleTimeoutMs: duration(settled.idleTimeout),
    passEnv: settled.passEnv,
    denyRead: settled.denyRead,
    hideEnvFilesIn: call.project === undefined ? undefined : [call.project],
    containment: settled.containment,
  };
};
