import { formatCost } from "@pi-cli-subagent/system";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import type { AgentEvent, EventBody } from "../model/events.ts";
import { LIMITS } from "../model/limits.ts";
import type { Failure, Usage } from "../model/outcome.ts";
import { addUsage, NO_USAGE } from "../model/usage.ts";
import type { ActiveRun } from "./active-run.ts";
import { type FailedCommand, mayHaveFailed, withFailure } from "./guard-hints.ts";
import type { Evidence, Tally } from "./judge.ts";

const NONE: Tally = { count: 0, first: "" };
const tally = ({ count, first }: Tally, text: string): Tally => ({
  count: count + 1,
  first: count === 0 ? text.slice(0, LIMITS.warningLength) : first,
});

/** Takes in one agent's events: it joins the parts of messages, gathers evidence for `judge`, and passes the rest on. */
export class AgentOutput {
  evidence: Evidence = { finished: undefined, commands: 0, sandboxFailures: NONE, stray: NONE, unknown: NONE };
  /** The ends of the last commands that failed. */
  failedCommands: ReadonlyArray<FailedCommand> = [];
  /** The first reason that the agent itself gave to end it early. */
  readonly stopped = Deferred.makeUnsafe<Failure>();
  /** Done once the agent has said its last word. */
  readonly finished = Deferred.makeUnsafe<void>();
  /** Of this turn alone. The events that are passed on add that of the run's earlier turns. */
  usage: Usage = NO_USAGE;
  readonly earlierUsage: Usage;

  readonly #run: ActiveRun;
  readonly #maxCostUsd: number;
  readonly #watch: ((event: EventBody) => void) | undefined;
  #delta = "";

  constructor(run: ActiveRun, maxCostUsd: number | undefined, watch: ((event: EventBody) => void) | undefined) {
    this.#watch = watch;
    this.#run = run;
    this.earlierUsage = run.outcome.usage;
    this.#maxCostUsd = maxCostUsd ?? Number.POSITIVE_INFINITY;
  }

  stop(failure: Failure): void {
    Deferred.doneUnsafe(this.stopped, Effect.succeed(failure));
  }

  record(events: ReadonlyArray<AgentEvent>): Effect.Effect<void> {
    return Effect.suspend(() => {
      const shown: EventBody[] = [];
      for (const event of events) this.#take(event, shown);
      return this.#run.recordRedacted(shown);
    });
  }

  /** Turns the parts of a message that was cut short into a message. */
  flush(): Effect.Effect<void> {
    return Effect.suspend(() => {
      const shown: EventBody[] = [];
      this.#endMessage(shown);
      return this.#run.recordRedacted(shown);
    });
  }

  #take(raw: AgentEvent, shown: EventBody[]): void {
    if (raw.type === "delta") {
      if (this.#delta.length + raw.text.length <= LIMITS.lineBytes) this.#delta += raw.text;
      else this.stop({ kind: "output-limit", message: "One message from the agent passed 64 MiB.", hint: null });
      return;
    }
    if (raw.type === "message" || raw.type === "tool" || raw.type === "finished") this.#endMessage(shown);
    if (raw.type === "usage") this.usage = raw.usage;
    const event = this.#run.redact(
      raw.type === "usage" ? { ...raw, usage: addUsage(this.earlierUsage, raw.usage) } : raw,
    );
    this.#noteEvidence(event);
    if (event.type === "abort" || event.type === "stray" || event.type === "unknown") return;
    this.#watch?.(event);
    shown.push(event);
  }

  #endMessage(shown: EventBody[]): void {
    const text = this.#delta;
    this.#delta = "";
    if (text) this.#take({ type: "message", text }, shown);
  }

  #noteUsage(usage: Usage): void {
    const passed = this.#run.budget?.spend(usage);
    const cost = usage.costUsd ?? 0;
    if (passed) this.stop(passed);
    else if (cost > this.#maxCostUsd) {
      const message = `The run cost ${formatCost(cost)}, past its limit of ${formatCost(this.#maxCostUsd)}.`;
      this.stop({ kind: "over-budget", message, hint: "Raise --max-cost, or narrow the task." });
    }
  }

  #noteEvidence(event: AgentEvent): void {
    const { evidence } = this;
    if (event.type === "abort") this.stop(event.failure);
    else if (event.type === "stray") this.evidence = { ...evidence, stray: tally(evidence.stray, event.line) };
    else if (event.type === "unknown") this.evidence = { ...evidence, unknown: tally(evidence.unknown, event.name) };
    else if (event.type === "usage") this.#noteUsage(event.usage);
    else if (event.type === "tool" && event.status === "sandbox-failed") {
      this.evidence = { ...evidence, sandboxFailures: tally(evidence.sandboxFailures, event.output ?? event.input) };
    } else if (event.type === "tool" && event.kind === "command") {
      const ran = event.status === "succeeded" || event.status === "failed";
      if (ran) this.evidence = { ...evidence, commands: evidence.commands + 1 };
      if (mayHaveFailed(event)) this.failedCommands = withFailure(this.failedCommands, event);
    } else if (event.type === "finished") {
      // A later success never wipes out a failure.
      if (!evidence.finished?.failure) this.evidence = { ...evidence, finished: event };
      Deferred.doneUnsafe(this.finished, Effect.void);
    }
  }
}
