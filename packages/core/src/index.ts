export type * from "./adapter/adapter.ts";
export { decodeJsonLines, type JsonLine } from "./adapter/json-lines.ts";
export { Registry } from "./adapter/registry.ts";
export { InvalidRequest, RunError } from "./model/errors.ts";
export { AgentEvent, EventBody, type RunEvent } from "./model/events.ts";
export {
  type Allowed,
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
} from "./model/outcome.ts";
export { Containment, Document, LoginChoice, RunRequest } from "./model/request.ts";
export * from "./model/sandbox.ts";
export { type Child, type Collected, collect, type ExitStatus } from "./process/child.ts";
export type { Listener } from "./run/active-run.ts";
export { type DispatchOptions, dispatch, dispatchEvents } from "./run/dispatch.ts";
export { type Inspection, inspect } from "./run/inspect.ts";
export type { AnswerFormat } from "./run/judge.ts";
