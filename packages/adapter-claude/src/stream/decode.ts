import type { AgentEvent, ExitStatus, JsonLine } from "@pi-cli-subagent/core";
import { objectAt } from "@pi-cli-subagent/system";
import * as Predicate from "effect/Predicate";
import * as Result from "effect/Result";
import type { Json } from "effect/Schema";
import { Answer } from "./answer.ts";
import * as Claude from "./events.ts";
import { checkEffort, checkInit, type Expected } from "./expected.ts";
import { type FailureDetails, failureFromResult, isRejection, rejectedFlag, retryEvent } from "./failures.ts";
import { ToolCalls } from "./tools.ts";
import { finalUsage, UsageCounter } from "./usage.ts";

type Events = ReadonlyArray<AgentEvent>;

/** Events that we know, and that say nothing about the outcome. */
const QUIET = new Set([
  ...["keep_alive", "tool_progress", "tool_use_summary", "auth_status"],
  ...["status", "thinking_tokens", "compact_boundary", "session_state_changed", "notification", "commands_changed"],
  ...["task_started", "task_progress", "task_updated", "task_notification", "background_tasks_changed"],
  ...["hook_started", "hook_progress", "hook_response"],
]);

/** Turns one run's `stream-json` lines into events. Its memory does not grow with the stream. */
export class Decoder {
  readonly #expected: Expected;
  readonly #answer = new Answer();
  readonly #tools = new ToolCalls();
  readonly #usage = new UsageCounter();
  readonly #details: FailureDetails = { rejections: 0 };
  #hasSpoken = false;
  #model: string | undefined;
  /** The last structured answer, valid or not. */
  #lastAttempt: unknown;

  constructor(expected: Expected) {
    this.#expected = expected;
  }

  readonly decode = (line: JsonLine): Events => {
    this.#hasSpoken = true;
    const name = line.type === "system" ? line.subtype : line.type;
    if (typeof name !== "string") return [{ type: "unknown", name: "(no type)" }];
    return this.#known(name, line) ?? [{ type: "unknown", name }];
  };

  /** The events that are left once the process has gone. */
  end(exit: ExitStatus): Events {
    const failure = this.#hasSpoken ? undefined : rejectedFlag(exit);
    return failure ? [{ type: "finished", failure }] : this.#answer.flush();
  }

  #known(name: string, line: JsonLine): Events | undefined {
    switch (name) {
      case "stream_event":
        return Predicate.isObject(line.event) ? this.#partial(line.event) : undefined;
      case "assistant":
        return Claude.isAssistant(line) ? this.#assistant(line) : undefined;
      case "user":
        return Claude.isUser(line) ? this.#tools.finish(line) : undefined;
      case "result":
        return this.#result(line);
      case "init":
        return Claude.isInit(line) ? this.#init(line) : undefined;
      case "control_response":
        return Claude.isSettingsAnswer(line)
          ? checkEffort(line.response.response.applied.effort, this.#expected)
          : undefined;
      case "api_retry":
        if (!Claude.isRetry(line)) return undefined;
        this.#details.rejections = isRejection(line) ? this.#details.rejections + 1 : 0;
        return [retryEvent(line, this.#details.rejections, this.#expected.loginHint)];
      case "permission_denied":
        if (typeof line.tool_use_id === "string") this.#tools.deny(line.tool_use_id);
        return [];
      case "rate_limit_event":
        if (!Claude.isRateLimit(line)) return undefined;
        if (line.rate_limit_info.status === "rejected")
          this.#details.resetsAt = line.rate_limit_info.resetsAt ?? undefined;
        return [];
      case "model_fallback":
      case "model_refusal_fallback":
      case "model_refusal_no_fallback":
      case "informational":
        if (typeof line.content !== "string") return undefined;
        return !line.content || (name === "informational" && line.level !== "warning")
          ? []
          : [{ type: "notice", kind: "agent-warning", message: line.content }];
      default:
        return QUIET.has(name) ? [] : undefined;
    }
  }

  #init(init: Claude.Init): Events {
    this.#model = init.model ?? undefined;
    const { session_id: sessionId, claude_code_version: version } = init;
    return [
      { type: "session", sessionId: sessionId ?? undefined, agentVersion: version ?? undefined, model: this.#model },
      ...checkInit(init, this.#expected),
    ];
  }

  /** By far the most frequent line, so it is read without a schema. */
  #partial(event: JsonLine): Events {
    if (event.type === "content_block_delta") {
      const { text } = objectAt(event.delta);
      if (typeof text === "string") this.#answer.append(text);
    } else if (event.type === "content_block_start") this.#answer.startBlock();
    else if (event.type === "message_delta") {
      if (objectAt(event.delta).stop_reason === "max_tokens") this.#answer.hitLimit();
      if (Claude.isApiUsage(event.usage)) return [{ type: "usage", usage: this.#usage.end(event.usage) }];
    } else if (event.type === "message_start" && Claude.isMessageStart(event)) {
      const usage = this.#usage.begin(event.message.id, event.message.usage);
      if (usage) return [{ type: "usage", usage }];
    }
    return [];
  }

  #assistant({ error, message: { id, model, usage, content } }: Claude.Assistant): Events {
    this.#details.error = error ?? undefined;
    // The CLI's own words about a failure, which the result repeats. They must not replace a partial answer.
    if (error || model === "<synthetic>") return [];
    this.#details.rejections = 0;
    const events: AgentEvent[] = [];
    if (model && model !== this.#model) {
      this.#model = model;
      events.push({ type: "session", model });
    }
    const total = this.#usage.begin(id, usage);
    if (total) events.push({ type: "usage", usage: total });
    for (const block of content) {
      if (Claude.isTextBlock(block)) events.push(this.#answer.endBlock(block.text));
      if (!Claude.isToolUse(block)) continue;
      this.#answer.reset();
      if (block.name === "StructuredOutput") this.#lastAttempt = block.input;
      else events.push(this.#tools.start(block));
    }
    return events;
  }

  #result(line: JsonLine): Events {
    const usage = finalUsage(line, this.#expected.isResumed);
    const events = this.#answer.flush();
    if (usage) events.push({ type: "usage", usage });
    const decoded = Claude.decodeResult(line);
    if (Result.isFailure(decoded)) {
      const message = `Claude Code's result cannot be read: ${decoded.failure.message}`;
      const hint = "Check this version of the CLI with `subagent verify claude`.";
      return [...events, { type: "finished", failure: { kind: "malformed-stream", message, hint } }];
    }
    const result = decoded.success;
    const failure = failureFromResult(result, this.#details, this.#expected.loginHint);
    if (!failure) {
      const text = result.result ? this.#answer.whole(result.result) : undefined;
      // A model whose answer the CLI rejected may go on in prose. That answer is then all there is, and core judges it.
      const rejected = /\{\s*"/.test(text ?? "") ? undefined : (this.#lastAttempt as Json | undefined);
      return [...events, { type: "finished", failure, text, data: result.structured_output ?? rejected }];
    }
    const text = failure.kind === "invalid-output" ? JSON.stringify(this.#lastAttempt) : undefined;
    return [...events, { type: "finished", failure, text }];
  }
}
