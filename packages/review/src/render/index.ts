import { jsonLine } from "@pi-cli-subagent/system";
import * as Schema from "effect/Schema";
import { fillReport } from "../fill-report.ts";
import type { ReviewReport } from "../report.ts";
import { toGithubReview } from "./github.ts";
import { renderMarkdown } from "./markdown.ts";
import { toSarif } from "./sarif.ts";
import { renderText } from "./text.ts";
import type { TextOptions } from "./text-layout.ts";

export const ReportFormat = Schema.Literals(["text", "json", "markdown", "sarif", "github"]);
export type ReportFormat = typeof ReportFormat.Type;

export interface RenderOptions extends TextOptions {
  readonly format: ReportFormat;
}

/** The result ends in a newline. Options other than `format` apply to `text` alone. */
export const renderReport = (given: ReviewReport, options: RenderOptions): string => {
  const report = fillReport(given);
  switch (options.format) {
    case "text":
      return renderText(report, options);
    case "markdown":
      return renderMarkdown(report);
    case "sarif":
      return `${JSON.stringify(toSarif(report), null, 2)}\n`;
    case "github":
      return jsonLine(toGithubReview(report));
    case "json":
      return jsonLine(report);
  }
};
