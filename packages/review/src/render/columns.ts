import { eastAsianWidth } from "get-east-asian-width";

const cellsOf = (character: string): number =>
  /[\p{Mn}\p{Me}\p{Cf}]/u.test(character) ? 0 : eastAsianWidth(character.codePointAt(0) ?? 0);

const widthOf = (text: string): number => [...text].reduce((sum, character) => sum + cellsOf(character), 0);

/** `text` in pieces of at most `width` cells. */
const chop = (text: string, width: number): string[] => {
  const pieces: string[] = [];
  let [piece, used] = ["", 0];
  for (const character of text) {
    if (used + cellsOf(character) > width && piece !== "") {
      pieces.push(piece);
      [piece, used] = ["", 0];
    }
    piece += character;
    used += cellsOf(character);
  }
  return [...pieces, piece];
};

export const clip = (text: string, width: number): string =>
  widthOf(text) <= width ? text : `${chop(text, width - 1)[0]}…`;

/** Breaks at spaces where it can. Line breaks and the indentation after them are kept. */
export const wrap = (text: string, width: number): string[] =>
  text.split("\n").flatMap((paragraph) => {
    const lines: string[] = [];
    let [line, used] = ["", 0];
    for (const word of paragraph.replaceAll("\t", "  ").match(/ *[^ ]+/g) ?? []) {
      if (used + widthOf(word) <= width) {
        line += word;
        used += widthOf(word);
        continue;
      }
      if (line !== "") lines.push(line);
      const pieces = chop(word.trimStart(), width);
      line = pieces.pop() ?? "";
      used = widthOf(line);
      for (const piece of pieces) lines.push(piece);
    }
    return [...lines, line];
  });
