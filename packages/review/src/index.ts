export { buildReport } from "./build-report.ts";
export { fillReport } from "./fill-report.ts";
export { FINDINGS_SCHEMA, Severity } from "./findings/answer.ts";
export { readAnswer } from "./findings/read-answer.ts";
export { planReview, type ReviewOptions, type ReviewPlan } from "./plan.ts";
export { type RenderOptions, ReportFormat, renderReport } from "./render/index.ts";
export { type Finding, type FullFinding, type FullReport, ReviewReport, tripsGate } from "./report.ts";
export { ReviewSubject } from "./subject.ts";
