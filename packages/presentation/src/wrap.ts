// A subpath of its own, since these libraries are slow to load and most calls wrap nothing.
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";

/** Breaks painted text into lines, at spaces where it can. No line is wider than `width`. */
export const wrap = (text: string, width: number): string[] =>
  text.split("\n").flatMap((line) => {
    if (stringWidth(line) <= width) return [line];
    // Indented text is code or a table, whose spaces count.
    return wrapAnsi(line, Math.max(1, width), { hard: true, trim: !line.startsWith(" ") }).split("\n");
  });

/** Breaks at spaces only, so a long word such as a path stays whole. `width` includes the indent. */
export const wrapWords = (text: string, width: number, indent = 0): string[] =>
  wrapAnsi(text, width - indent)
    .split("\n")
    .flatMap((line) => (line ? " ".repeat(indent) + line : []));

/** Breaks at the edge and keeps every space, as code needs. */
export const fold = (line: string, width: number): string[] =>
  stringWidth(line) <= width
    ? [line]
    : wrapAnsi(line, Math.max(1, width), { hard: true, wordWrap: false, trim: false }).split("\n");

/** One painted line, cut to fit. */
export const clip = (line: string, width: number): string =>
  stringWidth(line) <= width ? line : `${width > 1 ? fold(line, width - 1)[0] : ""}…`;
