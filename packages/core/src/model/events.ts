import * as Schema from "effect/Schema";
import { Allowed, Failure, Guards, Outcome, Tier, Usage } from "./outcome.ts";

const Started = Schema.Struct({
  type: Schema.Literal("started"),
  agent: Schema.String,
  containment: Tier,
  guards: Guards,
  allowed: Schema.optionalKey(Allowed),
});

/** What the agent says about itself. A later one adds to an earlier one. */
const Session = Schema.Struct({
  type: Schema.Literal("session"),
  sessionId: Schema.optional(Schema.String),
  agentVersion: Schema.optional(Schema.String),
  model: Schema.optional(Schema.String),
  effort: Schema.optional(Schema.String),
});

/** A whole message. The last one is the answer so far. */
const Message = Schema.Struct({ type: Schema.Literal("message"), text: Schema.String });

const Tool = Schema.Struct({
  type: Schema.Literal("tool"),
  id: Schema.String,
  name: Schema.String,
  kind: Schema.Literals(["command", "read", "edit", "other"]),
  /** `refused`: a policy stopped it. `sandbox-failed`: the agent's sandbox could not start it. */
  status: Schema.Literals(["started", "succeeded", "failed", "refused", "sandbox-failed"]),
  /** The command line, path or pattern. */
  input: Schema.String,
  output: Schema.optional(Schema.String),
});

/** This run's totals so far, which replace the earlier ones. */
const UsageEvent = Schema.Struct({ type: Schema.Literal("usage"), usage: Usage });

/** Becomes a warning of the outcome. */
const Notice = Schema.Struct({ type: Schema.Literal("notice"), kind: Schema.String, message: Schema.String });

/** The agent's own last word. `text` replaces the last message; `data` is its structured answer, not yet validated. */
const Finished = Schema.Struct({
  type: Schema.Literal("finished"),
  failure: Schema.NullOr(Failure),
  text: Schema.optional(Schema.String),
  data: Schema.optional(Schema.Json),
});

const reported = [Session, Message, Tool, UsageEvent, Notice, Finished] as const;

/** What an adapter makes of its CLI's output. The last four are for core, and no listener sees them. */
export const AgentEvent = Schema.Union([
  ...reported,
  // Part of a message. Core joins the parts, so that a secret split between two is still redacted.
  Schema.Struct({ type: Schema.Literal("delta"), text: Schema.String }),
  // The run is hopeless or unsafe, though the CLI carries on: end it now.
  Schema.Struct({ type: Schema.Literal("abort"), failure: Failure }),
  // A line that is no event.
  Schema.Struct({ type: Schema.Literal("stray"), line: Schema.String }),
  // An event that the adapter does not know.
  Schema.Struct({ type: Schema.Literal("unknown"), name: Schema.String }),
]);
export type AgentEvent = typeof AgentEvent.Type;

export const EventBody = Schema.Union([
  Started,
  ...reported,
  Schema.Struct({ type: Schema.Literal("outcome"), outcome: Outcome }),
]);
export type EventBody = typeof EventBody.Type;

/** What a listener sees. A run's last event has type `outcome`. */
export type RunEvent = { readonly runId: string; readonly at: string } & EventBody;
