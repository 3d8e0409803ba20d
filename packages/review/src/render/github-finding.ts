import type { FullFinding } from "../report.ts";
import { code, inline, plain, prose } from "./escape-markdown.ts";
import { evidenceBlocks, excerptBlock, joinBlocks, wordingBlock } from "./markdown-blocks.ts";
import { FLAG_MEANS, placeOf } from "./phrases.ts";

const MAX_FINDING_LENGTH = 20_000;
const MAX_PART_LENGTH = 4000;
const MAX_LINE_LENGTH = 300;
const MAX_OTHER_WORDINGS = 5;

/** Keeps both ends, since a script's output ends with the failure. Cut before escaping, or half a code span is markup. */
export const shorten = (text: string, length = MAX_LINE_LENGTH): string => {
  if (text.length <= length) return text;
  const start = text.slice(0, length / 2).replace(/[\ud800-\udbff]$/, "");
  const end = text.slice(-length / 2).replace(/^[\udc00-\udfff]/, "");
  return `${start} […${text.length - start.length - end.length} characters cut…] ${end}`;
};

const headline = ({ severity, title }: FullFinding): string => `${severity.toUpperCase()}: ${inline(shorten(title))}`;

export const findingLine = (finding: FullFinding): string =>
  `- ${headline(finding)} (${code(shorten(placeOf(finding)))}, ${code(finding.id)})`;

/** A comment on a line needs neither the place nor the excerpt, which GitHub shows above it. */
export const findingText = (finding: FullFinding, where: "line" | "body", partLength = MAX_PART_LENGTH): string => {
  const { id, line, agents, flag, excerpt } = finding;
  const cut = (text: string): string => shorten(text, partLength);
  const facts = [
    where === "body" && code(shorten(placeOf(finding))),
    code(id),
    `raised by ${plain(shorten(agents.join(", ")))}`,
  ];
  const others = finding.wordings.slice(1);
  const text = joinBlocks([
    `### ${headline(finding)}`,
    facts.filter(Boolean).join(" · "),
    flag && `**${FLAG_MEANS[flag]}**`,
    where === "body" && excerpt && excerptBlock(excerpt, line),
    prose(cut(finding.detail)),
    ...others
      .slice(0, MAX_OTHER_WORDINGS)
      .map((wording) => wordingBlock({ ...wording, title: shorten(wording.title), detail: cut(wording.detail) })),
    others.length > MAX_OTHER_WORDINGS && `_Wordings that were cut: ${others.length - MAX_OTHER_WORDINGS}._`,
    ...evidenceBlocks(finding, cut),
  ]);
  const isDone = text.length <= MAX_FINDING_LENGTH || partLength < MAX_LINE_LENGTH;
  return isDone ? text : findingText(finding, where, partLength / 2);
};
