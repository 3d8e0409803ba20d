import { isAbsolute, join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import type { Style } from "@pi-cli-subagent/presentation";
import { clip, wrap } from "@pi-cli-subagent/presentation/wrap";
import { oneLine, pathFrom, printable } from "@pi-cli-subagent/system";
import type { Severity } from "../findings/answer.ts";
import type { Excerpt, Finding, FullFinding, Verdict } from "../report.ts";
import type { ReviewSubject } from "../subject.ts";
import { exhibitsOf, verdictOf } from "./evidence.ts";
import { FLAG_MEANS, isInTree, numberLines, placeOf } from "./phrases.ts";
import type { Layout } from "./text-layout.ts";

const BADGES: Record<Severity, Style> = { critical: "magenta", high: "red", medium: "yellow", low: "blue" };
const VERDICT_COLORS: Record<Verdict, Style> = {
  reproduced: "red",
  confirmed: "yellow",
  uncertain: "dim",
  rejected: "dim",
};

type Place = Pick<ReviewSubject, "root" | "files">;

export const findingLines = (finding: FullFinding, subject: Place, layout: Layout): string[] => {
  const { severity, agents, excerpt, flag, wordings } = finding;
  const badge = severity.toUpperCase();
  const heading = wrap(`${badge} ${oneLine(finding.title, 500)}`, layout.width - 2).map((line, at) =>
    at === 0
      ? layout.paint(["bold", BADGES[severity]], badge) + layout.paint("bold", line.slice(badge.length))
      : `  ${layout.paint("bold", line)}`,
  );
  const place = placeLine(finding, subject, layout);
  const raisedBy = `raised by ${oneLine(agents.join(", "), 2000)} · ${finding.history} · ${oneLine(finding.id, 40)}`;
  const fits = wrap(`${printable(place)}  ${raisedBy}`, layout.width - 2).length === 1;
  return [
    ...heading,
    ...(fits ? [`  ${place}  ${layout.paint("dim", raisedBy)}`] : [`  ${place}`, ...layout.block(raisedBy, 2, "dim")]),
    ...(flag === null ? [] : layout.block(FLAG_MEANS[flag], 2, "yellow")),
    ...(excerpt === null ? [] : excerptLines(excerpt, finding.line, layout)),
    ...layout.block(finding.detail, 2),
    ...wordings
      .slice(1)
      .flatMap(({ agent, severity, title, detail }) =>
        layout.block(`${agent} (${severity}): ${title.trim().replace(/[^.!?]$/, "$&.")} ${detail}`, 2, "dim"),
      ),
    ...evidenceLines(finding, layout),
  ];
};

const evidenceLines = (finding: FullFinding, layout: Layout): string[] => {
  const { paint, block, width } = layout;
  const judged = verdictOf(finding);
  const style: Style[] = ["bold", VERDICT_COLORS[finding.verdict ?? "uncertain"]];
  const [first, ...rest] = judged ? block(`${judged.label} ${judged.words}`, 2) : [];
  // A script's lines are wrapped and never clipped, since a person judges the verdict by them.
  const quote = (text: string): string[] =>
    (text === "" ? [] : wrap(text.replaceAll("\t", "  "), width - 4)).map((line) =>
      `  ${paint("dim", "│")} ${line}`.trimEnd(),
    );
  return [
    ...(judged && first ? [first.replace(judged.label, paint(style, judged.label)), ...rest] : []),
    ...(finding.reproduction ? exhibitsOf(finding.reproduction) : []).flatMap(({ caption, text }) => [
      ...block(caption, 2, "dim"),
      ...quote(text),
    ]),
  ];
};

/** A finding that no gate counts. */
export const briefLines = (finding: FullFinding, history: string, why: string, { block }: Layout): string[] => [
  ...block(`${finding.severity.toUpperCase()} ${oneLine(finding.title, 500)}`, 2),
  ...block(oneLine([placeOf(finding), history, finding.id].filter(Boolean).join(" · "), 1100), 4, "dim"),
  ...block(why, 4, "dim"),
];

/** Never broken across lines, which would stop a terminal from opening it. */
const placeLine = (finding: Finding, subject: Place, { cwd, hyperlinks, paint }: Layout): string => {
  const path = join(subject.root, finding.file);
  const isNear =
    finding.flag !== "outside-repository" &&
    !isAbsolute(finding.file) &&
    cwd !== undefined &&
    pathFrom(subject.root, cwd) !== undefined;
  const file = oneLine(isNear ? relative(cwd, path) || "." : finding.file, 1000);
  const label = paint("cyan", placeOf({ file, line: finding.line }));
  return hyperlinks && isInTree(finding, subject) ? `\x1b]8;;${pathToFileURL(path)}\x07${label}\x1b]8;;\x07` : label;
};

const excerptLines = ({ startLine, lines }: Excerpt, marked: number | null, layout: Layout): string[] => {
  const source = lines.map((line) => printable(line).replaceAll("\t", "  ").trimEnd());
  const margin = Math.min(...source.filter(Boolean).map((line) => line.length - line.trimStart().length));
  return numberLines({ startLine, lines: source.map((line) => line.slice(margin)) }, marked, "│").map(
    (row, at) => `  ${layout.paint(startLine + at === marked ? [] : "dim", clip(row, layout.width - 2))}`,
  );
};
