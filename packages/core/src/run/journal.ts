import * as Cause from "effect/Cause";
import * as Clock from "effect/Clock";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import { messageOf } from "../errors.ts";
import type { AgentEvent, EventBody, RunEvent } from "../events.ts";
import { LIMITS } from "../limits.ts";
import type { Failure, Outcome } from "../outcome.ts";
import { formatCost } from "../text.ts";
import { advance, warn } from "./fold.ts";
import type { Evidence, Tally } from "./judge.ts";
import { type Redact, redactor } from "./redact.ts";

export type Listener = (event: RunEvent) => Effect.Effect<void>;

const NONE: Tally = { count: 0, first: "" };
const tally = ({ count, first }: Tally, text: string): Tally => ({
  count: count + 1,
  first: count === 0 ? text.slice(0, LIMITS.warningLength) : first,
});

/** Everything that one run has shown so far. Each event is redacted, then folded, then given to the listener. */
export class Journal {
  outcome: Outcome;
  evidence: Evidence = { finished: undefined, commands: 0, sandboxFailures: NONE, stray: NONE, unknown: NONE };
  secrets: ReadonlyArray<string> = [];
  redact: Redact = (value) => value;
  /** While the listener holds us up, the agent's silence is not its own. */
  isDelivering = false;
  /** The first reason to end the run early. */
  readonly stopped = Deferred.makeUnsafe<Failure>();
  /** Done once the agent has said its last word. */
  readonly finished = Deferred.makeUnsafe<void>();

  readonly #listener: Listener | undefined;
  readonly #maxCostUsd: number;
  #delta = "";

  constructor(outcome: Outcome, listener: Listener | undefined, maxCostUsd: number | undefined) {
    this.outcome = outcome;
    this.#listener = listener;
    this.#maxCostUsd = maxCostUsd ?? Number.POSITIVE_INFINITY;
  }

  keepSecret(values: ReadonlyArray<string>): void {
    this.secrets = [...this.secrets, ...values];
    this.redact = redactor(this.secrets);
  }

  stop(failure: Failure): void {
    Deferred.doneUnsafe(this.stopped, Effect.succeed(failure));
  }

  record(events: ReadonlyArray<AgentEvent | EventBody>): Effect.Effect<void> {
    return Effect.suspend(() => {
      const shown: EventBody[] = [];
      for (const event of events) this.#take(event, shown);
      return this.#deliver(shown);
    });
  }

  /** Turns the parts of a message that was cut short into a message. */
  flush(): Effect.Effect<void> {
    return Effect.suspend(() => {
      const shown: EventBody[] = [];
      this.#endMessage(shown);
      return this.#deliver(shown);
    });
  }

  #take(raw: AgentEvent | EventBody, shown: EventBody[]): void {
    if (raw.type === "delta") {
      if (this.#delta.length + raw.text.length <= LIMITS.lineBytes) this.#delta += raw.text;
      else this.stop({ kind: "output-limit", message: "One message from the agent passed 64 MiB.", hint: null });
      return;
    }
    if (raw.type === "message" || raw.type === "tool" || raw.type === "finished") this.#endMessage(shown);
    const event = this.redact(raw);
    this.#weigh(event);
    if (event.type === "abort" || event.type === "stray" || event.type === "unknown") return;
    this.outcome = advance(this.outcome, event);
    shown.push(event);
  }

  #endMessage(shown: EventBody[]): void {
    const text = this.#delta;
    this.#delta = "";
    if (text) this.#take({ type: "message", text }, shown);
  }

  #weigh(event: AgentEvent | EventBody): void {
    const { evidence } = this;
    if (event.type === "abort") this.stop(event.failure);
    else if (event.type === "stray") this.evidence = { ...evidence, stray: tally(evidence.stray, event.line) };
    else if (event.type === "unknown") this.evidence = { ...evidence, unknown: tally(evidence.unknown, event.name) };
    else if (event.type === "usage" && (event.usage.costUsd ?? 0) > this.#maxCostUsd) {
      const message = `The run cost ${formatCost(event.usage.costUsd ?? 0)}, past its limit of ${formatCost(this.#maxCostUsd)}.`;
      this.stop({ kind: "over-budget", message, hint: "Raise --max-cost, or narrow the task." });
    } else if (event.type === "tool" && event.status === "sandbox-failed") {
      this.evidence = { ...evidence, sandboxFailures: tally(evidence.sandboxFailures, event.output ?? event.input) };
    } else if (event.type === "tool" && event.kind === "command") {
      const ran = event.status === "succeeded" || event.status === "failed";
      if (ran) this.evidence = { ...evidence, commands: evidence.commands + 1 };
    } else if (event.type === "finished") {
      // A later success never wipes out a failure.
      if (!evidence.finished?.failure) this.evidence = { ...evidence, finished: event };
      Deferred.doneUnsafe(this.finished, Effect.void);
    }
  }

  #deliver(events: ReadonlyArray<EventBody>): Effect.Effect<void> {
    const listener = this.#listener;
    if (!listener || events.length === 0) return Effect.void;
    const runId = this.outcome.id;
    const blame = (cause: Cause.Cause<never>): Effect.Effect<void> =>
      Effect.sync(() => {
        const message = `A listener failed: ${messageOf(Cause.squash(cause))}`;
        this.outcome = warn(this.outcome, { kind: "listener-failed", message });
      });
    return Effect.flatMap(Clock.currentTimeMillis, (now) => {
      const at = new Date(now).toISOString();
      this.isDelivering = true;
      const tell = (event: EventBody): Effect.Effect<void> =>
        Effect.catchCause(
          Effect.suspend(() => listener({ runId, at, ...event })),
          blame,
        );
      return Effect.map(Effect.forEach(events, tell, { discard: true }), () => {
        this.isDelivering = false;
      });
    });
  }
}
