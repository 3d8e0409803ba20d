import type { AnswerFormat, InvalidRequest, Mode, RunRequest } from "@pi-cli-subagent/core";
import { type CheckedRun, checkRun } from "@pi-cli-subagent/core/internal";
import { answerFormat } from "@pi-cli-subagent/runs";
import { newId } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { Json } from "effect/Schema";
import { type AgentChoice, parseAgents } from "./agent-list.ts";
import { parseDuration } from "./duration.ts";
import type { JobOf } from "./job.ts";
import { settingsFor } from "./merge-settings.ts";
import type { Anchored, CallFields } from "./paths.ts";
import { type Services, User } from "./user.ts";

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
