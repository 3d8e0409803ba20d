import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { type Paint, painter, STYLES } from "@pi-cli-subagent/presentation";
import { oneLine, pathFrom, printable } from "@pi-cli-subagent/system";
import type { Severity } from "../findings/answer.ts";
import type { Excerpt, Finding, ReviewReport } from "../report.ts";
import { LEFT_OUT_BECAUSE, type ReviewSubject } from "../subject.ts";
import { clip, wrap } from "./columns.ts";
import { FLAG_MEANS, isInTree, placeOf, type ReviewerRow, reviewerRows, sizeOf, verdict } from "./phrases.ts";

export interface TextOptions {
  readonly color?: boolean | undefined;
  /** Makes each place an OSC 8 link to its file. */
  readonly hyperlinks?: boolean | undefined;
  /** Default: no line is broken. */
  readonly width?: number | undefined;
  /** Where the reader is. Inside the repository, paths start from here, so that a terminal can open them. */
  readonly cwd?: string | undefined;
}

const BADGES: Record<Severity, string> = { critical: "1;35", high: "1;31", medium: "1;33", low: "1;34" };

interface Pen extends TextOptions {
  readonly width: number;
  readonly paint: Paint;
  /** Cleans, wraps, indents and paints. All text from outside goes through here or through `oneLine`. */
  readonly block: (text: string, indent: number, style?: string) => string[];
}

const penFor = (options: TextOptions): Pen => {
  const width = options.width ? Math.max(20, options.width) : Number.POSITIVE_INFINITY;
  const paint = painter(options.color);
  const block: Pen["block"] = (text, indent, style = STYLES.plain) => {
    const clean = printable(text).trim();
    const lines = clean === "" ? [] : wrap(clean, width - indent);
    return lines.map((line) => line && " ".repeat(indent) + paint(style, line));
  };
  return { ...options, width, paint, block };
};

export const renderText = (report: ReviewReport, options: TextOptions): string => {
  const { subject, status, findings } = report;
  const pen = penFor(options);
  const size = subject.files.length === 0 ? "" : `: ${sizeOf(subject)}`;
  const tone = status !== "complete" ? STYLES.yellow : findings.length === 0 ? STYLES.green : STYLES.plain;
  const sections = [
    pen.block(`Review of ${subject.description}${size}`, 0, STYLES.bold),
    ...findings.map((finding) => findingLines(finding, subject, pen)),
    subject.leftOut.flatMap(({ path, reason }) =>
      pen.block(`Left out: ${oneLine(path, 500)} (${LEFT_OUT_BECAUSE[reason]})`, 0, STYLES.yellow),
    ),
    (subject.warnings ?? []).flatMap((warning) => pen.block(`Warning: ${warning}`, 0, STYLES.yellow)),
    reviewerRows(report).flatMap((row) => reviewerLines(row, pen)),
    pen.block(verdict(report), 0, [STYLES.bold, tone].filter(Boolean).join(";")),
  ];
  return `${sections.flatMap((lines) => (lines.length === 0 ? [] : lines.join("\n"))).join("\n\n")}\n`;
};

const findingLines = (finding: Finding, subject: ReviewSubject, pen: Pen): string[] => {
  const { severity, agents, excerpt, flag, wordings } = finding;
  const badge = severity.toUpperCase();
  const heading = wrap(`${badge} ${oneLine(finding.title, 500)}`, pen.width - 2).map((line, at) =>
    at === 0
      ? pen.paint(BADGES[severity], badge) + pen.paint(STYLES.bold, line.slice(badge.length))
      : `  ${pen.paint(STYLES.bold, line)}`,
  );
  const place = placeLine(finding, subject, pen);
  const raisedBy = `raised by ${oneLine(agents.join(", "), 2000)}`;
  const fits = wrap(`${printable(place)}  ${raisedBy}`, pen.width - 2).length === 1;
  return [
    ...heading,
    ...(fits
      ? [`  ${place}  ${pen.paint(STYLES.dim, raisedBy)}`]
      : [`  ${place}`, ...pen.block(raisedBy, 2, STYLES.dim)]),
    ...(flag === null ? [] : pen.block(FLAG_MEANS[flag], 2, STYLES.yellow)),
    ...(excerpt === null ? [] : excerptLines(excerpt, finding.line, pen)),
    ...pen.block(finding.detail, 2),
    ...wordings
      .slice(1)
      .flatMap(({ agent, severity, title, detail }) =>
        pen.block(`${agent} (${severity}): ${title.trim().replace(/[^.!?]$/, "$&.")} ${detail}`, 2, STYLES.dim),
      ),
  ];
};

/** Never broken across lines, which would stop a terminal from opening it. */
const placeLine = (finding: Finding, subject: ReviewSubject, { cwd, hyperlinks, paint }: Pen): string => {
  const path = join(subject.root, finding.file);
  const isNear =
    finding.flag !== "outside-repository" && cwd !== undefined && pathFrom(subject.root, cwd) !== undefined;
  const file = oneLine(isNear ? relative(cwd, path) || "." : finding.file, 1000);
  const label = paint(STYLES.cyan, placeOf({ file, line: finding.line }));
  return hyperlinks && isInTree(finding, subject) ? `\x1b]8;;${pathToFileURL(path)}\x07${label}\x1b]8;;\x07` : label;
};

const excerptLines = ({ startLine, lines }: Excerpt, marked: number | null, pen: Pen): string[] => {
  const source = lines.map((line) => printable(line).replaceAll("\t", "  ").trimEnd());
  const margin = Math.min(...source.filter(Boolean).map((line) => line.length - line.trimStart().length));
  const digits = String(startLine + lines.length - 1).length;
  return source.map((line, at) => {
    const isMarked = startLine + at === marked;
    const row = `${isMarked ? ">" : " "} ${String(startLine + at).padStart(digits)} │ ${line.slice(margin)}`;
    return `  ${pen.paint(isMarked ? STYLES.plain : STYLES.dim, clip(row.trimEnd(), pen.width - 2))}`;
  });
};

const MARKS: Record<ReviewerRow["status"], readonly [mark: string, style: string]> = {
  reviewed: ["✓", STYLES.green],
  failed: ["✗", STYLES.red],
  cancelled: ["✗", STYLES.red],
  queued: ["…", STYLES.yellow],
  running: ["…", STYLES.yellow],
};

const reviewerLines = (row: ReviewerRow, pen: Pen): string[] => {
  const [mark, style] = MARKS[row.status];
  const facts = [row.result, row.model, row.time, row.tokens && `${row.tokens} tokens`, row.cost].filter(Boolean);
  const [first = "", ...rest] = pen.block(oneLine(`${row.name}: ${facts.join(" · ")}`, 500), 2);
  return [
    pen.paint(style, mark) + first.slice(1),
    ...rest,
    ...pen.block(row.summary ?? "", 2, STYLES.dim),
    ...pen.block(row.failure?.message ?? "", 2, STYLES.red),
    ...pen.block(row.failure?.hint ?? "", 2),
    ...row.warnings.flatMap(({ message }) => pen.block(`warning: ${message}`, 2, STYLES.yellow)),
  ];
};
