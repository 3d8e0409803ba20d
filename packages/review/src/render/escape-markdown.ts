import { codeBlock, codeBlockDelimiter, printable } from "@pi-cli-subagent/system";

const flatten = (text: string): string => printable(text).replace(/\s+/g, " ").trim();

const escapeText = (text: string): string =>
  text
    // GitHub finds mentions, references and bare links in the rendered text, where a backslash is already gone.
    .replace(/@(?=\S)|#(?=\d)|:(?=\/\/)|www(?=\.)|gh(?=-\d)/gi, "$&\u200b")
    .replace(/[\\`*_[\]<>&|~#!$]/g, "\\$&");

/** One line of plain text. It is safe in a table cell too. */
export const plain = (text: string): string => escapeText(flatten(text));

export const code = (text: string): string => {
  const content = flatten(text) || " ";
  const [fence, space] = [codeBlockDelimiter(content, 1), content.includes("`") ? " " : ""];
  return `${fence}${space}${content}${space}${fence}`;
};

export const printableBlock = (text: string): string => codeBlock(printable(text));

/** One line, in which only `code` keeps its meaning. */
export const inline = (text: string): string =>
  flatten(text)
    .split(/(?<!`)`([^`]+)`(?!`)/)
    .map((part, at) => (at % 2 === 1 ? code(part) : escapeText(part)))
    .join("")
    .replace(/^(\d*)([-+=.):])/, "$1\\$2");

/** Paragraphs and code blocks. The blocks are written anew, so none can stay open. */
export const prose = (text: string): string =>
  printable(text)
    .split(/^ {0,8}```[^`\n]*\n([\s\S]*?)\n {0,8}``` *$/m)
    .flatMap((part, at) => (at % 2 === 1 ? printableBlock(part) : part.split("\n").map(inline).filter(Boolean)))
    .join("\n\n");
