import type { AgentEvent } from "@pi-cli-subagent/core";

/** Longer than a model's longest answer. */
const LENGTH = 4_000_000;

/** The text that the model is writing. */
export class Answer {
  /** The block in progress. A retry starts it again. */
  #draft = "";
  #last = "";
  /** What came before the output limit. The CLI has the model go on, and then reports only the rest. */
  #head = "";

  startBlock(): void {
    this.#draft = "";
  }

  append(text: string): void {
    if (this.#draft.length < LENGTH) this.#draft += text;
  }

  endBlock(text: string): AgentEvent {
    this.#draft = "";
    this.#last = this.whole(text);
    return { type: "message", text: this.#last };
  }

  hitLimit(): void {
    this.#head = this.#last.length < LENGTH ? this.#last : "";
  }

  /** After a tool call, what the model says is a new message. */
  reset(): void {
    this.#draft = this.#last = this.#head = "";
  }

  whole(rest: string): string {
    return this.#head + rest;
  }

  /** What there is of a message that was cut short. */
  flush(): AgentEvent[] {
    return this.#draft ? [this.endBlock(this.#draft)] : [];
  }
}
