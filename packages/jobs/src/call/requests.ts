import { statSync } from "node:fs";
import type { AnswerFormat, InvalidRequest, Mode, RunRequest } from "@pi-cli-subagent/core";
import { type CheckedRun, checkRun } from "@pi-cli-subagent/core/internal";
import { answerFormat } from "@pi-cli-subagent/runs";
import { attempt, isWithin, newId, realPath, resolveUserPath } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { Json } from "effect/Schema";
import { parseDuration } from "./duration.ts";
import { invalidCall } from "./invalid.ts";
import type { Job, JobOf } from "./job.ts";
import { projectsAt } from "./projects.ts";
import { type AgentSettings, MAX_AGENTS, PerRun, type ProjectSettings } from "./settings.ts";
import { type Services, User } from "./user.ts";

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

export type CallFields = Omit<Job, "kind" | "agent"> & Pick<PerRun, "setup" | "check">;

export type Anchored<A> = A & { readonly cwd: string };

/** The call with absolute paths, which mean the same in a worktree, in a worker and in a follow-up. */
export const anchorPaths = <A extends CallFields>(call: A, home: string): Anchored<A> => {
  const cwd = resolveUserPath(home, ".", call.cwd ?? ".");
  const at = (path: string): string => resolveUserPath(home, cwd, path);
  return {
    ...call,
    cwd,
    project: call.project && resolveUserPath(home, ".", call.project),
    attach: call.attach?.map((item) => (typeof item === "string" ? at(item) : item)),
    addDirs: call.addDirs?.map(at),
    denyRead: call.denyRead?.map(at),
    allowRead: call.allowRead?.map(at),
  };
};

/** The caller's folder where it lies in `root`, and otherwise `root` itself. */
export const cwdWithin = (root: string, cwd: string): string => (isWithin(root, realPath(cwd) ?? cwd) ? cwd : root);

/** The settings for a folder: the entries of the projects that hold it, over the top. */
export const settingsIn = ({ settings: { values } }: User["Service"], folder: string): ProjectSettings =>
  mergeLayers([values, ...projectsAt(values.projects ?? {}, folder)]);

/** The call, then the agent's entry, then the settings for the call's folder. */
export const settingsFor = (user: User["Service"], agent: string, call: Anchored<CallFields>): AgentSettings => {
  const { settings, options } = user;
  const { agents = {} } = settings.values;
  const entry = Object.hasOwn(agents, agent) ? agents[agent] : undefined;
  // The sandbox hides only the usual settings file. A pipe or a device, such as /dev/null, holds nothing to hide.
  const ownFile = options.config !== undefined && isFile(settings.file) ? [settings.file] : [];
  return mergeLayers([settingsIn(user, call.cwd), entry ?? {}, call, { passEnv: [], denyRead: ownFile }]);
};

/** The paths that are hidden from any of these agents. */
export const deniedToAny = (
  user: User["Service"],
  agents: ReadonlyArray<string>,
  call: Anchored<CallFields>,
): string[] => [...new Set(agents.flatMap((agent) => settingsFor(user, agent, call).denyRead ?? []))];

/** The last layer wins, but the lists among the per-run settings add up. */
const mergeLayers = <A extends PerRun>(layers: ReadonlyArray<A>): A => {
  const merged: Record<string, unknown> = {};
  for (const [key, value] of layers.flatMap((layer) => Object.entries<unknown>(layer))) {
    const earlier = merged[key];
    const addsUp = key in PerRun.fields && Array.isArray(earlier) && Array.isArray(value);
    if (value !== undefined) merged[key] = addsUp ? [...new Set([...earlier, ...value])] : value;
  }
  return merged as A;
};

/** The commands that a write run has before and after its agent. */
export const commandsFor = (
  user: User["Service"],
  agent: string,
  call: Anchored<CallFields>,
): Pick<PerRun, "setup" | "check"> => {
  const { setup, check } = settingsFor(user, agent, call);
  return { setup: setup === "off" ? undefined : setup, check: check === "off" ? undefined : check };
};

const isFile = (path: string): boolean => attempt(() => statSync(path).isFile()) === true;

/** The part of a request that the call and the settings decide. */
export const requestFor = (
  user: User["Service"],
  { agent, model }: AgentChoice,
  call: Anchored<CallFields>,
): Omit<RunRequest, "task"> & { readonly id: string } => {
  const settled = settingsFor(user, agent, call);
  const duration = (text: string | undefined): number | null | undefined =>
    text === undefined ? undefined : parseDuration(text);
  return {
    id: newId(),
    agent,
    cwd: call.cwd,
    model: model ?? settled.model,
    effort: settled.effort,
    focus: settled.focus,
    attach: call.attach,
    addDirs: call.addDirs,
    maxCostUsd: settled.maxCost ?? undefined,
    login: settled.login,
    timeoutMs: duration(settled.timeout),
    idleTimeoutMs: duration(settled.idleTimeout),
    passEnv: settled.passEnv,
    allowHosts: settled.allowHosts,
    web: settled.web || undefined,
    denyRead: settled.denyRead,
    allowRead: settled.allowRead,
    hideHome: settled.hideHome || undefined,
    hideEnvFilesIn: call.project === undefined ? undefined : [call.project],
    containment: settled.containment,
    scratch: settled.scratch || undefined,
  };
};

export const formatOf = (schema: Json | undefined): Effect.Effect<AnswerFormat | undefined, InvalidRequest> =>
  schema === undefined ? Effect.undefined : answerFormat(schema);

/** One checked request for each agent that the call names. */
export const checkTask = Effect.fnUntraced(function* (
  call: Anchored<JobOf<"run" | "implement">>,
  mode: Mode,
): Effect.fn.Return<ReadonlyArray<CheckedRun>, InvalidRequest, Services> {
  const user = yield* User;
  const format = yield* formatOf(call.schema);
  return yield* Effect.forEach(yield* parseAgents(call.agent, call.model), (choice) =>
    checkRun({ ...requestFor(user, choice, call), task: call.task }, format, mode),
  );
});
