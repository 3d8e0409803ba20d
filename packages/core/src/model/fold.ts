import { newId, oneLine } from "@pi-cli-subagent/system";
import type { EventBody } from "./events.ts";
import { LIMITS } from "./limits.ts";
import type { Failure, Mode, Outcome, Warning } from "./outcome.ts";
import type { RunRequest } from "./request.ts";
import { NO_USAGE } from "./usage.ts";

/** The outcome of a run to which nothing has happened yet. */
export const queuedOutcome = (request: RunRequest, mode: Mode, now: number): Outcome => ({
  version: 1,
  id: request.id ?? newId(),
  groupId: request.groupId ?? newId(),
  resumedFrom: request.resume?.runId ?? null,
  agent: request.agent,
  agentVersion: null,
  sessionId: null,
  cwd: request.cwd,
  title: oneLine(request.title ?? request.task, 80),
  mode,
  status: "queued",
  text: "",
  data: null,
  failure: null,
  warnings: [],
  model: { requested: request.model ?? null, reported: null },
  effort: { requested: request.effort ?? null, reported: null },
  usage: { ...NO_USAGE },
  containment: null,
  guards: { writes: [], secretFiles: [], network: [] },
  workspace: null,
  startedAt: new Date(now).toISOString(),
  durationMs: 0,
});

/** The outcome so far, after one more event. */
export const advance = (outcome: Outcome, event: EventBody): Outcome => {
  switch (event.type) {
    case "started": {
      const { containment, guards, allowed } = event;
      return { ...outcome, status: "running", containment, guards, ...(allowed && { allowed }) };
    }
    case "session":
      return {
        ...outcome,
        sessionId: event.sessionId ?? outcome.sessionId,
        agentVersion: event.agentVersion ?? outcome.agentVersion,
        model: { ...outcome.model, reported: event.model ?? outcome.model.reported },
        effort: { ...outcome.effort, reported: event.effort ?? outcome.effort.reported },
      };
    case "message":
    case "finished":
      return event.text?.trim() ? { ...outcome, text: event.text } : outcome;
    case "tool":
      return event.status === "refused"
        ? warn(outcome, { kind: "refused", message: `${event.name} was refused: ${oneLine(event.input, 200)}` })
        : outcome;
    case "usage":
      return { ...outcome, usage: event.usage };
    case "notice":
      return warn(outcome, event);
    case "outcome":
      return event.outcome;
  }
};

/** Adds a warning once. Their number and length are bounded, so that an agent cannot make an outcome grow. */
export const warn = (outcome: Outcome, warning: Warning): Outcome => {
  const { warnings } = outcome;
  const { kind } = warning;
  const isLong = warning.message.length > LIMITS.warningLength;
  const message = isLong ? oneLine(warning.message, LIMITS.warningLength) : warning.message;
  if (warnings.some((known) => known.kind === kind && known.message === message)) return outcome;
  // The first of a kind gets more room, so that fifty retries cannot crowd out a weaker guard.
  const room = warnings.some((known) => known.kind === kind) ? LIMITS.warnings : LIMITS.warnings * 2;
  if (warnings.length < room) return { ...outcome, warnings: [...warnings, { kind, message }] };
  return warnings.includes(MORE) ? outcome : { ...outcome, warnings: [...warnings, MORE] };
};

const MORE: Warning = {
  kind: "more-warnings",
  message: "There were more warnings than an outcome keeps; see the events.",
};

/** Ends an outcome at `now`. No failure means success. */
export const conclude = (outcome: Outcome, failure: Failure | null, now: number): Outcome => ({
  ...outcome,
  status: failure === null ? "succeeded" : failure.kind === "cancelled" ? "cancelled" : "failed",
  failure,
  durationMs: Math.max(0, now - Date.parse(outcome.startedAt)),
});
