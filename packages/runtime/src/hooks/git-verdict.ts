import type { FullReport } from "@pi-cli-subagent/review";
import { isSettled } from "@pi-cli-subagent/review/internal";
import { DEFAULT_FAIL_ON, howToSkip, skipped } from "./result.ts";
import { countSerious, seriousIn } from "./review.ts";
import type { Hook, HookResult } from "./types.ts";

/** A git hook passes only when every review is whole and has no serious finding. `doubt` says why they do not count. */
export const judgeGitHook = (
  action: "commit" | "push",
  { failOn = DEFAULT_FAIL_ON }: Hook,
  reports: ReadonlyArray<FullReport>,
  doubt?: string,
): HookResult => {
  const serious = seriousIn(reports, failOn);
  const failure = reports.every(({ status }) => isSettled(status)) ? doubt : "its review is incomplete";
  if (failure === undefined && serious.length === 0)
    return { ...skipped(), status: reports.some(({ runs }) => runs.length > 0) ? "clean" : "skipped", reports };
  const ids = [...new Set(serious.map(({ id }) => id))];
  const causes = [serious.length > 0 && `it has ${countSerious(serious, failOn)}`, failure].filter(Boolean);
  const message = [
    `The ${action} is refused: ${causes.join(", and ")}.`,
    ...(ids.length === 0
      ? []
      : [`If a finding is wrong: subagent dismiss ${ids.length === 1 ? ids[0] : "ID"} "REASON"`]),
    howToSkip(action),
  ].join("\n");
  return { ...skipped(message), blocks: true, status: failure === undefined ? "findings" : "failed", reports };
};
