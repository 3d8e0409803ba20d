export { type Failure, InvalidRequest, type Outcome, RunError, type RunEvent } from "@pi-cli-subagent/core";
export type {
  Attempt,
  CallError,
  Dismissal,
  Job,
  JobResult,
  Settings,
  SubagentOptions,
  UsageReport,
} from "@pi-cli-subagent/jobs";
export { isFixResult } from "@pi-cli-subagent/jobs";
export type { FixResult, FixRound, FullReport, RenderOptions, ReviewReport } from "@pi-cli-subagent/review";
export type { DoctorReport } from "./doctor.ts";
export type { HookOptions, HookResult } from "./hooks/index.ts";
export type { SetupOptions, SetupResult } from "./hosts/index.ts";
export { type CallOptions, createSubagent, type FixOptions, type SubagentClient } from "./promise.ts";
export { renderReport } from "./render.ts";
export { Subagent } from "./service.ts";
