// What our own apps share beyond the public API. It is not published.
export { describeCancel, describeEvent, describeRun } from "./describe.ts";
export {
  describeEdited,
  describeLeftOut,
  describeNoChange,
  describeNothingApplied,
  fileName,
  hasLeftOutWork,
} from "./describe-change.ts";
export { doctorText } from "./doctor-text.ts";
export { readJsonFile, readText } from "./files.ts";
export { rejectedOutcome } from "./jobs/job.ts";
export { failureOf } from "./jobs/planned.ts";
export { type OwnProcess, ownProcess, type StopSignal } from "./own-process.ts";
export { aborted } from "./promise.ts";
export { DURATION_FORM, isLimit, parseDuration } from "./settings/units.ts";
export { callTool, type ToolContext } from "./tools/call.ts";
export { fitDetails } from "./tools/fit.ts";
export { addNotes, howToWait, idOf, type ToolDetails, type ToolResult, toolResult } from "./tools/result.ts";
