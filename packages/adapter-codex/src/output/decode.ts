import type { AgentEvent, Failure, JsonLine, Login } from "@pi-cli-subagent/core";
import { objectAt, oneLine } from "@pi-cli-subagent/system";
import type * as Schema from "effect/Schema";
import { nonEmptyString } from "../table.ts";
import { isError, isThreadStarted, isTurnCompleted, isTurnFailed } from "./events.ts";
import { turnFailure, UNAUTHORIZED } from "./failures.ts";
import { decodeItem } from "./items.ts";
import { usageOf } from "./usage.ts";

export interface DecodeOptions {
  readonly login: Login;
  readonly isFollowUp: boolean;
  readonly maySearch: boolean;
  /** Maps an answer in strict mode's shape back to the one that was asked for. */
  readonly readAnswer: ((text: string) => Schema.Json | undefined) | undefined;
}

const RETRY = /^Reconnecting\.\.\.[^(]*(?:\((.*)\))?/s;

/** Turns one run's lines into events. */
export class Decoder {
  threadId: string | undefined;
  hasFinished = false;
  hasUsage = false;
  hasShownCommand = false;
  hasSucceededCommand = false;

  readonly #options: DecodeOptions;
  #answer = "";
  /** An error that `turn.failed` may be about to repeat. */
  #held: string | undefined;
  #rejections = 0;

  constructor(options: DecodeOptions) {
    this.#options = options;
  }

  decode(line: JsonLine): ReadonlyArray<AgentEvent> {
    if (this.#held === undefined) return this.#event(line) ?? [unknown(line)];
    if (line.type === "turn.failed" && objectAt(line.error).message === this.#held) this.#held = undefined;
    return [...this.flush(), ...this.decode(line)];
  }

  flush(): ReadonlyArray<AgentEvent> {
    const message = this.#held;
    this.#held = undefined;
    return message === undefined ? [] : [{ type: "notice", kind: "agent-error", message }];
  }

  #event(line: JsonLine): ReadonlyArray<AgentEvent> | undefined {
    switch (line.type) {
      case "item.started":
      case "item.completed": {
        const events = decodeItem(objectAt(line.item), line.type === "item.completed", this.#options.maySearch);
        const event = events?.[0];
        if (event?.type === "message") this.#answer = event.text;
        if (event?.type === "tool" && event.kind === "command") {
          this.hasShownCommand ||= event.status !== "started";
          this.hasSucceededCommand ||= event.status === "succeeded";
        }
        this.#rejections = 0;
        return events;
      }
      case "item.updated":
      case "turn.started":
        return [];
      case "thread.started":
        if (!isThreadStarted(line)) return undefined;
        this.threadId = line.thread_id;
        return [{ type: "session", sessionId: line.thread_id }];
      case "error":
        return isError(line) ? this.#error(line.message) : undefined;
      case "turn.completed":
        this.hasFinished = true;
        return this.#completed(line);
      case "turn.failed":
        this.hasFinished = true;
        return [failed(isTurnFailed(line) ? turnFailure(line.error.message, this.#options.login) : malformed(line))];
      default:
        return undefined;
    }
  }

  /** Never a failure in itself: only `turn.failed` is. */
  #error(message: string): ReadonlyArray<AgentEvent> {
    const retry = RETRY.exec(message);
    if (!retry) {
      this.#held = message;
      return [];
    }
    // Codex has already tried to refresh the login, and would go on for seconds. One rejection may be a blip.
    this.#rejections = UNAUTHORIZED.test(message) ? this.#rejections + 1 : 0;
    return this.#rejections > 1
      ? [{ type: "abort", failure: turnFailure(retry[1] ?? message, this.#options.login) }]
      : [{ type: "notice", kind: "retry", message }];
  }

  #completed(line: JsonLine): ReadonlyArray<AgentEvent> {
    if (!isTurnCompleted(line)) return [failed(malformed(line))];
    const data = this.#options.readAnswer?.(this.#answer);
    const finished: AgentEvent = { type: "finished", failure: null, ...(data !== undefined && { data }) };
    // A follow-up's count includes every earlier turn.
    if (!line.usage || this.#options.isFollowUp) return [finished];
    this.hasUsage = true;
    return [{ type: "usage", usage: usageOf(line.usage) }, finished];
  }
}

const failed = (failure: Failure): AgentEvent => ({ type: "finished", failure });

const malformed = (line: JsonLine): Failure => ({
  kind: "malformed-stream",
  message: `Codex's ${line.type} event cannot be decoded. It has: ${oneLine(Object.keys(line).join(", "), 200)}.`,
  hint: "Check this version of Codex with `subagent verify codex`.",
});

const unknown = (line: JsonLine): AgentEvent => ({
  type: "unknown",
  name: [nonEmptyString(line.type) ?? "(no type)", nonEmptyString(objectAt(line.item).type)].filter(Boolean).join(" "),
});
