import type { PermissionOption, RequestPermissionRequest, RequestPermissionResponse } from "@agentclientprotocol/sdk";
import type { Mode, PluginEvent, PluginFailure } from "@pi-cli-subagent/plugin-host";
import { NO_ANSWER } from "./failure.ts";
import { type Answer, Chunk, Cost, Notice, Notification, ToolCall, usageOf } from "./messages.ts";

type Tool = Extract<PluginEvent, { type: "tool" }>;

const KINDS = new Map<string | undefined, Tool["kind"]>([
  ["execute", "command"],
  ["read", "read"],
  ["search", "read"],
  ["edit", "edit"],
  ["delete", "edit"],
  ["move", "edit"],
]);

// The fence is what keeps a command from writing. It cannot confine a fetch, or a tool of no known kind.
const LOOKING = ["read", "search", "think", "execute"];
const ALLOWED: Record<Mode, ReadonlyArray<string>> = {
  "read-only": LOOKING,
  write: [...LOOKING, "edit", "delete", "move"],
};

/** Known updates that say nothing which an outcome holds. */
const QUIET =
  /^(user_message_chunk|agent_thought_chunk|plan(_\w+)?|compaction_\w+|session_message(_chunk)?|(available_commands|current_mode|config_option|session_info|subagent)_update)$/;

const STOPS = new Map([
  ["max_tokens", "reached its limit of tokens"],
  ["max_turn_requests", "reached its limit of model requests"],
  ["refusal", "refused to go on"],
  ["cancelled", "cancelled its own turn"],
]);

const COMMANDS_FAILED: PluginEvent = {
  type: "notice",
  kind: "commands-failed",
  message: "Every command that the agent tried failed. ACP does not say whether any of them could start.",
};

/** One prompt's updates, turned into events. */
export class Turn {
  /** Set when the prompt is sent. Updates before that replay an earlier conversation. */
  sessionId: string | undefined;
  isCancelled = false;

  readonly #mode: Mode;
  readonly #isFollowUp: boolean;
  readonly #running = new Map<string, ToolCall>();
  readonly #refused = new Set<string>();
  #messageId: string | undefined;
  #hasAnswered = false;
  /** Whether a tool that may change something has succeeded. */
  #hasWorked = false;
  #lastSucceeded = false;
  /** How the commands that have ended went. */
  readonly #commandResults = new Set<Tool["status"]>();
  #usedTools = false;
  #costUsd: number | undefined;

  constructor(mode: Mode, isFollowUp: boolean) {
    this.#mode = mode;
    this.#isFollowUp = isFollowUp;
  }

  hear(method: string, params: unknown): ReadonlyArray<PluginEvent> {
    // An underscore marks an extension, which a client may ignore.
    if (method !== "session/update") return /^[_$]/.test(method) ? [] : [{ type: "unknown", name: method }];
    const { data } = Notification.safeParse(params);
    if (!data) return [{ type: "unknown", name: method }];
    const { sessionId, update } = data;
    if (sessionId !== this.sessionId || QUIET.test(update.sessionUpdate)) return [];
    return this.#update(update) ?? [{ type: "unknown", name: update.sessionUpdate }];
  }

