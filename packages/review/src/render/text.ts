import { type Style, viewStatus } from "@pi-cli-subagent/presentation";
import { oneLine } from "@pi-cli-subagent/system";
import type { FullReport } from "../report.ts";
import { LEFT_OUT_BECAUSE } from "../subject.ts";
import { GONE_MEANS, whySetAside } from "./evidence.ts";
import { type ReviewerRow, resultLine, reviewerRows, sizeOf } from "./phrases.ts";
import { briefLines, findingLines } from "./text-finding.ts";
import { joinSections, type Layout, listLines, makeLayout, type TextOptions } from "./text-layout.ts";

export const renderText = (report: FullReport, options: TextOptions): string => {
  const { subject, status, findings, setAside, gone } = report;
  const layout = makeLayout(options);
  const size = subject.files.length === 0 ? "" : `: ${sizeOf(subject)}`;
  const tone: Style[] = status !== "complete" ? ["yellow"] : findings.length === 0 ? ["green"] : [];
  const sections = [
    layout.block(`Review of ${subject.description}${size}`, 0, "bold"),
    ...findings.map((finding) => findingLines(finding, subject, layout)),
    listLines(
      "Set aside",
      setAside.flatMap((finding) => briefLines(finding, finding.history, whySetAside(finding), layout)),
      layout,
    ),
    listLines(
      "Gone",
      gone.flatMap((finding) => briefLines(finding, "", "", layout)),
      layout,
      GONE_MEANS,
    ),
    subject.leftOut.flatMap(({ path, reason }) =>
      layout.block(`Left out: ${oneLine(path, 500)} (${LEFT_OUT_BECAUSE[reason]})`, 0, "yellow"),
    ),
    (subject.warnings ?? []).flatMap((warning) => layout.block(`Warning: ${warning}`, 0, "yellow")),
    reviewerRows(report).flatMap((row) => reviewerLines(row, layout)),
    layout.block(resultLine(report), 0, ["bold", ...tone]),
  ];
  return joinSections(sections);
};

const reviewerLines = (row: ReviewerRow, layout: Layout): string[] => {
  const { mark, color } = viewStatus({ status: row.status === "reviewed" ? "succeeded" : row.status });
  const facts = [row.result, row.model, row.time, row.tokens && `${row.tokens} tokens`, row.cost].filter(Boolean);
  const [first = "", ...rest] = layout.block(oneLine(`${row.name}: ${facts.join(" · ")}`, 500), 2);
  return [
    layout.paint(color, mark) + first.slice(1),
    ...rest,
    ...layout.block(row.summary ?? "", 2, "dim"),
    ...layout.block(row.failure?.message ?? "", 2, "red"),
    ...layout.block(row.failure?.hint ?? "", 2),
    ...row.warnings.flatMap(({ message }) => layout.block(`warning: ${message}`, 2, "yellow")),
  ];
};
