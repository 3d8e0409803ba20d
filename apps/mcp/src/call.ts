import type { CallToolResult, ServerContext } from "@modelcontextprotocol/server";
import {
  aborted,
  addNotes,
  callTool,
  fitDetails,
  howToWait,
  idOf,
  type Operations,
} from "@pi-cli-subagent/runtime/apps";
import type { ToolName } from "@pi-cli-subagent/runtime/tools";
import { formatDuration } from "@pi-cli-subagent/system";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import { answerDeadline, isTimeout } from "./client-timeout.ts";
import type { Host } from "./host.ts";
import { makeProgress } from "./progress.ts";
import type { Project } from "./roots.ts";

const HEARTBEAT_MS = 10_000;

/** What the server remembers of its one client between calls. */
export interface ClientState {
  /** The shortest time after which the client was seen to give up. */
  seenTimeoutMs: number;
  /** For the next result that the client will read. */
  readonly notes: string[];
}

export interface ToolRequest {
  readonly tool: ToolName;
  readonly args: unknown;
  readonly request: ServerContext["mcpReq"];
  readonly timeoutMs: number;
  readonly isTimeoutKnown: boolean;
  /** What to add when an agent is not found or not logged in. */
  readonly environmentHint: string;
  readonly project: Effect.Effect<Project>;
}

export const answerCall = Effect.fnUntraced(function* (
  host: Host,
  state: ClientState,
  { tool, args, request, timeoutMs, isTimeoutKnown, environmentHint, project }: ToolRequest,
): Effect.fn.Return<CallToolResult, never, Operations> {
  const start = yield* Clock.currentTimeMillis;
  const elapsed = Effect.map(Clock.currentTimeMillis, (now) => now - start);
  const deadlineMs = answerDeadline(Math.min(timeoutMs, state.seenTimeoutMs));
  const progress = makeProgress(progressSender(request), Math.min(HEARTBEAT_MS, deadlineMs / 4));
  let id = "";
  let hasTimedOut = false;
  const remind = (): void => {
    if (hasTimedOut && id)
      state.notes.push(`An earlier call of ${tool} timed out, but its work went on. ${howToWait(id)}`);
  };

  // Reports progress until the request is aborted, then says whether to cancel the runs too.
  const watch = yield* Effect.forkChild(
    Effect.gen(function* () {
      yield* Effect.raceFirst(aborted(request.signal), progress.report);
      const waited = yield* elapsed;
      if (!isTimeout(request.signal.reason, waited, isTimeoutKnown ? timeoutMs : undefined)) return true;
      hasTimedOut = true;
      state.seenTimeoutMs = Math.min(state.seenTimeoutMs, Math.max(waited, 1000));
      host.log(`The client gave up on ${tool} after ${formatDuration(waited)}. Later calls will answer sooner.`);
      remind();
      return tool === "dispatch_runs";
    }),
    { startImmediately: true },
  );
  const cancel = Effect.flatMap(Fiber.join(watch), (shouldCancel) => (shouldCancel ? Effect.void : Effect.never));

  const { cwd, doubt } = yield* project;
  const result = yield* callTool(tool, args, {
    cwd,
    session: host.session,
    cancel: Effect.race(cancel, aborted(host.session.closing)),
    clientTimeoutMs: Number.isFinite(deadlineMs) ? Math.max(0, deadlineMs - (yield* elapsed)) : undefined,
    onEvent: progress.onEvent,
    onQueued: (runs) =>
      Effect.suspend(() => {
        id = idOf(runs, tool === "dispatch_review");
        remind();
        return progress.onQueued(runs);
      }),
  });
  const mayLackVariables =
    result.isError &&
    result.details.runs.some(({ failure }) => failure?.kind === "auth" || failure?.kind === "agent-not-found");
  const { text, details, isError } = addNotes(result, [
    mayLackVariables ? environmentHint : undefined,
    doubt,
    ...(request.signal.aborted ? [] : state.notes.splice(0)),
  ]);
  return { content: [{ type: "text", text }], structuredContent: { ...fitDetails(details) }, isError };
});

const progressSender =
  ({ _meta, notify }: ToolRequest["request"]) =>
  (progress: number, message: string): Effect.Effect<void> => {
    const progressToken = _meta?.progressToken;
    if (progressToken === undefined) return Effect.never;
    const params = { progressToken, progress, message };
    return Effect.ignore(Effect.tryPromise(() => notify({ method: "notifications/progress", params })));
  };
