import { fold, wrap } from "@pi-cli-subagent/presentation/wrap";
import { attempt } from "@pi-cli-subagent/system";
import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import stringWidth from "string-width";
import { clean, hang, pad, type Theme } from "./lines.ts";

/** Markdown in Pi's colours. Pi's own renderer would need an import that slows its start. A link shows its address. */
export const markdown = (text: string, theme: Theme, width: number): string[] =>
  // Nesting that is deep enough overflows the stack.
  attempt(() => blocks(Lexer.lex(clean(text)), theme, width, [""])) ?? wrap(clean(text), width);

/** Only marked's extensions make other tokens, and we load none. */
const known = (tokens: ReadonlyArray<Token> = []): ReadonlyArray<MarkedToken> => tokens as MarkedToken[];

const blocks = (tokens: ReadonlyArray<Token>, theme: Theme, width: number, gap: string[]): string[] =>
  known(tokens)
    .map((token) => block(token, theme, width))
    .filter((lines) => lines.length > 0)
    .flatMap((lines, at) => (at === 0 ? lines : [...gap, ...lines]));

const block = (token: MarkedToken, theme: Theme, width: number): string[] => {
  switch (token.type) {
    case "space":
    case "def":
    case "checkbox":
      return [];
    case "heading":
      return wrap(inline(token.tokens, theme), width).map((line) => theme.fg("mdHeading", theme.bold(line)));
    case "hr":
      return [theme.fg("mdHr", "─".repeat(width))];
    case "code":
      return hang("  ", width, (room) =>
        token.text.split("\n").flatMap((line) => fold(line, room).map((part) => theme.fg("mdCodeBlock", part))),
      );
    case "blockquote": {
      const bar = theme.fg("mdQuoteBorder", "│ ");
      return hang(bar, width, (room) => blocks(token.tokens, theme, room, [""]), bar);
    }
    case "list":
      return token.items.flatMap((item, at) => {
        const bullet = token.ordered ? `${Number(token.start) + at}. ` : "- ";
        const box = item.task ? (item.checked ? "[x] " : "[ ] ") : "";
        return hang(theme.fg("mdListBullet", bullet + box), width, (room) => blocks(item.tokens, theme, room, []));
      });
    case "table":
      return table(token, theme, width);
    default:
      return wrap(inline([token], theme).trimEnd(), width);
  }
};

/** A table that is too wide becomes one group of lines for each row. */
const table = ({ header, rows }: Tokens.Table, theme: Theme, width: number): string[] => {
  const names = header.map((cell) => theme.bold(inline(cell.tokens, theme)));
  const cells = rows.map((row) => row.map((cell) => inline(cell.tokens, theme)));
  const widths = names.map((name, at) =>
    Math.max(stringWidth(name), ...cells.map((row) => stringWidth(row[at] ?? ""))),
  );
  if (widths.reduce((sum, one) => sum + one + 2, -2) > width) {
    const groups = cells.map((row) => row.flatMap((cell, at) => wrap(`${names[at]}: ${cell}`, width)));
    return groups.length === 0 ? wrap(names.join(", "), width) : groups.flatMap((group) => ["", ...group]).slice(1);
  }
  const rule = widths.map((one) => theme.fg("mdHr", "─".repeat(one)));
  return [names, rule, ...cells].map((row) =>
    row
      .map((cell, at) => pad(cell, widths[at] ?? 0))
      .join("  ")
      .trimEnd(),
  );
};

const inline = (tokens: ReadonlyArray<Token> | undefined, theme: Theme): string =>
  known(tokens)
    .map((token) => {
      const inner = "tokens" in token && token.tokens ? inline(token.tokens, theme) : undefined;
      // The lexer decodes character references, so its output is cleaned again.
      const text = inner ?? clean("text" in token ? token.text : "");
      const each = (paint: (line: string) => string): string => text.split("\n").map(paint).join("\n");
      switch (token.type) {
        case "strong":
          return each((line) => theme.bold(line));
        case "em":
          return each((line) => theme.italic(line));
        case "del":
          return each((line) => theme.strikethrough(line));
        case "codespan":
          return theme.fg("mdCode", text);
        case "br":
          return "\n";
        case "link":
        case "image": {
          const address = token.text === token.href ? "" : theme.fg("mdLinkUrl", ` (${clean(token.href)})`);
          return each((line) => theme.fg("mdLink", line)) + address;
        }
        default:
          return text;
      }
    })
    .join("");
