import { InvalidRequest } from "@pi-cli-subagent/core";
import { isFixResult } from "@pi-cli-subagent/jobs";
import type { RenderOptions, ReviewReport } from "@pi-cli-subagent/review";

/**
 * Formats a review's report as `subagent review --format` does. Options other than `format` apply to `text` alone.
 * It returns a promise because the renderers load on first use, so that a program that only runs agents starts sooner.
 */
export const renderReport = async (report: ReviewReport, options: RenderOptions): Promise<string> => {
  const review = await import("@pi-cli-subagent/review");
  const formats = review.ReportFormat.literals;
  if (!formats.includes(options?.format)) {
    const hint = `Set \`format\` to one of: ${formats.join(", ")}.`;
    throw new InvalidRequest({ message: "renderReport was given no known format.", hint });
  }
  if (!report?.findings || isFixResult(report)) {
    const hint = "Pass the result of `review`, or of `show` or `wait` for a review's group.";
    throw new InvalidRequest({ message: "renderReport was not given a review's report.", hint });
  }
  return review.renderReport(report, options);
};
