export type * from "./adapter.ts";
export { decodeText } from "./decode-text.ts";
export { didYouMean } from "./did-you-mean.ts";
export {
  type DispatchOptions,
  dispatch,
  dispatchEvents,
  type ExecuteOptions,
  executeRun,
} from "./dispatch.ts";
export { InvalidRequest, messageOf, RunError } from "./errors.ts";
export { AgentEvent, EventBody, type RunEvent } from "./events.ts";
export { type Inspection, inspect } from "./inspect.ts";
export { decodeJsonLines, type JsonLine } from "./json-lines.ts";
export {
  Failure,
  type FailureKind,
  type GuardLayer,
  type Guards,
  hasEnded,
  Mode,
  Outcome,
  Tier,
  type Usage,
  type Warning,
  type Workspace,
} from "./outcome.ts";
export { currentOwner, isAlive, Owner } from "./owner.ts";
export * from "./process/index.ts";
export { splitLines } from "./process/lines.ts";
export { Registry, unknownAgent } from "./registry.ts";
export { Containment, Document, LoginChoice, newId, RunRequest } from "./request.ts";
export { findAgent, secretsOf } from "./run/agent.ts";
export { CANCELLED, windDown } from "./run/cancel.ts";
export { advance, conclude, queuedOutcome, warn } from "./run/fold.ts";
export { Journal, type Listener } from "./run/journal.ts";
export type { AnswerFormat } from "./run/judge.ts";
export { type PreparedRun, prepareRun } from "./run/prepare.ts";
export * from "./sandbox.ts";
export { streamEvents } from "./stream-events.ts";
export { formatDuration, oneLine, printable } from "./text.ts";
