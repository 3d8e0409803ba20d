import { closeSync, openSync, truncateSync, writeFileSync } from "node:fs";
import type { RunEvent } from "@pi-cli-subagent/core";
import { messageOf } from "@pi-cli-subagent/system";

const MiB = 1024 * 1024;
/** Tool output stops being kept a little early, which leaves room for the events around it. */
const LIMITS = { all: 64 * MiB, toolOutput: 56 * MiB };
const BATCH_BYTES = 128 * 1024;
const CUT = "[cut: this run's stored events are near their 64 MiB limit]";
const FULL = "This run's stored events reached 64 MiB. Only its outcome follows.";

/** Appends events in batches. It never throws: a run goes on without its log, and `problem` says why. */
export class EventLog {
  problem: string | undefined;
  readonly #path: string;
  readonly #descriptor: number;
  #batch = "";
  #size = 0;
  #isFull = false;
  #timer: NodeJS.Immediate | undefined;

  constructor(path: string) {
    this.#path = path;
    this.#descriptor = openSync(path, "a", 0o600);
  }

  append(event: RunEvent): void {
    if (this.problem !== undefined || (this.#isFull && event.type !== "outcome")) return;
    const isCut =
      event.type === "tool" && event.output && this.#size + Buffer.byteLength(event.output) > LIMITS.toolOutput;
    let line = `${JSON.stringify(isCut ? { ...event, output: CUT } : event)}\n`;
    this.#size += Buffer.byteLength(line);
    if (this.#size > LIMITS.all - 1024 && event.type !== "outcome") {
      this.#isFull = true;
      line = `${JSON.stringify({ runId: event.runId, at: event.at, type: "notice", kind: "events-cut", message: FULL })}\n`;
    }
    this.#batch += line;
    if (this.#batch.length > BATCH_BYTES) this.flush();
    else this.#timer ??= setImmediate(() => this.flush());
  }

  flush(): void {
    clearImmediate(this.#timer);
    this.#timer = undefined;
    const batch = this.#batch;
    this.#batch = "";
    if (batch) this.#attempt(() => writeFileSync(this.#descriptor, batch));
  }

  /** Gives its room back to the disk. */
  discard(): void {
    this.#attempt(() => truncateSync(this.#path));
  }

  close(): void {
    this.flush();
    this.#attempt(() => closeSync(this.#descriptor));
  }

  #attempt(act: () => void): void {
    try {
      act();
    } catch (error) {
      this.problem ??= messageOf(error);
    }
  }
}
