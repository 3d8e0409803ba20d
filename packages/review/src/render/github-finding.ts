import type { FullFinding } from "../report.ts";
import { code, codeBlock, inline, plain, prose } from "./escape-markdown.ts";
import { exhibitsOf, verdictOf } from "./evidence.ts";
import { FLAG_MEANS, numberLines, placeOf } from "./phrases.ts";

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
  const { id, line, agents, flag, excerpt, reproduction } = finding;
  const cut = (text: string): string => shorten(text, partLength);
  const facts = [
    where === "body" && code(shorten(placeOf(finding))),
    code(id),
    `raised by ${plain(shorten(agents.join(", ")))}`,
  ];
  const judged = verdictOf(finding);
  const others = finding.wordings.slice(1);
  const text = joinBlocks([
    `### ${headline(finding)}`,
    facts.filter(Boolean).join(" · "),
    flag && `**${FLAG_MEANS[flag]}**`,
    where === "body" && excerpt && codeBlock(numberLines(excerpt, line, "|").join("\n")),
    prose(cut(finding.detail)),
    ...others
      .slice(0, MAX_OTHER_WORDINGS)
      .map(({ agent, severity, title, detail }) =>
        quote(`**${plain(agent)}** (${severity}): ${inline(shorten(title))}`, cut(detail)),
      ),
    others.length > MAX_OTHER_WORDINGS && `_Wordings that were cut: ${others.length - MAX_OTHER_WORDINGS}._`,
    judged && `**${judged.label}** ${inline(cut(judged.words))}`.trimEnd(),
    ...(reproduction ? exhibitsOf(reproduction) : []).flatMap(({ caption, text }) => [
      caption,
      text && codeBlock(cut(text)),
    ]),
  ]);
  const isDone = text.length <= MAX_FINDING_LENGTH || partLength < MAX_LINE_LENGTH;
  return isDone ? text : findingText(finding, where, partLength / 2);
};

export const joinBlocks = (blocks: ReadonlyArray<string | false | null | undefined>): string =>
  blocks.filter(Boolean).join("\n\n");

const quote = (heading: string, text: string): string => joinBlocks([heading, prose(text)]).replace(/^/gm, "> ");
