import type { FullFinding, FullReport } from "../report.ts";
import { LEFT_OUT_BECAUSE } from "../subject.ts";
import { code, codeBlock, inline, plain, prose } from "./escape-markdown.ts";
import { exhibitsOf, GONE_MEANS, verdictOf, whySetAside } from "./evidence.ts";
import { FLAG_MEANS, numberLines, placeOf, type ReviewerRow, reviewerRows, sizeOf, verdict } from "./phrases.ts";

export const renderMarkdown = (report: FullReport): string => {
  const { subject, status, findings } = report;
  const rows = reviewerRows(report);
  const isSettled = status === "complete" || status === "no-change";
  const leftOut = subject.leftOut.map(({ path, reason }) => `- ${code(path)}: ${LEFT_OUT_BECAUSE[reason]}`);
  const blocks = [
    `## Review of ${plain(subject.description)}`,
    `${isSettled ? "" : "> [!WARNING]\n> "}**${verdict(report)}**`,
    ...(subject.files.length === 0 ? [] : [sizeOf(subject)]),
    ...(subject.warnings ?? []).map((warning) => `**Warning:** ${plain(warning)}`),
    ...findings.flatMap(findingBlocks),
    ...uncountedBlocks(report),
    ...(leftOut.length === 0 ? [] : ["### Left out", leftOut.join("\n")]),
    ...(rows.length === 0 ? [] : ["### Reviewers", table(rows), ...rows.flatMap(notes)]),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
};

const findingBlocks = (finding: FullFinding, index: number): string[] => [
  `### ${index + 1}. ${finding.severity.toUpperCase()}: ${inline(finding.title)}`,
  `${code(placeOf(finding))}, raised by ${plain(finding.agents.join(", "))} · ${finding.history} · ${code(finding.id)}`,
  finding.flag === null ? "" : `**${FLAG_MEANS[finding.flag]}**`,
  finding.excerpt === null ? "" : codeBlock(numberLines(finding.excerpt, finding.line, "|").join("\n")),
  prose(finding.detail),
  ...finding.wordings
    .slice(1)
    .map(({ agent, severity, title, detail }) =>
      `**${plain(agent)}** (${severity}): ${inline(title)}\n\n${prose(detail)}`.trim().replace(/^/gm, "> "),
    ),
  ...evidenceBlocks(finding),
];

/** The verdict, and the reproduction. */
const evidenceBlocks = (finding: FullFinding): string[] => {
  const judged = verdictOf(finding);
  return [
    ...(judged ? [`**${judged.label}** ${inline(judged.words)}`.trim()] : []),
    ...(finding.reproduction ? exhibitsOf(finding.reproduction) : []).flatMap(({ caption, text }) =>
      text === "" ? [caption] : [caption, codeBlock(text)],
    ),
  ];
};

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
