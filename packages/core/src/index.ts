export type * from "./adapter.ts";
export { type DispatchOptions, dispatch, dispatchEvents } from "./dispatch.ts";
export { InvalidRequest, RunError } from "./errors.ts";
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
export { type Child, type Collected, collect, type ExitStatus } from "./process/child.ts";
export { Registry } from "./registry.ts";
export { Containment, Document, LoginChoice, RunRequest } from "./request.ts";
export type { Listener } from "./run/journal.ts";
export type { AnswerFormat } from "./run/judge.ts";
export * from "./sandbox.ts";
