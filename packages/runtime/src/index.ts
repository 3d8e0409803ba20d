export { type Failure, InvalidRequest, type Outcome, RunError, type RunEvent } from "@pi-cli-subagent/core";
export type { Attempt, CallError, Dismissal, Job, JobResult, Settings, SubagentOptions } from "@pi-cli-subagent/jobs";
export type { FullReport, ReviewReport } from "@pi-cli-subagent/review";
export type { DoctorReport } from "./doctor.ts";
export { type CallOptions, createSubagent, type SubagentClient } from "./promise.ts";
export { Subagent } from "./service.ts";
