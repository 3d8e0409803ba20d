import { messageOf } from "@pi-cli-subagent/system";
import * as Cause from "effect/Cause";
import * as Clock from "effect/Clock";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import { RunError } from "../model/errors.ts";
import type { EventBody, RunEvent } from "../model/events.ts";
import { advance, warn } from "../model/fold.ts";
import type { Failure, Outcome, Usage } from "../model/outcome.ts";
import { type Redact, redactor } from "../secrets/redact.ts";

export type Listener = (event: RunEvent) => Effect.Effect<void>;

/** One run's view of a budget that it shares with the other runs of its job. */
export interface SharedBudget {
  readonly limitsTokens: boolean;
  readonly limitsCost: boolean;
  /** Notes this run's usage so far. Gives a failure if all the runs together are now past a limit. */
  readonly spend: (usage: Usage) => Failure | undefined;
  /** Fails if a limit is reached, so that no further turn may start. */
  readonly failIfSpent: Effect.Effect<void, RunError>;
  /** Completes once one is passed. */
  readonly whenPassed: Effect.Effect<Failure>;
}

/** A run that is going on. All of its steps share its outcome so far, its secrets, its listener and its stop. */
export class ActiveRun {
  outcome: Outcome;
  secrets: ReadonlyArray<string> = [];
  redact: Redact = (value) => value;
  /** While the listener holds us up, the agent's silence is not its own. */
  isDelivering = false;
  /** Where the agent keeps what a follow-up needs. Without it, that ends with the run. */
  readonly sessionDir: string | undefined;
  /** Set for a run of a job. */
  budget: SharedBudget | undefined;
  /** Completes on a cancel or at the deadline. */
  readonly stopped = Deferred.makeUnsafe<Failure>();
  /** Fails once the run is stopped, to race a step against. */
  readonly whenStopped: Effect.Effect<never, RunError> = Effect.flatMap(Deferred.await(this.stopped), (failure) =>
    Effect.fail(new RunError(failure)),
  );
  readonly failIfStopped: Effect.Effect<void, RunError> = Effect.suspend(() =>
    Deferred.isDoneUnsafe(this.stopped) ? this.whenStopped : Effect.void,
  );

  readonly #listener: Listener | undefined;

  constructor(outcome: Outcome, listener: Listener | undefined, sessionDir: string | undefined) {
    this.outcome = outcome;
    this.#listener = listener;
    this.sessionDir = sessionDir;
  }

  addSecrets(values: Iterable<string>): void {
    this.secrets = [...new Set([...this.secrets, ...values])];
    this.redact = redactor(this.secrets);
  }

  /** Redacts each event, folds it into the outcome, and gives it to the listener. */
  record(events: ReadonlyArray<EventBody>): Effect.Effect<void> {
    return Effect.suspend(() => this.recordRedacted(events.map(this.redact)));
  }

  recordRedacted(events: ReadonlyArray<EventBody>): Effect.Effect<void> {
    return Effect.suspend(() => {
      this.outcome = events.reduce(advance, this.outcome);
      return this.#deliver(events);
    });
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
