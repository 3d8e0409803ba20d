// What this project's own packages share. It carries no compatibility promise.
export { openSources, type Sources, type Tree } from "./findings/sources.ts";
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
export { Finding } from "./report.ts";
