// What this project's own packages share. It carries no compatibility promise.

export { type Opinion, opinionOn, VERDICTS_SCHEMA, verdictsIn } from "./cross-check/answer.ts";
export { assignExaminers, type Batch } from "./cross-check/assign.ts";
export { checkOutBase } from "./cross-check/base.ts";
export { type Examined, joinDuplicates } from "./cross-check/duplicates.ts";
export { CROSS_CHECK_LIMITS } from "./cross-check/limits.ts";
export { examinerTask } from "./cross-check/task.ts";
export { type Evidence, hasFailed, judgeFinding, notExamined } from "./cross-check/verdict.ts";
export { fillFindings } from "./fill-report.ts";
export { openSources } from "./findings/sources.ts";
export { atOrAbove } from "./fix/result.ts";
export { fixerTask, notesOnFix } from "./fix/tasks.ts";
export { Anchor, anchorOf, anchorOfExcerpt } from "./memory/anchor.ts";
export {
  DISMISSAL_FORMAT,
  describeDismissals,
  type LiveDismissal,
  liveDismissals,
  matchDismissals,
  StoredDismissal,
} from "./memory/dismissal.ts";
export { compareWithHistory, Remembered, type Scope } from "./memory/history.ts";
export { matchFindings } from "./memory/same-defect.ts";
export { sortFindings } from "./memory/sort.ts";
export { otherCounts } from "./render/phrases.ts";
export { Finding, isSettled, type Trial } from "./report.ts";
export { LEFT_OUT_BECAUSE } from "./subject.ts";
