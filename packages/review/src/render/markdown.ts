import type { FullFinding, FullReport } from "../report.ts";
import { LEFT_OUT_BECAUSE } from "../subject.ts";
import { code, inline, plain, prose } from "./escape-markdown.ts";
import { GONE_MEANS, whySetAside } from "./evidence.ts";
import { evidenceBlocks, excerptBlock, joinBlocks, resultBlock, wordingBlock } from "./markdown-blocks.ts";
import { FLAG_MEANS, placeOf, type ReviewerRow, reviewerRows, sizeOf } from "./phrases.ts";

export const renderMarkdown = (report: FullReport): string => {
  const { subject, findings } = report;
  const rows = reviewerRows(report);
  const leftOut = subject.leftOut.map(({ path, reason }) => `- ${code(path)}: ${LEFT_OUT_BECAUSE[reason]}`);
  const blocks = [
    `## Review of ${plain(subject.description)}`,
    resultBlock(report),
    ...(subject.files.length === 0 ? [] : [sizeOf(subject)]),
    ...(subject.warnings ?? []).map((warning) => `**Warning:** ${plain(warning)}`),
    ...findings.flatMap(findingBlocks),
    ...uncountedBlocks(report),
    ...(leftOut.length === 0 ? [] : ["### Left out", leftOut.join("\n")]),
    ...(rows.length === 0 ? [] : ["### Reviewers", table(rows), ...rows.flatMap(notes)]),
  ];
  return `${joinBlocks(blocks)}\n`;
};

const findingBlocks = (finding: FullFinding, index: number): string[] => [
  `### ${index + 1}. ${finding.severity.toUpperCase()}: ${inline(finding.title)}`,
  `${code(placeOf(finding))}, raised by ${plain(finding.agents.join(", "))} · ${finding.history} · ${code(finding.id)}`,
  finding.flag === null ? "" : `**${FLAG_MEANS[finding.flag]}**`,
  finding.excerpt === null ? "" : excerptBlock(finding.excerpt, finding.line),
  prose(finding.detail),
  ...finding.wordings.slice(1).map(wordingBlock),
  ...evidenceBlocks(finding),
];

/** The findings that are set aside or gone, in a line each. */
const uncountedBlocks = ({ setAside, gone }: FullReport): string[] => {
  const item = ({ id, severity, title, ...place }: FullFinding): string =>
    `- ${code(id)} ${severity.toUpperCase()}: ${inline(title)} (${code(placeOf(place))})`;
  const aside = setAside.map((finding) => `${item(finding)}, ${finding.history}. ${inline(whySetAside(finding))}`);
  return [
    ...(setAside.length === 0 ? [] : ["### Set aside", aside.join("\n")]),
    ...(gone.length === 0 ? [] : ["### Gone", GONE_MEANS, gone.map(item).join("\n")]),
  ];
};

const table = (rows: ReadonlyArray<ReviewerRow>): string =>
  [
    ["Reviewer", "Result", "Model", "Time", "Tokens", "Cost"],
    ["---", "---", "---", "---:", "---:", "---:"],
    ...rows.map(({ name, result, model, time, tokens, cost }) =>
      [name, result, model, time, tokens, cost].map((cell) => plain(cell ?? "")),
    ),
  ]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");

const notes = ({ name, summary, failure, warnings }: ReviewerRow): string[] =>
  [
    summary,
    failure && `${failure.message} ${failure.hint ?? ""}`,
    ...warnings.map(({ message }) => `Warning: ${message}`),
  ]
    .filter((note) => note !== null)
    .filter((note) => note.trim() !== "")
    .map((note) => `**${plain(name)}**: ${inline(note)}`);
