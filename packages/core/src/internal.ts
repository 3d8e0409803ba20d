// What our packages build runs from. It carries no compatibility promise, and no app imports it.
export { findAgent, findLogin, secretsOf } from "./adapter/agent.ts";
export { ownFault } from "./adapter/blame.ts";
export { unknownAgent } from "./adapter/registry.ts";
export { versionOf } from "./adapter/version.ts";
export { guardUnavailable, type Problem, toFailure, withPublicErrors } from "./model/errors.ts";
export { advance, conclude, queuedOutcome, warn } from "./model/fold.ts";
export { spawnGroup } from "./process/group.ts";
export { splitLines } from "./process/lines.ts";
export { READ_MACOS_ENVIRONMENT } from "./process/macos-environment.ts";
export { type Command, sendSignal, spawnTree, type Tree } from "./process/tree.ts";
export { type CheckedRun, checkRun, type PlacedRun, placeRun } from "./request/check.ts";
export { ActiveRun } from "./run/active-run.ts";
export { runAgent } from "./run/agent.ts";
export { CANCELLED, withGracefulCancel } from "./run/cancel.ts";
export { runAlone } from "./run/dispatch.ts";
export { executeRun } from "./run/execute.ts";
export { streamEvents } from "./run/stream-events.ts";
export { redactor } from "./secrets/redact.ts";
