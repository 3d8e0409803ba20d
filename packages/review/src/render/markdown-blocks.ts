// The blocks that the `markdown` and `github` formats share.
import { type Excerpt, type FullFinding, type FullReport, isSettled, type Wording } from "../report.ts";
import { inline, plain, printableBlock, prose } from "./escape-markdown.ts";
import { exhibitsOf, verdictOf } from "./evidence.ts";
import { numberLines, resultLine } from "./phrases.ts";

/** Leaves out the empty ones. */
export const joinBlocks = (blocks: ReadonlyArray<string | false | null | undefined>): string =>
  blocks.filter(Boolean).join("\n\n");

export const resultBlock = (report: FullReport): string =>
  `${isSettled(report.status) ? "" : "> [!WARNING]\n> "}**${resultLine(report)}**`;

export const excerptBlock = (excerpt: Excerpt, line: number | null): string =>
  printableBlock(numberLines(excerpt, line, "|").join("\n"));

/** How another reviewer put the finding. */
export const wordingBlock = ({ agent, severity, title, detail }: Wording): string =>
  joinBlocks([`**${plain(agent)}** (${severity}): ${inline(title)}`, prose(detail)])
    .trim()
    .replace(/^/gm, "> ");

/** The verdict, and the reproduction. `cut` shortens each text before it is escaped. */
export const evidenceBlocks = (finding: FullFinding, cut = (text: string): string => text): string[] => {
  const judged = verdictOf(finding);
  return [
    ...(judged ? [`**${judged.label}** ${inline(cut(judged.words))}`.trimEnd()] : []),
    ...(finding.reproduction ? exhibitsOf(finding.reproduction) : []).flatMap(({ caption, text }) =>
      text === "" ? [caption] : [caption, printableBlock(cut(text))],
    ),
  ];
};
