export { type Failure, InvalidRequest, type Outcome, RunError, type RunEvent } from "@pi-cli-subagent/core";
export type { ReviewReport } from "@pi-cli-subagent/review";
export type { DoctorReport } from "./doctor.ts";
export type { Job, JobResult } from "./jobs/job.ts";
export type { CallError } from "./jobs/planned.ts";
export type { SubagentOptions } from "./layer.ts";
export { type CallOptions, createSubagent, type SubagentClient } from "./promise.ts";
export { Subagent } from "./service.ts";
export type { Settings } from "./settings/schema.ts";
