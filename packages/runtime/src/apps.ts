// What our own apps share beyond the public API. It is not published.

export { advance, CANCELLED, ownFault } from "@pi-cli-subagent/core/internal";
export {
  callFailure,
  DURATION_FORM,
  hasReport,
  isFinished,
  isLimit,
  parseDuration,
  rejectedOutcome,
  type TaggedResult,
  tagged,
} from "@pi-cli-subagent/jobs";
export { readJsonFile, readText } from "./files.ts";
export { howToSkip, letGo } from "./hooks/result.ts";
export { Operations } from "./operations.ts";
export { type OwnProcess, runMain } from "./own-process.ts";
export { aborted, type HostSession, openHostSession } from "./session.ts";
export { callTool, type ToolContext } from "./tools/call.ts";
export { fitDetails } from "./tools/fit.ts";
export { addNotes, howToWait, idOf, type ToolDetails, type ToolResult, toolResult } from "./tools/result.ts";