  permit({ toolCall, options }: RequestPermissionRequest): [RequestPermissionResponse, ReadonlyArray<PluginEvent>] {
    if (this.isCancelled) return [{ outcome: { outcome: "cancelled" } }, []];
    // A question about one side of a call, such as a folder that it reads, comes as `other`. The call's kind decides.
    const kind = toolCall.kind === "other" ? undefined : toolCall.kind;
    const call = this.#merged(ToolCall.parse({ ...toolCall, kind }));
    const offered = (wanted: PermissionOption["kind"]): PermissionOption | undefined =>
      options.find((option) => option.kind === wanted);
    // Options are chosen by kind, since their ids differ between agents. Never `always`: the agent would store it.
    const allow = ALLOWED[this.#mode].includes(call.kind ?? "other") ? offered("allow_once") : undefined;
    const chosen = allow ?? offered("reject_once");
    const response: RequestPermissionResponse = {
      outcome: chosen ? { outcome: "selected", optionId: chosen.optionId } : { outcome: "cancelled" },
    };
    const started = this.#tool({ ...call, status: "in_progress" });
    if (allow) return [response, started];
    this.#running.delete(call.toolCallId);
    this.#refused.add(call.toolCallId);
    this.#lastSucceeded = false;
    return [response, [...started, eventOf(call, "refused")]];
  }

  finish({ stopReason, usage }: Answer): ReadonlyArray<PluginEvent> {
    const message = "These token counts are the agent's own. Some ACP agents count only the last model request.";
    return [
      ...(usage ? [{ type: "usage" as const, usage: { ...usageOf(usage), costUsd: this.#costUsd } }] : []),
      ...(usage && this.#usedTools ? [{ type: "notice" as const, kind: "approximate-usage", message }] : []),
      ...(this.#commandResults.has("failed") && !this.#commandResults.has("succeeded") && !this.isCancelled
        ? [COMMANDS_FAILED]
        : []),
      { type: "finished", failure: this.#failure(stopReason) },
    ];
  }

  #failure(stopReason: string): PluginFailure | null {
    if (stopReason !== "end_turn") {
      const { hint } = NO_ANSWER;
      return { kind: "agent-error", message: `The agent ${STOPS.get(stopReason) ?? `stopped: ${stopReason}`}.`, hint };
    }
    // What it said before its last tool call is no answer. Some agents end the turn on a refusal.
    if (this.#hasAnswered) return null;
    // In write mode a change is a result without words, unless the turn broke off.
    if (this.#mode === "write" && this.#hasWorked && this.#lastSucceeded && this.#running.size === 0) return null;
    return NO_ANSWER;
  }

  #update(update: { readonly sessionUpdate: string }): ReadonlyArray<PluginEvent> | undefined {
    switch (update.sessionUpdate) {
      case "agent_message_chunk": {
        const { data } = Chunk.safeParse(update);
        return data && this.#say(data.content.text ?? "", data.messageId);
      }
      case "tool_call":
      case "tool_call_update": {
        const { data } = ToolCall.safeParse(update);
        return data && this.#tool(data);
      }
      case "usage_update": {
        // Its tokens are how full the context is. Its cost is the whole conversation's, and so only a first turn's own.
        const costUsd = Cost.safeParse(update).data?.cost.amount;
        if (!costUsd || this.#isFollowUp) return [];
        this.#costUsd = costUsd;
        return [{ type: "usage", usage: { costUsd } }];
      }
      case "notice": {
        const { data } = Notice.safeParse(update);
        const message = [data?.title, data?.description].filter(Boolean).join(": ");
        return data && (data.severity === "info" ? [] : [{ type: "notice", kind: "agent-warning", message }]);
      }
      default:
        return undefined;
    }
  }

  #say(text: string, messageId: string | undefined): ReadonlyArray<PluginEvent> {
    if (!text) return [];
    const isNext = this.#hasAnswered && messageId !== undefined && messageId !== this.#messageId;
    this.#messageId = messageId;
    this.#hasAnswered ||= text.trim() !== "";
    return [{ type: "delta", text: isNext ? `\n\n${text}` : text }];
  }

  /** An update holds only what changed. */
  #merged(update: ToolCall): ToolCall {
    const changes = Object.entries(update).filter(([, value]) => value !== undefined);
    return { ...this.#running.get(update.toolCallId), ...Object.fromEntries(changes), toolCallId: update.toolCallId };
  }

  #tool(update: ToolCall): ReadonlyArray<PluginEvent> {
    const id = update.toolCallId;
    const hasEnded = update.status === "completed" || update.status === "failed";
    if (hasEnded ? this.#refused.delete(id) : this.#refused.has(id)) return [];
    const before = this.#running.get(id);
    const call = this.#merged(update);
    if (!before) this.#hasAnswered = false;
    this.#usedTools = true;
    if (hasEnded) {
      this.#running.delete(id);
      // Agents call a command that the cancel killed `completed`.
      const event = eventOf(call, update.status === "completed" && !this.isCancelled ? "succeeded" : "failed");
      this.#lastSucceeded = event.status === "succeeded";
      this.#hasWorked ||= this.#lastSucceeded && event.kind !== "read";
      if (event.kind === "command") this.#commandResults.add(event.status);
      return [event];
    }
    // A pending call's input may still be on its way.
    const wasWaiting = !before || before.status === "pending";
    this.#running.set(id, wasWaiting ? call : { ...call, status: "in_progress" });
    return wasWaiting && call.status !== "pending" ? [eventOf(call, "started")] : [];
  }
}

const eventOf = (call: ToolCall, status: Tool["status"]): Tool => ({
  type: "tool",
  id: call.toolCallId,
  name: call.name ?? call.kind ?? "tool",
  kind: KINDS.get(call.kind) ?? "other",
  status,
  input: call.rawInput?.command ?? call.locations?.[0]?.path ?? call.title ?? "",
  output: status === "started" ? undefined : call.content?.flatMap(({ content }) => content?.text ?? []).join("\n"),
});
